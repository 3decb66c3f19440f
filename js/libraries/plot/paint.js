/**
 * Paints a script's plot, on white as its author chose its colours. Chart.js cannot serve, since it
 * has no pictures, no colour bars and one pair of axes to a canvas. Python has chosen the limits,
 * the ticks and the colours.
 */

import { Brush, INK } from "./brush.js";
import { PAINTS } from "./layers.js";
import { BAR, GAP, KEY, LINE, TICK, labelsHeight, layOut, widestLabel } from "./layout.js";

/** @import { PaintedAxis, PaintedBar, PlotDrawing, PlotKey } from "../../runtime/commands.js" */
/** @import { Point } from "./brush.js" */
/** @import { Box, Frame } from "./layout.js" */

const RULED = "#dcdce2ff";
const OUTLINE = { fill: "#00000000", edge: INK, width: 0.8 };

/** @type {(axis: PaintedAxis, from: number, to: number) => (value: number | null) => number} */
function scaleOf({ ends, logarithmic }, from, to) {
  /** @param {number} value */
  const along = (value) => (logarithmic ? Math.log(Math.max(value, 0)) : value);
  const [first, last] = ends.map(along);
  return (value) => from + ((along(value ?? NaN) - first) / (last - first)) * (to - from);
}

/** @type {(axis: PaintedAxis, pixel: (at: number) => number, room: number) => Set<unknown>} Evenly spaced. */
function labelled({ ticks }, pixel, room) {
  const all = ticks.filter(({ label }) => label);
  for (let every = 1; ; every++) {
    const some = all.filter((_, n) => n % every === 0);
    const apart = some.slice(1).map(({ at }, n) => Math.abs(pixel(at) - pixel(some[n].at)));
    if (!apart.some((pixels) => pixels < room)) return new Set(some);
  }
}

/** @type {(brush: Brush, axis: PaintedAxis, box: Box, turned: boolean) => void} */
function axisBelow(brush, axis, { left, right, bottom }, turned) {
  const [pixel, { letters }] = [scaleOf(axis, left, right), brush];
  const widest = widestLabel(axis, letters);
  const shown = labelled(axis, pixel, turned ? 1.4 * letters.size : widest + GAP);
  for (const tick of axis.ticks) {
    const [x, y] = [pixel(tick.at), bottom + TICK / (tick.minor ? 2 : 1)];
    brush.rule(x, bottom, x, y);
    const look = { degrees: turned ? -45 : 0, room: widest };
    if (shown.has(tick))
      brush.text(tick.label, [x, y + GAP / 2], turned ? [1, 0.7] : [0.5, 1], look);
  }
  const below = bottom + TICK + GAP + labelsHeight(axis, letters, turned);
  brush.text(axis.title, [(left + right) / 2, below], [0.5, 1], { room: right - left + 60 });
}

/** @type {(brush: Brush, axis: PaintedAxis, box: Box, onRight: boolean) => void} */
function axisBeside(brush, axis, { left, right, top, bottom }, onRight) {
  const [pixel, widest] = [scaleOf(axis, bottom, top), widestLabel(axis, brush.letters)];
  const [edge, out] = onRight ? [right, 1] : [left, -1];
  const shown = labelled(axis, pixel, brush.letters.size * (axis.named ? 1 : 1.5));
  for (const tick of axis.ticks) {
    const [x, y] = [edge + (out * TICK) / (tick.minor ? 2 : 1), pixel(tick.at)];
    brush.rule(edge, y, x, y);
    if (shown.has(tick))
      brush.text(tick.label, [x + out * GAP, y], [onRight ? 0 : 1, 0.5], { room: widest });
  }
  const x = edge + out * (GAP + (widest && widest + TICK + GAP));
  const look = { degrees: -90, room: bottom - top + 60 };
  brush.text(axis.title, [x, (top + bottom) / 2], [0.5, onRight ? 1 : 0], look);
}

/** @type {(brush: Brush, bar: PaintedBar, box: Box) => void} */
function colourBar(brush, { colours, axis }, { right: beside, top, bottom }) {
  const [left, right] = [beside + BAR, beside + 2 * BAR];
  colours.forEach((fill, n) => {
    // Each reaches a little under the next, lest a seam show.
    const [from, to] = [n, n + 1].map((at) => bottom - ((bottom - top) * at) / colours.length);
    brush.rectangle([left, from], [right, Math.max(to - 0.6, top)], { ...OUTLINE, fill, width: 0 });
  });
  brush.rectangle([left, top], [right, bottom], OUTLINE);
  axisBeside(brush, axis, { left, right, top, bottom }, true);
}

