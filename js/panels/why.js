/** The "why?" mode: point at a cell to see its neighbours counted and its rule lit. */

import { plain } from "../board/camera.js";
import { inks } from "../board/palette.js";
import { addTool, putToolDown, tool } from "../board/tools.js";
import { overlays, repaint } from "../board/view.js";
import { byId, el, show } from "../page/dom.js";
import { ICONS } from "../page/icons.js";
import { phrase } from "../page/language.js";
import { Signal, effect } from "../page/signal.js";
import { latestOnly } from "../session/queue.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";

/** @import { Cell } from "../board/camera.js" */
/** @typedef {import("../runtime/commands.js").CellExplanation & {cell: Cell}} Why */

export const whyMode = new Signal(false);
/** @type {Signal<Why | null>} */
export const why = new Signal(/** @type {Why | null} */ (null));

/** @type {Cell | null} */
let pointedAt = null;

const update = latestOnly(async () => {
  const cell = pointedAt;
  const answer = cell && (await ask("rules.why", plain(cell)));
  why.value = answer && pointedAt ? { ...answer, cell } : null;
});

/** @param {Cell | null} cell */
function pointAt(cell) {
  pointedAt = cell;
  update();
}

/** @type {import("../board/tools.js").Tool} */
const WHY = { cursor: "help", hover: pointAt, leave: () => pointAt(null) };

/** @type {import("../board/view.js").Overlay} */
function paintCount(context, camera, pane) {
  if (!why.value || pane) return;
  const { cell, neighbours, count } = why.value;
  const side = camera.scale;
  Object.assign(context, {
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: inks().pointer,
  });
  for (const [dx, dy, alive] of neighbours) {
    const { x, y } = camera.pointOf(cell, dx + 0.5, dy + 0.5);
    context.globalAlpha = alive ? 1 : 0.45;
    context.beginPath();
    context.arc(x, y, side * (alive ? 0.24 : 0.1), 0, 2 * Math.PI);
    context.fill();
  }
  const { x, y } = camera.pointOf(cell, 0.5, 0.5);
  Object.assign(context, { globalAlpha: 1, strokeStyle: inks().mark, lineWidth: 2 });
  context.strokeRect(x - side / 2, y - side / 2, side, side);
  if (count === null) return;
  // Small cells cannot hold a digit, and a finger would hide it, so it floats above.
  const badge = y - Math.max(side * 1.5, 12) - 16;
  context.fillStyle = "#ffd166";
  context.beginPath();
  context.arc(x, badge, 12, 0, 2 * Math.PI);
  context.fill();
  Object.assign(context, { fillStyle: "#000", font: "bold 15px system-ui" });
  context.fillText(`${count}`, x, badge + 1);
}

export function installWhy() {
  const caption = byId("stage").appendChild(el("p", { class: "caption" }));
  const invitation = phrase("Point at a cell, or tap it.", "请指向或轻点一个细胞。");
  effect(() => show(caption, whyMode.value && (why.value?.summary ?? invitation)));
  addTool(WHY, ICONS.why, phrase("Why?", "为什么？"));
  overlays.add(paintCount);
  tool.subscribe((now) => (whyMode.value = now === WHY));
  whyMode.subscribe((on) => {
    if (on) tool.value = WHY;
    else if (tool.value === WHY) putToolDown();
  });
  why.subscribe(repaint);
  reading.subscribe(() => pointedAt && update());
}
