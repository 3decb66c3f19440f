/** A tool is what pressing on the board does, whether by mouse, finger or keyboard. */

import { iconButton } from "../page/controls.js";
import { el, set } from "../page/dom.js";
import { Signal } from "../page/signal.js";

/** @import { Cell } from "./camera.js" */
/** @import { Words } from "../page/language.js" */

/**
 * @typedef {object} Tool
 * @property {string} cursor A CSS cursor.
 * @property {(cell: Cell, erase: boolean) => void} [down] Without it, a drag pans the view.
 * @property {(cell: Cell) => void} [drag] The press has moved to another cell.
 * @property {(cell: Cell) => void} [up]
 * @property {() => void} [cancel] In place of `up`: the press was the beginning of a pinch.
 * @property {() => void} [confirm] Enter, while the keyboard's cursor is not in use.
 * @property {(cell: Cell | null) => void} [hover] Also called for the keyboard's cursor.
 * @property {() => void} [leave] Another tool takes over.
 */

/** @type {Tool} */
export const PAN = { cursor: "grab" };

/** @type {Signal<Tool>} */
export const tool = new Signal(PAN);

let usual = PAN;
let previous = PAN;
tool.subscribe((now) => {
  if (previous !== now) previous.leave?.();
  previous = now;
});

/** The strip of tool buttons. */
export const toolButtons = el("div", { class: "button-group" });

/**
 * Give a tool a button. The first one added is the usual tool.
 * @param {Tool} added
 * @param {string} outline Its icon.
 * @param {Words} label
 */
export function addTool(added, outline, label) {
  if (!toolButtons.firstChild) tool.value = usual = added;
  const choose = iconButton(
    outline,
    label,
    () => (tool.value = tool.value === added ? usual : added),
  );
  tool.subscribe((now) => set(choose, { "aria-pressed": now === added }));
  toolButtons.append(choose);
}

/** Go back to the usual tool. */
export function putToolDown() {
  tool.value = usual;
}
