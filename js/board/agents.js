/** Paints a model's agents over the board, as discs that leave the corners of their cells in view. */

/** @import { Crowd } from "../runtime/commands.js" */
/** @import { Camera } from "./camera.js" */

/** In CSS pixels. A smaller disc is no rounder than a square, which is far quicker to paint. */
const SMALLEST_DISC = 6;

/** @type {(context: CanvasRenderingContext2D, camera: Camera, crowd?: Crowd) => void} */
export function paintAgents(context, camera, crowd) {
  if (!crowd) return;
  const spots = new Int32Array(crowd.spots.slice().buffer);
  const { scale, shear, rowHeight } = camera;
  const origin = camera.pointOf({ x: 0n, y: 0n }, 0.5, 0.5);
  const round = scale >= SMALLEST_DISC;
  const radius = round ? 0.42 * scale : Math.max(scale, 1) / 2;
  const disc = (/** @type {string} */ colour) => stampOf(colour, radius, context.getTransform().a);
  /** @type {HTMLCanvasElement[]} */
  const stamps = [];
  let worn = -1;
  for (let at = 0; at < spots.length; at += 3) {
    const x = origin.x + scale * (spots[at] + shear * spots[at + 1]) - radius;
    const y = origin.y + scale * rowHeight * spots[at + 1] - radius;
    if (x < -scale || y < -scale || x > camera.width || y > camera.height) continue;
    if (worn !== spots[at + 2]) context.fillStyle = crowd.colours[(worn = spots[at + 2])];
    if (!round) context.fillRect(x, y, 2 * radius, 2 * radius);
    else
      context.drawImage((stamps[worn] ??= disc(crowd.colours[worn])), x, y, 2 * radius, 2 * radius);
  }
}

/** @type {(colour: string, radius: number, ratio: number) => HTMLCanvasElement} */
function stampOf(colour, radius, ratio) {
  const stamp = document.createElement("canvas");
  const side = (stamp.width = stamp.height = Math.min(Math.ceil(2 * radius * ratio), 256));
  const context = /** @type {CanvasRenderingContext2D} */ (stamp.getContext("2d"));
  // The rim sets it off from a cell of its own colour.
  Object.assign(context, { fillStyle: colour, strokeStyle: "#000a", lineWidth: side / 10 });
  context.arc(side / 2, side / 2, side * 0.45, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
  return stamp;
}
