/** An animated GIF of the run from here on, painted just as the board is. */

import { paintPane } from "../board/painter.js";
import { areaInView, cameraOn } from "../figures/board-picture.js";
import { el } from "../page/dom.js";
import { loadLibrary } from "../runtime/assets.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";

/** @typedef {typeof import("../libraries/gif.js")} Library */

const MOST_COLOURS = 256;

/**
 * @param {Record<string, string>} settings `frames`, `step` and `speed`, as typed.
 * @param {import("./progress-form.js").Progress} progress
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function animation({ frames: count, step, speed }, { signal, onProgress }) {
  const { GIFEncoder, applyPalette, quantize } = /** @type {Library} */ (await loadLibrary("gif"));
  const args = { frames: count, step, speed, view: areaInView() };
  const { area, scale, frames, delay } = await ask("export.start_animation", args, { signal });
  const [camera, board, gif] = [cameraOn(area, scale), reading.value, GIFEncoder()];
  const canvas = el("canvas", { width: camera.width, height: camera.height });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  try {
    for (let index = 0; index < frames; index++) {
      const frame = await ask("export.next_frame", { first: !index }, { signal });
      paintPane(context, camera, 1, { ...board, sheet: board.sheet && area }, frame, 0);
      const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
      const palette = quantize(data, MOST_COLOURS);
      gif.writeFrame(applyPalette(data, palette), canvas.width, canvas.height, { palette, delay });
      onProgress((index + 1) / frames);
    }
  } finally {
    await ask("export.end_animation");
  }
  gif.finish();
  return gif.bytes();
}
