/** The ways into the manual: the masthead, the links of page/help.js, and `manual=` in the address. */

import "./manual.css";

import { embedded, readAddress } from "../page/address.js";
import { writeClipboard } from "../page/clipboard.js";
import { button, hint, iconButton } from "../page/controls.js";
import { el, set } from "../page/dom.js";
import { addDrawer, openDrawer } from "../page/drawer.js";
import { helpWanted } from "../page/help.js";
import { ICONS, icon } from "../page/icons.js";
import { language, phrase } from "../page/language.js";
import { whenLoaded } from "../page/libraries.js";
import { mastheadActions } from "../page/masthead.js";
import { announce, complain } from "../page/notices.js";
import { currentPanel } from "../page/panels.js";
import { Signal } from "../page/signal.js";
import { loadLibrary, readJson } from "../runtime/assets.js";
import { reading } from "../session/readings.js";
import { tryExample } from "./examples.js";

const NAME = "manual";
const LIBRARIES = [NAME, "markdown", "editor"];
const TITLE = phrase("Manual", "手册");

/** What the reader is lent. It is a bundle of its own, so it cannot import the page's state. */
const page = {
  ...{ announce, button, el, icon, iconButton, language, phrase, tryExample, writeClipboard },
  open: new Signal(false),
  /** Topics or sections' ids, of which the first that the manual has is to be shown. */
  wanted: new Signal(/** @type {string[]} */ ([])),
};
/** @typedef {typeof page} Page */

function build() {
  const tools = el("div", { class: "manual-tools" });
  const body = el("div", {}, hint(phrase("One moment…", "请稍候…")));
  const load = () => Promise.all([readJson(NAME), ...LIBRARIES.map(loadLibrary)]);
  whenLoaded(body, load)
    .then(([text, { openReader }, { toHtml }, { colouredPython }]) => {
      openReader(page, { tools, body }, text, { toHtml, colouredPython });
    })
    .catch(complain);
  return { tools: [tools], body: [body] };
}

/** @param {HTMLDialogElement} dialog It comes back after the manual, with what was typed in it. */
function setAside(dialog) {
  dialog.remove();
  dialog.open = false;
  const stop = page.open.subscribe((open) => {
    if (open) return;
    stop();
    document.body.appendChild(dialog).showModal();
  });
}

export function installManual() {
  if (embedded) return;
  addDrawer(NAME, TITLE, build);
  const toggle = () => (openDrawer.value = page.open.value ? "" : NAME);
  const attributes = { id: "open-manual", class: "quiet", "aria-label": TITLE };
  const opener = button([icon(ICONS.book), el("span", {}, TITLE)], toggle, attributes);
  mastheadActions.append(opener);
  openDrawer.subscribe((name) =>
    set(opener, { "aria-expanded": (page.open.value = name === NAME) }),
  );
  helpWanted.subscribe((wanted) => wanted && queueMicrotask(() => follow(wanted)));
  addEventListener("hashchange", followAddress);
  followAddress();
}

/** @type {string | undefined} */
let followed;

function followAddress() {
  const { manual } = readAddress();
  if (manual === followed || (followed = manual) === undefined) return;
  page.wanted.value = [manual];
  openDrawer.value = NAME;
}

/** @param {{topic: string, link: Element}} wanted */
function follow({ topic, link }) {
  const dialog = link.closest("dialog");
  const complains = !link.closest(".dialog-title");
  if (!complains) dialog?.close();
  const underModel = (/** @type {string} */ name) =>
    name === "rules" && reading.value.model ? "model" : name;
  page.wanted.value = [topic, currentPanel.value].map(underModel);
  openDrawer.value = NAME;
  if (dialog && complains) setAside(dialog);
}
