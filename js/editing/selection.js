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
import { ask, queueAction } from "../session/session.js";
import { aimGhost, ghost, outlineInView, raiseGhost } from "./ghost.js";

/** @import { Box, Cell } from "../board/camera.js" */
/** @import { change } from "../session/session.js" */
/** @typedef {{drag: (cell: Cell) => void, up: (cell: Cell) => unknown}} Gesture */

const SELECTED = "#ffd166";

/** @type {Signal<Box | null>} */
export const selection = new Signal(/** @type {Box | null} */ (null));

/**
 * What an edit asked for now will work on. Its box follows the edits that are ahead in the queue,
 * and is not touched by what the user selects afterwards.
 */
let subject = { box: selection.value };
selection.watch((box) => box === subject.box || (subject = { box }));

/**
 * Queue an action on the selection. If it answers with an `area`, that becomes the selection.
 * @param {(box: Box | null, perform: typeof change) => Promise<any>} action
 */
export function onSelection(action) {
  const meant = subject;
  return queueAction(async (perform) => {
    const reply = await action(meant.box, perform);
    if (reply?.area) meant.box = boxOf(reply.area);
    if (subject === meant) selection.value = meant.box;
    return reply;
  });
}

/**
 * Change the selected cells, and select the result.
 * @param {string} command
 * @param {object} [args]
 */
export function edit(command, args = {}) {
  return onSelection(
    async (box, perform) => box && perform(command, { area: plain(box), ...args }),
  );
}

export async function selectAll() {
  await onSelection(async () => ({ area: await ask("editing.everything") }));
  if (selection.value) select(selection.value);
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
