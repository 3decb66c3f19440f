/** A prediction can be marked on the board itself, which is where a student first tries it. */

import { inks } from "../board/palette.js";
import { putToolDown, tool } from "../board/tools.js";
import { overlays, repaint } from "../board/view.js";
import { currentPanel } from "../page/panels.js";
import { Signal, partOf } from "../page/signal.js";
import { reading } from "../session/readings.js";
import { isSetUp, lesson, placeIn } from "./progress.js";

/** @import { ShownLesson } from "../runtime/commands.js" */

/**
 * @typedef {object} Sheet
 * @property {ShownLesson} lesson
 * @property {number} index
 * @property {number} side
 * @property {boolean[]} marks Row by row.
 * @property {(at: number) => void} toggle
 */

/** The prediction that was last shown. */
export const sheet = new Signal(/** @type {Sheet | null} */ (null));
const inUse = new Signal(false);

/** @type {import("../board/tools.js").Tool} */
const MARKER = {
  cursor: "pointer",
  down(cell) {
    if (!sheet.value) return;
    const { side, toggle } = sheet.value;
    const [x, y] = [Number(cell.x) + (side >> 1), Number(cell.y) + (side >> 1)];
    if (Math.min(x, y) >= 0 && Math.max(x, y) < side) toggle(y * side + x);
  },
};

/** @type {import("../board/view.js").Overlay} */
function paintMarks(context, camera) {
  if (!inUse.value || !sheet.value) return;
  const { side, marks } = sheet.value;
  Object.assign(context, { strokeStyle: inks().mark, lineWidth: camera.scale / 12 });
  for (const at of marks.keys()) {
    if (!marks[at]) continue;
    const cell = {
      x: BigInt((at % side) - (side >> 1)),
      y: BigInt(Math.floor(at / side) - (side >> 1)),
    };
    const { x, y } = camera.pointOf(cell, 0.5, 0.5);
    context.beginPath();
    context.arc(x, y, camera.scale / 3, 0, 2 * Math.PI);
    context.stroke();
  }
}

function isOnBoard() {
  if (!sheet.value || currentPanel.value !== "lessons") return false;
  const { lesson: which, index } = sheet.value;
  return lesson.value === which && placeIn(which) === index && isSetUp(which, index);
}

export function installPredictions() {
  overlays.add(paintMarks);
  for (const signal of [sheet, lesson, currentPanel, partOf(reading, ({ task }) => task)]) {
    signal.subscribe(() => (inUse.value = isOnBoard()));
  }
  inUse.subscribe((now) => {
    if (now) tool.value = MARKER;
    else if (tool.value === MARKER) putToolDown();
    repaint();
  });
}
