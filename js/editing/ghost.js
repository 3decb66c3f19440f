/** The ghost: cells drawn over the board where they would land, while they are moved or stamped. */

import { boxOf, plain } from "../board/camera.js";
import { onGrid } from "../board/painter.js";
import { CELL_COLOURS } from "../board/palette.js";
import { overlays, repaint } from "../board/view.js";
import { el } from "../page/dom.js";
import { Signal } from "../page/signal.js";
import { latestOnly } from "../session/queue.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";

/** @import { Look } from "../runtime/commands.js" */
/** @import { Box, Camera, Cell } from "../board/camera.js" */

/** Red, green, blue and opacity, for a live and for a dying cell. */
const [ALIVE, DYING] = [[92, 184, 255, 230], [92, 184, 255, 110]]; // prettier-ignore

/** @type {Signal<{box: Box, image: HTMLCanvasElement, shrink: number} | null>} */
export const ghost = new Signal(/** @type {any} */ (null));

/** @type {Cell} */
let wanted = { x: 0n, y: 0n };
let landed = false;

/**
 * @param {Look} look
 * @param {Cell} corner
 */
export function raiseGhost({ area, picture: { width, height, shrink, cells } }, corner) {
  const pixels = new ImageData(width, height);
  cells.forEach((state, index) => state && pixels.data.set(state > 1 ? DYING : ALIVE, 4 * index));
  const image = el("canvas", { width, height });
  image.getContext("2d")?.putImageData(pixels, 0, 0);
  ghost.value = { box: { ...boxOf(area), ...corner }, image, shrink };
  landed = false;
  aimGhost(corner);
}

/** Let the cells that were just stamped show, until the ghost moves on. */
export function landGhost() {
  landed = true;
  repaint();
}

/** @param {Cell} corner Python keeps the ghost on the board, so it may stop short of this. */
export function aimGhost(corner) {
  landed &&= corner.x === wanted.x && corner.y === wanted.y;
  wanted = corner;
  follow();
}

const follow = latestOnly(async () => {
  const asked = ghost.value;
  if (!asked) return;
  const area = await ask("editing.aim", { area: plain({ ...asked.box, ...wanted }) });
  if (ghost.value === asked) ghost.value = { ...asked, box: boxOf(area) };
});

/**
 * The outline of the part of a box that is in view; all of it might be 10³⁰ pixels long.
 * @param {Box} box
 * @param {Camera} camera
 */
export function outlineInView(box, camera) {
  const view = camera.visible();
  const margin = view.width / 8n;
  /** @type {(start: bigint, length: bigint, first: bigint, span: bigint) => [bigint, bigint]} */
  const clip = (start, length, first, span) => {
    const [least, most] = [first - margin, first + span + margin];
    const within = (/** @type {bigint} */ at) => (at < least ? least : at > most ? most : at);
    return [within(start), within(start + length) - within(start)];
  };
  const [x, width] = clip(box.x, box.width, view.x, view.width);
  const [y, height] = clip(box.y, box.height, view.y, view.height);
  return camera.outline({ x, y, width, height });
}

/** @type {import("../board/view.js").Overlay} */
function paintGhost(context, camera) {
  if (!ghost.value) return;
  const { box, image, shrink } = ghost.value;
  const landing = onGrid(box, reading.value.grid);
  const fits = landing.width === box.width && landing.height === box.height;
  context.strokeStyle = fits ? CELL_COLOURS.twin : CELL_COLOURS.alive;
  context.setLineDash([4, 3]);
  context.stroke(outlineInView(box, camera));
  if (landed) return;
  const [side, corner] = [camera.scale * 2 ** shrink, camera.pointOf(box)];
  context.transform(side, 0, side * camera.shear, side * camera.rowHeight, corner.x, corner.y);
  context.imageSmoothingEnabled = side < 1;
  context.drawImage(image, 0, 0);
}

export function showGhosts() {
  overlays.add(paintGhost);
  ghost.subscribe(repaint);
}
