/** A button that opens a list of others under it. The arrow keys go through them, and Esc closes it. */

import { button } from "../page/controls.js";
import { el, set, show } from "../page/dom.js";
import { ICONS, icon } from "../page/icons.js";

/** @import { Child } from "../page/dom.js" */

const MARGIN = 8;

/**
 * @param {import("../page/language.js").Words} label
 * @param {() => Child[] | Promise<Child[]>} fill Gives what it holds, each time that it opens.
 */
export function menu(label, fill) {
  const list = el("div", { class: "menu-list", hidden: true });
  const choices = () => [...list.querySelectorAll("button")];
  const close = () => {
    if (list.contains(document.activeElement)) opener.focus();
    list.hidden = true;
    set(opener, { "aria-expanded": false });
  };
  const open = async () => {
    opener.focus();
    const children = await fill();
    if (document.activeElement !== opener) return;
    show(list, ...children);
    list.hidden = false;
    set(opener, { "aria-expanded": true });
    // It hangs from the button, unless the window is too low or too narrow for that.
    const { bottom, right } = opener.getBoundingClientRect();
    list.style.top = `${Math.min(bottom, innerHeight - list.offsetHeight - MARGIN)}px`;
    list.style.left = `${Math.max(MARGIN, right - list.offsetWidth)}px`;
    choices()[0].focus();
  };
  const opener = button([label, icon(ICONS.down)], () => (list.hidden ? open() : close()), {
    class: "quiet",
    "aria-expanded": false,
  });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const all = choices();
    const here = all.findIndex((one) => one === event.target);
    const there = { ArrowUp: here - 1, ArrowDown: here + 1, Home: 0, End: -1 }[event.key];
    if (list.hidden || (there === undefined && event.key !== "Escape")) return;
    event.preventDefault();
    if (there === undefined) close();
    else all.at(there % all.length)?.focus();
  };
  // Safari gives no focus to a button that is clicked, and the list would close before the click.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  const element = el("div", { class: "menu", onkeydown, onmousedown }, opener, list);
  // First, so that a dialog which the choice opens gives the focus back to the menu's button.
  list.addEventListener("click", close, { capture: true });
  for (const name of ["pointerdown", "focusin"])
    addEventListener(name, (event) => event.composedPath().includes(element) || close());
  return element;
}
