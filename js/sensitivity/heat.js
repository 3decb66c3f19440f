/** The heat map's scale, and painting it over the board. */

import { CELL_COLOURS } from "../board/palette.js";
import { phrase } from "../page/language.js";

/** @import { Box, Camera } from "../board/camera.js" */
/** @import { Phrase } from "../page/language.js" */

/** @type {Record<string, {colour: string, ink: string, sign: string, meaning: Phrase}>} */
export const CHANGES = {
  far_more: {
    colour: "#fff0b3",
    ink: "#000",
    sign: "×10",
    meaning: phrase("10 times or more", "10 倍及以上"),
  },
  more: {
    colour: "#f5b33c",
    ink: "#000",
    sign: "×2",
    meaning: phrase("2 to 10 times", "2 到 10 倍"),
  },
  slightly_more: {
    colour: "#8a6220",
    ink: "#fff",
    sign: "+",
    meaning: phrase("A little more", "略多"),
  },
  same: { colour: "#34343d", ink: "#fff", sign: "=", meaning: phrase("No change", "不变") },
  slightly_less: {
    colour: "#27558c",
    ink: "#fff",
    sign: "−",
    meaning: phrase("A little less", "略少"),
  },
  less: {
    colour: "#4a9be8",
    ink: "#000",
    sign: "÷2",
    meaning: phrase("Half or less", "一半及以下"),
  },
  far_less: {
    colour: "#b5e2ff",
    ink: "#000",
    sign: "÷10",
    meaning: phrase("A tenth or less", "十分之一及以下"),
  },
  unsettled: { colour: "#b07ce8", ink: "#000", sign: "?", meaning: phrase("Unsettled", "未稳定") },
};

/** In CSS pixels a cell: from these sizes on there is room for a gap, and for a sign. */
const [GAPS_FROM, SIGNS_FROM] = [6, 24];

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {{box: Box, alive: Uint8Array}} map
 * @param {(index: number) => string | undefined} changeAt
 */
export function paintHeat(context, camera, { box, alive }, changeAt) {
  const [columns, { scale }] = [Number(box.width), camera];
  const width = scale >= GAPS_FROM ? scale - 1 : Math.max(scale, 1);
  const height = width * camera.rowHeight;
  context.font = `${Math.min(scale * 0.36, 22)}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const [index, state] of alive.entries()) {
    const change = CHANGES[changeAt(index) ?? ""];
    const { x, y } = camera.pointOf(
      box,
      (index % columns) + 0.5,
      Math.floor(index / columns) + 0.5,
    );
    const visible =
      x > -scale && y > -scale && x < camera.width + scale && y < camera.height + scale;
    if (!change || !visible) continue;
    /** @type {(colour: string, share: number) => void} */
    const square = (colour, share) => {
      context.fillStyle = colour;
      context.fillRect(
        x - (width * share) / 2,
        y - (height * share) / 2,
        width * share,
        height * share,
      );
    };
    // A live cell keeps a rim of its own colour, so that the start shows through.
    if (state) square(CELL_COLOURS.alive, 1);
    square(change.colour, state ? 0.76 : 1);
    context.fillStyle = change.ink;
    if (scale >= SIGNS_FROM) context.fillText(change.sign, x, y);
  }
}
