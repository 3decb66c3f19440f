/** The select tool. A drag marks a rectangle; a drag from inside it moves the cells. */

import { boxOf, plain } from "../board/camera.js";
import { onGrid } from "../board/painter.js";
import { tool } from "../board/tools.js";
import { overlays, repaint } from "../board/view.js";
import { grouped, phrase } from "../page/language.js";
import { announce, complain } from "../page/notices.js";
import { Signal, partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { hold } from "../session/player.js";
import { reading } from "../session/readings.js";
import { ask, inTurn } from "../session/session.js";
import { aimGhost, ghost, outlineInView, raiseGhost } from "./ghost.js";

/** @import { Box, Cell } from "../board/camera.js" */
/** @typedef {{drag: (cell: Cell) => void, up: (cell: Cell) => unknown}} Gesture */

const SELECTED = "#ffd166";

/** As it is drawn: Python's selection, or the one that the user is marking. */
export const selection = new Signal(/** @type {Box | null} */ (null));

/** How many marks Python has not heard of yet. */
let unsent = 0;

function followPython() {
  if (unsent || gesture) return;
  const area = reading.value.selection;
  selection.value = area && boxOf(area);
  if (area) tool.value = SELECT;
}

/** @param {Box | null} box */
async function select(box) {
  selection.value = box;
  unsent += 1;
  try {
    await change("editing.select", { area: box && plain(box) });
  } finally {
    unsent -= 1;
    followPython();
  }
  announceSize();
}

export async function selectAll() {
  tool.value = SELECT;
  await change("editing.select_all");
  announceSize();
}

/** @param {Box} box */
export function sizeOf({ width, height }) {
  return `${grouped(width)} × ${grouped(height)}`;
}

function announceSize() {
  const size = selection.value && sizeOf(selection.value);
  if (size) announce(phrase(`Selected ${size} cells.`, `已选择 ${size} 格。`));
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
  return { drag, up: () => select(selection.value) };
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
    const look = await inTurn(() => ask("editing.preview"));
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
      if (!dragged) return select(null);
      const shift = plain({ x: to.x - from.x, y: to.y - from.y });
      await change("editing.move", shift).finally(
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
    gesture?.release(); // a key can press while the pointer is down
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
  cancel: () => (dropGesture(), followPython()),
  confirm: () => void select(null).catch(complain),
  leave: () => (dropGesture(), void select(null).catch(complain)),
};

function dropGesture() {
  gesture?.release();
  gesture = undefined;
  ghost.value = null;
}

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
  selection.subscribe(repaint);
  partOf(reading, ({ selection }) => selection).subscribe(followPython);
}
