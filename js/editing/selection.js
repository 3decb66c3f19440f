/** The select tool. A drag marks a rectangle; a drag from inside it moves the cells. */

import { boxOf, plain } from "../board/camera.js";
import { onGrid } from "../board/painter.js";
import { tool } from "../board/tools.js";
import { overlays, repaint } from "../board/view.js";
import { grouped, phrase } from "../page/language.js";
import { announce, complain } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { hold } from "../session/player.js";
import { reading } from "../session/readings.js";
import { ask, change } from "../session/session.js";
import { aimGhost, ghost, outlineInView, raiseGhost } from "./ghost.js";

/** @import { Box, Cell } from "../board/camera.js" */
/** @typedef {{drag: (cell: Cell) => void, up: (cell: Cell) => unknown}} Gesture */

const SELECTED = "#ffd166";

/** @type {Signal<Box | null>} */
export const selection = new Signal(/** @type {Box | null} */ (null));

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Edits go one by one, so that each quick key press works on what the one before has left.
 * @template T
 * @param {() => Promise<T>} task
 */
export function inOrder(task) {
  const result = latest.then(task);
  latest = result.catch(() => {});
  return result;
}

/**
 * Change the selected cells, and select the result.
 * @param {string} command
 * @param {object} [args]
 */
export function edit(command, args = {}) {
  return inOrder(async () => {
    const before = selection.value;
    if (!before) return undefined;
    const reply = await change(command, { area: plain(before), ...args });
    if (selection.value === before) selection.value = boxOf(reply.area);
    return reply;
  });
}

/** @param {Box} box */
export function sizeOf({ width, height }) {
  return `${grouped(width)} × ${grouped(height)}`;
}

/** @param {Box} box */
export function select(box) {
  tool.value = SELECT;
  selection.value = box;
  announce(phrase(`Selected ${sizeOf(box)} cells.`, `已选择 ${sizeOf(box)} 格。`));
}

/**
 * @param {Cell} from
 * @returns {Gesture}
 */
function marking(from) {
  /** @type {(a: bigint, b: bigint) => [bigint, bigint]} */
  const span = (a, b) => (a < b ? [a, b - a + 1n] : [b, a - b + 1n]);
  /** @param {Cell} to */
  const drag = (to) => {
    const [[x, width], [y, height]] = [span(from.x, to.x), span(from.y, to.y)];
    const box = onGrid({ x, y, width, height }, reading.value.grid);
    selection.value = box.width > 0n && box.height > 0n ? box : null;
  };
  // A click selects its cell, or else only lets go of what was selected.
  if (selection.value) selection.value = null;
  else drag(from);
  return { drag, up: () => selection.value && select(selection.value) };
}

/**
 * @param {Cell} from
 * @param {Box} box
 * @returns {Gesture}
 */
function moving(from, box) {
  let [to, dragged, dropped] = [from, false, false];
  /** @type {Cell} */
  let home = box;
  const corner = () => ({ x: home.x + to.x - from.x, y: home.y + to.y - from.y });
  const lift = async () => {
    const look = await ask("editing.preview", { area: plain(box) });
    if (!look || dropped) return;
    home = boxOf(look.area);
    raiseGhost(look, corner());
  };
  return {
    drag(cell) {
      to = cell;
      // Whatever stops the preview stops the move too, and is said then.
      if (!dragged) lift().catch(() => {});
      dragged = true;
      aimGhost(corner());
    },
    async up() {
      dropped = true;
      if (!dragged) return void (selection.value = null);
      const shift = plain({ x: to.x - from.x, y: to.y - from.y });
      await edit("editing.move", shift).finally(
        () => tool.value === SELECT && (ghost.value = null),
      );
    },
  };
}

/** @type {(box: Box, cell: Cell) => boolean} */
const contains = (box, { x, y }) =>
  x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;

/** @type {(Gesture & {release: () => void}) | undefined} */
let gesture;

/** @type {import("../board/tools.js").Tool} */
export const SELECT = {
  cursor: "cell",
  down(cell) {
    const box = selection.value;
    const begun = box && contains(box, cell) ? moving(cell, box) : marking(cell);
    gesture = { ...begun, release: hold() }; // so that a glider cannot slip out of the frame
  },
  drag: (cell) => gesture?.drag(cell),
  up(cell) {
    const ended = gesture;
    gesture = undefined;
    Promise.resolve(ended?.up(cell)).catch(complain).finally(ended?.release);
  },
  leave() {
    gesture?.release();
    gesture = undefined;
    selection.value = ghost.value = null;
  },
};

/** @type {import("../board/view.js").Overlay} */
function paintSelection(context, camera) {
  if (!selection.value) return;
  const outline = outlineInView(selection.value, camera);
  context.fillStyle = ghost.value ? "#000a" : `${SELECTED}20`;
  context.fill(outline);
  context.strokeStyle = SELECTED;
  context.lineWidth = 2;
  context.stroke(outline);
}

export function showSelections() {
  overlays.add(paintSelection);
  selection.watch(repaint);
  reading.part(({ grid }) => grid).watch(() => (selection.value = null));
}
