/** Keyboard shortcuts, and the list that shows them. */

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { phrase } from "./language.js";
import { complain } from "./notices.js";

/** @import { Words } from "./language.js" */

/** @type {[keys: Words, does: Words][]} */
const listed = [];
/** @type {Map<string, () => unknown>} */
const actions = new Map();

/**
 * @param {string[]} keys Such as "N", "Delete" or "Ctrl+Shift+Z"; Ctrl is also ⌘.
 * @param {Words} does
 * @param {() => unknown} act May return false to leave the key to the browser.
 */
export function addShortcut(keys, does, act) {
  for (const key of keys) actions.set(key.toLowerCase(), act);
  listShortcut(keys.join(" / "), does);
}

/**
 * List keys that are handled elsewhere.
 * @param {Words} keys
 * @param {Words} does
 */
export function listShortcut(keys, does) {
  listed.push([keys, does]);
}

export function showShortcuts() {
  const rows = listed.map(([keys, does]) =>
    el("tr", {}, el("th", { scope: "row" }, el("kbd", {}, keys)), el("td", {}, does)),
  );
  openDialog(phrase("Keyboard shortcuts", "键盘快捷键"), el("table", {}, el("tbody", {}, ...rows)));
}

/** @param {Event} event Whether it belongs to a text box, a list or a dialog, not to the board. */
export function isTyping({ target }) {
  const owners =
    "input:not([type=range], [type=checkbox]), textarea, select, [contenteditable], dialog[open]";
  return target instanceof Element && target.closest(owners) !== null;
}

/** @type {Record<string, string>} What these keys type on a US keyboard, without and with Shift. */
const US_SYMBOLS = {
  Minus: "-_",
  Equal: "=+",
  BracketLeft: "[{",
  BracketRight: "]}",
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
  Space: "  ",
};

/**
 * The key that the user means. That is the one typed, so that AZERTY and Dvorak go by their own
 * letters. Under an input method or another alphabet it is the key in that place on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code, shiftKey }) {
  const typed = key.normalize("NFKC"); // as “?” for a full-width one
  const foreign = /^(Process|Unidentified)$|^(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(typed);
  if (!foreign) return typed;
  return US_SYMBOLS[code]?.[Number(shiftKey)] ?? code.replace(/^(Key|Digit)/, "");
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || isTyping(event)) return;
  const key = keyOf(event);
  const shifted = event.shiftKey && /^[a-z]/i.test(key);
  const name = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${shifted ? "shift+" : ""}`;
  const act = actions.get(name + key.toLowerCase());
  const result = act ? act() : false;
  if (result === false) return;
  event.preventDefault();
  Promise.resolve(result).catch(complain);
});
