/** Mouse, pen and touch on the board: presses go to the tool, wheels and pinches to the camera. */

import { embedded } from "../page/address.js";
import { tool } from "./tools.js";
import { camera, canvas, locate, moveCamera } from "./view.js";

/** @import { Cell, Point } from "./camera.js" */
/** @import { Tool } from "./tools.js" */

/** A finger must move this far before it draws, since a second one may be coming to pinch. */
const SLOP = 8;
/** If it has gone no further than this when the second one comes, what it did is taken back. */
const PINCH_SLIP = 64;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/** @type {Map<number, Point>} */
const pointers = new Map();
/** @type {{tool: Tool, origin: Point, reach: number, cell: Cell, begun: boolean, erase: boolean} | null} */
let press = null;
let pane = 0;

/** @param {PointerEvent} event */
function down(event) {
  const point = locate(event, pointers.size ? pane : undefined);
  pane = point.pane;
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, point);
  endPress(event.pointerType === "touch");
  if (pointers.size > 1 || event.button === MIDDLE_BUTTON) return;
  const cell = camera.cellAt(point);
  tool.value.hover?.(cell);
  if (!tool.value.down) return;
  const erase = event.button === RIGHT_BUTTON;
  press = { tool: tool.value, origin: point, reach: 0, cell, begun: false, erase };
  if (event.pointerType !== "touch") beginPress();
}

function beginPress() {
  if (!press || press.begun) return;
  press.begun = true;
  press.tool.down?.(press.cell, press.erase);
}

function endPress(pinching = false) {
  const ended = press;
  press = null;
  if (!ended?.begun) return;
  if (pinching && ended.reach <= PINCH_SLIP) ended.tool.cancel?.();
  else ended.tool.up?.(ended.cell);
}

/** @param {PointerEvent} event */
function move(event) {
  if (!pointers.has(event.pointerId)) return tool.value.hover?.(camera.cellAt(locate(event)));
  const before = [...pointers.values()];
  const point = locate(event, pane);
  pointers.set(event.pointerId, point);
  if (!press) return steer(before, [...pointers.values()]);
  const distance = Math.hypot(point.x - press.origin.x, point.y - press.origin.y);
  press.reach = Math.max(press.reach, distance);
  if (distance > SLOP) beginPress();
  const passed = event.getCoalescedEvents?.() ?? [];
  for (const each of [...passed, event]) {
    const cell = camera.cellAt(locate(each, pane));
    if (!press?.begun || (cell.x === press.cell.x && cell.y === press.cell.y)) continue;
    press.cell = cell;
    press.tool.drag?.(cell);
  }
}

/**
 * Keep the board under the fingers.
 * @param {Point[]} before
 * @param {Point[]} after
 */
function steer(before, after) {
  const [from, to] = [grip(before), grip(after)];
  moveCamera(() => {
    camera.pan(to.x - from.x, to.y - from.y);
    if (from.spread && to.spread) camera.zoom(to.spread / from.spread, to);
  });
}

/** @param {Point[]} points */
function grip([one = { x: 0, y: 0 }, other = one]) {
  const spread = Math.hypot(one.x - other.x, one.y - other.y);
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread };
}

/** @param {PointerEvent} event */
function up(event) {
  if (!pointers.delete(event.pointerId)) return;
  if (event.type === "pointerup") beginPress(); // a tap
  endPress();
}

/** @param {WheelEvent} event */
function wheel(event) {
  if (embedded && !event.ctrlKey && !event.metaKey) return; // the host page is being scrolled
  event.preventDefault();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
  const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
  if (event.shiftKey || Math.abs(dx) > Math.abs(dy)) return moveCamera(() => camera.pan(-dx, -dy));
  const power = -dy / (event.ctrlKey ? 80 : 320); // a trackpad's pinch comes as Ctrl and small steps
  moveCamera(() => camera.zoom(2 ** Math.min(Math.max(power, -1), 1), locate(event)));
}

export function listenToPointers() {
  canvas.addEventListener("pointerdown", down);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", up);
  canvas.addEventListener("pointercancel", up);
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") tool.value.hover?.(null);
  });
  canvas.addEventListener("wheel", wheel, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  tool.subscribe(({ cursor }) => (canvas.style.cursor = cursor));
}
