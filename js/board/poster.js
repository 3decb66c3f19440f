/** A poster: a small picture of a board, which stands in for it until Python is ready. */

import { frame, reading } from "../session/readings.js";
import { boxOf } from "./camera.js";
import { fitTo } from "./view.js";

/** @import { Poster } from "../runtime/commands.js" */

/** @param {Poster} poster */
export function pictureOf({ width, height, bits }) {
  const bytes = atob(bits);
  const bit = (/** @type {number} */ index) => (bytes.charCodeAt(index >> 3) >> (index & 7)) & 1;
  const cells = Uint8Array.from({ length: width * height }, (_, index) => bit(index));
  return { width, height, cells };
}

/** @type {(poster: Poster, colours?: string[]) => void} A model has two colours of its own. */
export function showPoster(poster, colours) {
  const { width, height, cells } = pictureOf(poster);
  const [x, y] = [`${-(width >> 1)}`, `${-(height >> 1)}`];
  reading.value = { ...reading.value, grid: { ...reading.value.grid, width, height } };
  frame.value = { x, y, width, height, shrink: 0, panes: [cells], colouring: "states", colours };
  fitTo(boxOf({ x, y, width: `${width}`, height: `${height}` }));
}
