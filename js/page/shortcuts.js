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
    "input:not([type=range], [type=checkbox]), textarea, select, [contenteditable], dialog";
  return target instanceof Element && target.closest(owners) !== null;
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || isTyping(event)) return;
  const shifted = event.shiftKey && /^[a-z]/i.test(event.key);
  const name = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${shifted ? "shift+" : ""}`;
  const act = actions.get(name + event.key.toLowerCase());
  const result = act ? act() : false;
  if (result === false) return;
  event.preventDefault();
  Promise.resolve(result).catch(complain);
});