/** @type {(brush: Brush, key: PlotKey, at: Point) => void} */
function sample(brush, { kind, pen }, [x, y]) {
  const end = x + KEY - GAP;
  if (kind === "bars" || kind === "band") return brush.rectangle([x, y - 5], [end, y + 5], pen);
  // prettier-ignore
  if (kind === "line") brush.line([[x, y], [end, y]], pen.colour, pen.width, pen.dashes);
  const size = Math.min(Math.max(pen.size, 4), 9);
  if (pen.marker) brush.marker([(x + end) / 2, y], { ...pen, size });
}

/** @type {(brush: Brush, frame: Frame) => void} The legend, and the title over it. */
function wordsAbove(brush, { panel, legend, box, cell }) {
  const [line, middle] = [LINE * brush.letters.size, (box.left + box.right) / 2];
  const top = box.top - GAP - line * legend.length;
  /** @param {number} width Centred over the axes, as far as the cell allows. */
  const start = (width) => Math.max(cell.left, Math.min(middle - width / 2, cell.right - width));
  legend.forEach((row, n) => {
    const y = top + line * (n + 0.5);
    let x = start(row.reduce((sum, { width }) => sum + width, 0)) + 6;
    for (const { key, label, width } of row) {
      if (key) sample(brush, key, [x, y]);
      const indent = key ? KEY : 0;
      brush.text(label.replaceAll("\n", " "), [x + indent, y], [0, 0.5], {
        room: width - indent - 6,
      });
      x += width;
    }
  });
  const room = Math.min(1.1 * brush.letters.widthOf(panel.title), cell.right - cell.left - GAP);
  brush.text(panel.title, [start(room) + room / 2, top], [0.5, 0], { scale: 1.1, room });
}

/** @type {(brush: Brush, frame: Frame) => void} */
function paintFrame(brush, frame) {
  const [{ panel, box }, { context }] = [frame, brush];
  const { left, right, top, bottom } = box;
  const [across, up] = [scaleOf(panel.x, left, right), scaleOf(panel.y, bottom, top)];
  /** @param {Frame["panel"]["layers"][0]} layer */
  const paintLayer = (layer) => {
    /** @type {typeof scaleOf} */
    const scale = (axis, from, to) =>
      scaleOf({ ...axis, ends: [0, 1], logarithmic: false }, from, to);
    const x = layer.relative.includes("x") ? scale(panel.x, left, right) : across;
    const y = layer.relative.includes("y") ? scale(panel.y, bottom, top) : up;
    PAINTS[layer.kind](brush, layer, (a, b) => [x(a), y(b)], box);
  };
  /** @param {PaintedAxis} axis */
  const ruled = ({ ticks }) => ticks.filter(({ minor }) => panel.grid && panel.framed && !minor);
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  const isUnder = (/** @type {{kind: string}} */ { kind }) => kind === "picture";
  panel.layers.filter(isUnder).forEach(paintLayer);
  for (const { at } of ruled(panel.x)) brush.rule(across(at), top, across(at), bottom, RULED);
  for (const { at } of ruled(panel.y)) brush.rule(left, up(at), right, up(at), RULED);
  panel.layers.filter((layer) => !isUnder(layer) && layer.kind !== "text").forEach(paintLayer);
  context.restore();
  panel.layers.filter(({ kind }) => kind === "text").forEach(paintLayer);
  if (panel.framed) {
    brush.rectangle([left, top], [right, bottom], OUTLINE);
    if (!panel.twin) axisBelow(brush, panel.x, box, frame.turned);
    axisBeside(brush, panel.y, box, panel.twin);
  }
  if (panel.colour_bar) colourBar(brush, panel.colour_bar, frame.beside);
  wordsAbove(brush, frame);
}

/**
 * Lay a plot out for a width. Its `height` is then known, and it can `paint` itself.
 * @param {PlotDrawing} drawing
 * @param {number} width
 * @param {string} family Of its letters.
 */
export function plotPainter(drawing, width, family) {
  const narrowest = Math.min(1, ...drawing.panels.map(({ place }) => place[2]));
  const size = width < 500 ? 12 : narrowest > 0.6 ? 15 : narrowest > 0.2 ? 13 : 10;
  const ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  ruler.font = `${size}px ${family}`;
  const letters = {
    size,
    family,
    widthOf: (/** @type {string} */ text) => ruler.measureText(text).width,
  };
  const { height, frames } = layOut(drawing, width, letters);
  /** @param {CanvasRenderingContext2D} context */
  const paint = (context) => {
    const brush = new Brush(context, letters);
    brush.text(drawing.heading, [width / 2, GAP], [0.5, 1], { scale: 1.2, room: width });
    for (const frame of frames) paintFrame(brush, frame);
  };
  return { height, paint };
}
