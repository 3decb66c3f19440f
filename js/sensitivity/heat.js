/** Painting the heat map over the board. */

import { CELL_COLOURS } from "../board/palette.js";
import { grouped } from "../page/language.js";

/** @import { Box, Camera, Point } from "../board/camera.js" */
/** @import { MapStep } from "../runtime/commands.js" */

/** In CSS pixels a cell: from these sizes on there is room for a gap, a sign, and a number. */
const [GAPS_FROM, SIGNS_FROM, NUMBERS_FROM] = [6, 24, 44];
/** A live cell keeps a rim of its own colour around this share of it. */
const WITHIN_RIM = 0.8;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {{box: Box, alive: Uint8Array, steps: Record<string, MapStep>}} map
 * @param {(index: number) => {change: string, amount: number | null} | undefined} resultAt
 */
export function paintHeat(context, camera, { box, alive, steps }, resultAt) {
  const [columns, { scale }] = [Number(box.width), camera];
  const side = scale >= GAPS_FROM ? scale - 1 : Math.max(scale, 1);
  const letters = Math.min(scale * (scale >= NUMBERS_FROM ? 0.24 : 0.36), 22);
  const font = `${letters}px system-ui, sans-serif`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle" });
  /** @type {(middle: Point, colour: string, width: number) => void} */
  const square = ({ x, y }, colour, width) => {
    const height = width * camera.rowHeight;
    context.fillStyle = colour;
    context.fillRect(x - width / 2, y - height / 2, width, height);
  };
  for (const [index, state] of alive.entries()) {
    const result = resultAt(index);
    const style = result && steps[result.change];
    const middle = camera.pointOf(box, (index % columns) + 0.5, Math.floor(index / columns) + 0.5);
    const beyond = Math.max(
      -middle.x,
      -middle.y,
      middle.x - camera.width,
      middle.y - camera.height,
    );
    if (!style || beyond > scale) continue;
    if (state) square(middle, CELL_COLOURS.alive, side);
    square(middle, style.colour, state ? side * WITHIN_RIM : side);
    if (scale < SIGNS_FROM) continue;
    const amount = scale >= NUMBERS_FROM ? result.amount : null;
    context.fillStyle = style.ink;
    context.fillText(amount === null ? style.sign : grouped(amount), middle.x, middle.y);
  }
}
