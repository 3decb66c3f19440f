/** Links into the manual. py/tools/manual_topics.py says which section each topic is in. */

import { PythonError, isFault } from "../runtime/errors.js";
import { embedded } from "./address.js";
import { el } from "./dom.js";
import { ICONS, icon } from "./icons.js";
import { phrase } from "./language.js";
import { Signal } from "./signal.js";

/** @type {Signal<{topic: string, link: Element} | null>} The link that was followed last. */
export const helpWanted = new Signal(null);

/**
 * An embed has no room for the manual, and so no links. The style sheet shows the label, so that
 * it is no part of a message's text.
 * @param {string} topic
 */
export function helpLink(topic, label = phrase("How this works", "使用说明")) {
  const onclick = () => (helpWanted.value = { topic, link });
  /** @type {HTMLElement} */
  const link = el(
    "button",
    { type: "button", class: "help", "aria-label": label, onclick },
    icon(ICONS.book),
  );
  return !embedded && link;
}

/** @param {string} topic For the end of a message that says what went wrong. */
export const readMore = (topic) => helpLink(topic, phrase("Read more", "查看说明"));

/** @param {unknown} error The manual helps with the user's mistakes, and not with the page's. */
export const helpFor = (error) =>
  error instanceof PythonError &&
  !isFault(error.code) &&
  error.code !== "unexpected" &&
  readMore(error.code);
