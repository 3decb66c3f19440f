/** Paints one pane: the black board, its cells and its grid lines, on whole device pixels. */

import { paintAgents } from "./agents.js";
import { CELL_COLOURS, colourTable, css, inks } from "./palette.js";

/** @import { Frame, Reading } from "../runtime/commands.js" */
/** @import { Box, Camera } from "./camera.js" */

/** Grid lines fade out between these cell sizes, in CSS pixels. */
const [NO_GRID, FULL_GRID] = [3, 11];
const GRID_OPACITY = 0.42;
const SMALLEST_HEXAGON = 7;

const scratch = document.createElement("canvas");
let image = new ImageData(1, 1);

/**
 * @param {CanvasRenderingContext2D} context In device pixels, from the pane's corner.
 * @param {Camera} camera
 * @param {number} ratio Device pixels a CSS pixel.
 * @param {Reading} reading
 * @param {Frame | null} frame
 * @param {number} pane
 */
export function paintPane(context, camera, ratio, reading, frame, pane) {
  const board = boardIn(camera.visible(), reading, frame);
  const cells = frame?.panes[pane];
  const colours = colourTable(frame?.colouring ?? "states", frame?.colours ?? reading.colours);
  context.fillStyle = inks().offBoard;
  context.fillRect(0, 0, Math.ceil(camera.width * ratio), Math.ceil(camera.height * ratio));
  if (board.width <= 0n || board.height <= 0n) return;
  context.save();
  context.scale(ratio, ratio);
  if (camera.hexagonal && camera.scale >= SMALLEST_HEXAGON) {
    paintHexagons(context, camera, board, frame?.shrink ? null : frame, pane, colours);
    paintAgents(context, camera, frame?.agents?.[pane]);
    return context.restore();
  }
  context.fillStyle = colours.length ? css(colours[0]) : CELL_COLOURS.dead; // A scale comes with its frame.
  context.fill(camera.outline(board));
  if (frame && cells?.length) paintPicture(context, camera, frame, cells, colours);
  if (gridOpacity(camera) < GRID_OPACITY / 2 && reading.grid.edges !== "open") {
    context.strokeStyle = CELL_COLOURS.shared;
    context.stroke(camera.outline(board));
  }
  context.restore();
  if (!camera.hexagonal) paintGrid(context, camera, ratio, board);
  context.save();
  context.scale(ratio, ratio);
  paintAgents(context, camera, frame?.agents?.[pane]);
  context.restore();
}

/**
 * The part of the view that is painted as board: for a line, its sheet and the rows above that.
 * @type {(view: Box, reading: Reading, frame: Frame | null) => Box}
 */
export function boardIn(view, { grid, sheet }, frame) {
  if (!sheet) return onGrid(view, grid);
  const top = Math.min(Number(sheet.y), Number(frame?.y ?? 0));
  const height = Number(sheet.y) + Number(sheet.height) - top;
  return { ...onGrid(view, grid), y: BigInt(top), height: BigInt(height) };
}

/**
 * The part of a box that is on the grid.
 * @param {Box} box
 * @param {Reading["grid"]} grid
 * @returns {Box}
 */
export function onGrid(box, grid) {
  /** @type {(start: bigint, length: bigint, side: number) => [bigint, bigint]} */
  const clip = (start, length, side) => {
    if (!side) return [start, length];
    const first = -BigInt(Math.floor(side / 2));
    const [end, last] = [start + length, first + BigInt(side)];
    const from = start > first ? start : first;
    return [from, (end < last ? end : last) - from];
  };
  const [x, width] = clip(box.x, box.width, grid.width);
  const [y, height] = clip(box.y, box.height, grid.height);
  return { x, y, width, height };
}

/** @param {Camera} camera */
function gridOpacity({ scale }) {
  return GRID_OPACITY * Math.min(Math.max((scale - NO_GRID) / (FULL_GRID - NO_GRID), 0), 1);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Frame} frame
 * @param {Uint8Array} cells
 * @param {number[][]} colours
 */
