/** The canvas: its size, its panes, its camera, and what features draw over the cells. */

import { light } from "../page/appearance.js";
import { byId } from "../page/dom.js";
import { Signal, partOf } from "../page/signal.js";
import { running } from "../session/player.js";
import { latestOnly } from "../session/queue.js";
import { frame, reading } from "../session/readings.js";
import { ask, refresh, status, viewer } from "../session/session.js";
import { Camera, boxOf, plain } from "./camera.js";
import { paintPane } from "./painter.js";
import { inks } from "./palette.js";

/** @import { Area } from "../runtime/commands.js" */
/** @import { Box, Point } from "./camera.js" */
/** @typedef {(context: CanvasRenderingContext2D, camera: Camera, pane: number) => void} Overlay */

const PANE_GAP = 12;
/** More pixels than this in a frame would cost more than the eye gains. */
const MOST_PIXELS = 1.2e6;

export const canvas = /** @type {HTMLCanvasElement} */ (byId("board"));
export const camera = new Camera();
/** @type {Set<Overlay>} Drawn over each pane, in CSS pixels. Call `repaint` after a change. */
export const overlays = new Set();
/** Whether to tint the cells about to be born and to die. */
export const tints = new Signal(false);
/** Whether twins are shown as one picture of the cells that differ. */
export const difference = new Signal(false);

/** Whether a cell is so small that it cannot be told from its neighbours. */
export const tooSmallToSee = new Signal(false);

const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
/** @type {Point[]} Each pane's corner on the canvas. */
let panes = [{ x: 0, y: 0 }];
/** @type {Box | null} What the view is fitted to, until the user moves it. */
let fitted = null;
let paintWaiting = false;

export function repaint() {
  if (paintWaiting) return;
  paintWaiting = true;
  requestAnimationFrame(paint);
}

export function paint() {
  paintWaiting = false;
  tooSmallToSee.value = camera.scale < 1;
  const ratio = canvas.width / (canvas.getBoundingClientRect().width || 1);
  if (panes.length > 1) {
    context.fillStyle = inks().offBoard;
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  for (const [pane, { x, y }] of panes.entries()) {
    context.save();
    context.translate(Math.round(x * ratio), Math.round(y * ratio));
    context.beginPath();
    context.rect(0, 0, Math.ceil(camera.width * ratio), Math.ceil(camera.height * ratio));
    context.clip();
    paintPane(context, camera, ratio, reading.value, frame.value, pane);
    context.scale(ratio, ratio);
    for (const overlay of overlays) {
      context.save();
      overlay(context, camera, pane);
      context.restore();
    }
    context.restore();
  }
}

const fetchFrame = latestOnly(async () => {
  await refresh();
  await new Promise(requestAnimationFrame);
});

/** Repaint at once with the cells at hand, and fetch those that have come into view. */
function lookAgain() {
  repaint();
  if (status.value === "ready") fetchFrame();
}

/** @param {(camera: Camera) => void} move */
export function moveCamera(move) {
  move(camera);
  fitted = null;
  lookAgain();
}

/** @param {Box} box */
export function fitTo(box) {
  camera.fit((fitted = box));
  lookAgain();
}

/** @param {number} pixels The least that a cell is to measure. The middle stays in the middle. */
export function zoomToAtLeast(pixels) {
  if (camera.scale < pixels) moveCamera(() => camera.zoom(pixels / camera.scale));
}

/** Where each twin's pane begins on the canvas, in CSS pixels. */
export const paneCorners = () => panes;

/** @typedef {{x: string, y: string, middle: Point, scale: number} | {fitted: Area}} Standpoint */

/** @returns {Standpoint} What the view is fitted to, or else where the user has moved it. */
export function standpoint() {
  const { anchor, middle, scale } = camera;
  return fitted ? { fitted: plain(fitted) } : { ...plain(anchor), middle, scale };
}

/** @param {Standpoint} standpoint */
export function lookFrom(standpoint) {
  if ("fitted" in standpoint) return fitTo(boxOf(standpoint.fitted));
  const { x, y, middle, scale } = standpoint;
  moveCamera(() =>
    Object.assign(camera, { anchor: { x: BigInt(x), y: BigInt(y) }, middle, scale }),
  );
}

/** Show the whole board, or on the open plane the whole pattern. */
export async function fit() {
  fitTo(boxOf(await ask("board.extent")));
}

/**
 * Where a pointer is in the pane under it.
 * @param {{clientX: number, clientY: number}} event
 * @param {number} [pane] The pane to measure from, if a drag began in one.
 */
export function locate({ clientX, clientY }, pane) {
  const { left, top } = canvas.getBoundingClientRect();
  const [x, y] = [clientX - left, clientY - top];
  const [, second] = panes;
  pane ??= second && x >= second.x && y >= second.y ? 1 : 0;
  return { x: x - (panes[pane]?.x ?? 0), y: y - (panes[pane]?.y ?? 0), pane };
}

function layOut() {
  const { width, height } = canvas.getBoundingClientRect();
  if (!width || !height) return;
  const split = reading.value.twin !== null && !difference.value;
  const { grid, sheet } = reading.value;
  const breadth = (!sheet && grid.height && grid.width / grid.height) || 1;
  const beside = width >= height * breadth; // Whichever leaves the boards larger.
  camera.width = split && beside ? (width - PANE_GAP) / 2 : width;
  camera.height = split && !beside ? (height - PANE_GAP) / 2 : height;
  camera.hexagonal = reading.value.hexagonal;
  panes = [{ x: 0, y: 0 }];
  if (split) panes.push({ x: width - camera.width, y: height - camera.height });
  byId("stage").dataset.panes = split ? (beside ? "beside" : "stacked") : "one";
  if (fitted) camera.fit(fitted);
  lookAgain();
}

function resize() {
  const { width, height } = canvas.getBoundingClientRect();
  canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
  layOut();
  paint(); // resizing has just wiped the canvas
}

function watchPixelRatio() {
  const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  query.addEventListener("change", () => (resize(), watchPixelRatio()), { once: true });
}

function request() {
  const { x, y, width, height } = camera.visible();
  const finest = Math.max(
    1 / devicePixelRatio,
    Math.sqrt((camera.width * camera.height) / MOST_PIXELS),
  );
  // No picture pixel is smaller than a device pixel, so that a lone cell cannot fall between two.
  const shrink = Math.max(0, Math.ceil(Math.log2(finest / camera.scale)));
  const area = [x, y, width, height].map(String);
  return { area, shrink, tints: tints.value, difference: difference.value };
}

/** On the open plane a spaceship flies out of sight. Unless the user has moved the view, go after it. */
const chase = latestOnly(async () => {
  const { grid, population } = reading.value;
  if (!fitted || !running.value || grid.width || population === "0") return;
  if (frame.value?.panes.every((cells) => !cells.some(Boolean))) await fit();
});

export function startView() {
  viewer.request = request;
  viewer.fit = (area) => camera.fit((fitted = boxOf(area)));
  new ResizeObserver(resize).observe(canvas);
  watchPixelRatio();
  partOf(reading, ({ twin, hexagonal }) => [twin !== null, hexagonal]).subscribe(layOut);
  difference.subscribe(layOut);
  for (const signal of [tints, light]) signal.subscribe(lookAgain);
  // A line's present is always row 0, so its diagram grows only if the view goes along.
  reading.subscribe(({ sheet }) => sheet && fitted && camera.fit((fitted = boxOf(sheet))));
  status.subscribe(lookAgain);
  frame.subscribe(repaint);
  frame.subscribe(chase);
}
