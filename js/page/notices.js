/** Messages over the board, and words for screen readers alone. */

import { byId, el, show } from "./dom.js";
import { helpFor } from "./help.js";
import { ICONS, icon } from "./icons.js";
import { phrase, say } from "./language.js";

/** @import { Child } from "./dom.js" */
/** @import { Words } from "./language.js" */
/** @typedef {{label: Words, act: () => unknown}} Action */

const LINGER_MS = 7000;
const MOST_SHOWN = 4;

/**
 * Show a message. Errors and messages with actions stay until dismissed.
 * @param {Words} words
 * @param {object} [options]
 * @param {boolean} [options.error]
 * @param {boolean} [options.stay]
 * @param {Action[]} [options.actions]
 * @param {boolean} [options.closable]
 * @param {Child} [options.help] A link into the manual.
 * @returns {() => void} Takes the message away.
 */
export function notify(words, options = {}) {
  const { error = false, stay = error, actions = [], closable = true, help } = options;
  /** @type {() => void} */
  const dismiss = () => notice.remove();
  const close = { class: "icon-button", "aria-label": phrase("Dismiss", "关闭提示") };
  const notice = el(
    "div",
    {
      class: `notice ${closable ? "passing" : ""} ${error ? "error" : ""}`,
      role: error ? "alert" : "status",
    },
    el("p", {}, words, help),
    ...actions.map(({ label, act }) => el("button", { onclick: () => (dismiss(), act()) }, label)),
    closable && el("button", { ...close, onclick: dismiss }, icon(ICONS.close)),
  );
  const others = [...byId("notices").querySelectorAll(".notice.passing")];
  others.find((other) => other.textContent === notice.textContent)?.remove();
  if (others.length >= MOST_SHOWN) others[0]?.remove();
  byId("notices").append(notice);
  if (!stay && !actions.length) setTimeout(dismiss, LINGER_MS);
  return dismiss;
}

/** Take away the messages that offer nothing to do. */
export function dismissOld() {
  for (const notice of byId("notices").querySelectorAll(".passing")) {
    if (notice.querySelectorAll(":scope > button").length === 1) notice.remove();
  }
}

/**
 * Show a progress bar, with a Cancel button if there is something to call.
 * @param {Words} words
 * @param {() => void} [cancel]
 */
export function showProgress(words, cancel) {
  const text = el("p", {}, words);
  const bar = el("progress", { "aria-label": words });
  const notice = el(
    "div",
    { class: "notice busy" },
    el("div", {}, text, bar),
    cancel && el("button", { onclick: cancel }, phrase("Cancel", "取消")),
  );
  byId("notices").prepend(notice);
  return {
    /** @type {(fraction: number, words?: Words) => void} */
    update(fraction, newWords) {
      bar.value = fraction;
      if (newWords) show(text, newWords);
    },
    close: () => notice.remove(),
  };
}

/** @param {unknown} error */
export function isCancellation(error) {
  return error instanceof Error && error.name === "AbortError";
}

/**
 * What went wrong, in both languages.
 * @param {any} error
 * @returns {Words}
 */
export function explain(error) {
  return error?.phrase ?? phrase(`Something went wrong: ${error}`, `出错了：${error}`);
}

/**
 * Show an error, unless it is only a cancellation.
 * @param {unknown} error
 */
export function complain(error) {
  if (isCancellation(error)) return;
  // A worker's death fails its calls too, and is shown already, with Try again.
  const standing = [...byId("notices").querySelectorAll(".error:not(.passing) p")];
  if (!standing.some((text) => text.textContent === say(explain(error))))
    notify(explain(error), { error: true, help: helpFor(error) });
}

/** @param {Words} words */
export function announce(words) {
  show(byId("announcer"), words);
}