function paintPicture(context, camera, { x, y, width, height, shrink }, cells, colours) {
  if (image.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    Object.assign(scratch, { width, height });
  }
  const table = new Uint32Array(256);
  new Uint8Array(table.buffer).set(colours.flatMap((colour) => [...colour, 255]));
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) pixels[i] = table[cells[i] ?? 0] ?? 0;
  scratch.getContext("2d")?.putImageData(image, 0, 0);

  const corner = camera.pointOf({ x: BigInt(x) << BigInt(shrink), y: BigInt(y) << BigInt(shrink) });
  const side = camera.scale * 2 ** shrink;
  context.save();
  context.transform(side, 0, side * camera.shear, side * camera.rowHeight, corner.x, corner.y);
  context.imageSmoothingEnabled = false;
  context.drawImage(scratch, 0, 0);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number} ratio
 * @param {Box} board
 */
function paintGrid(context, camera, ratio, board) {
  if (!gridOpacity(camera)) return;
  const [columns, rows] = [Number(board.width), Number(board.height)];
  const corner = camera.pointOf(board);
  const thickness = Math.max(1, Math.floor(ratio * 0.67));
  /** The first device pixel of a line; the board's last line is drawn inside it. */
  const at = (
    /** @type {number} */ start,
    /** @type {number} */ index,
    /** @type {number} */ last,
  ) => Math.round((start + index * camera.scale) * ratio) - (index === last ? thickness : 0);
  const [left, top] = [at(corner.x, 0, columns), at(corner.y, 0, rows)];
  const width = at(corner.x, columns, columns) + thickness - left;
  const height = at(corner.y, rows, rows) + thickness - top;
  context.save();
  context.fillStyle = inks().grid;
  context.globalAlpha = gridOpacity(camera);
  for (let i = 0; i <= columns; i++)
    context.fillRect(at(corner.x, i, columns), top, thickness, height);
  for (let j = 0; j <= rows; j++) context.fillRect(left, at(corner.y, j, rows), width, thickness);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Box} board
 * @param {Frame | null} frame
 * @param {number} pane
 * @param {number[][]} colours
 */
function paintHexagons(context, camera, board, frame, pane, colours) {
  /** @type {HTMLCanvasElement[]} Made as they are needed, since a scale has 256. */
  const stamps = [];
  const left = frame ? Number(board.x - BigInt(frame.x)) : 0;
  const top = frame ? Number(board.y - BigInt(frame.y)) : 0;
  const [side, corner] = [camera.scale * 1.2, camera.pointOf(board, 0.5, 0.5)];
  for (let j = 0; j < board.height; j++) {
    for (let i = 0; i < board.width; i++) {
      const x = corner.x + camera.scale * (i + camera.shear * j);
      const y = corner.y + camera.scale * camera.rowHeight * j;
      if (x < -side || x > camera.width + side) continue;
      const known = frame && left + i >= 0 && left + i < frame.width;
      const state = (known && frame.panes[pane]?.[(top + j) * frame.width + left + i]) || 0;
      if (!colours[state]) continue;
      stamps[state] ??= hexagonStamp(colours[state], camera, context.getTransform().a);
      context.drawImage(stamps[state], x - side / 2, y - side / 2, side, side);
    }
  }
}

/**
 * @param {number[]} colour
 * @param {Camera} camera
 * @param {number} ratio
 */
function hexagonStamp(colour, camera, ratio) {
  const stamp = document.createElement("canvas");
  const side = (stamp.width = stamp.height = Math.ceil(camera.scale * 1.2 * ratio));
  const context = /** @type {CanvasRenderingContext2D} */ (stamp.getContext("2d"));
  const radius = side / 1.2 / Math.sqrt(3);
  for (let turn = 0; turn < 6; turn++) {
    const angle = (turn * Math.PI) / 3;
    context.lineTo(side / 2 + radius * Math.sin(angle), side / 2 + radius * Math.cos(angle));
  }
  context.closePath();
  context.fillStyle = css(colour);
  context.fill();
  context.strokeStyle = inks().grid;
  context.globalAlpha = gridOpacity(camera);
  context.stroke();
  return stamp;
}
