/** The curves, dots, bars, bands, pictures and texts within a subplot's axes. */

import { INK, pieces } from "./brush.js";

/** @import { PaintedLayer, Pen } from "../../runtime/commands.js" */
/** @import { Brush, Point } from "./brush.js" */
/** @import { Box } from "./layout.js" */
/** @typedef {(x: number | null, y: number | null) => Point} Place NaN where there is no point. */
/** @typedef {(brush: Brush, layer: PaintedLayer, place: Place, box: Box) => void} Paint */

/** A picture has this many pixels for each of the layout's. */
const SHARPNESS = 2;
const CAP = 3;
const EDGE = 1e5;

/** @param {Point} point A logarithmic axis has 0 infinitely far away, which no canvas takes. */
const near = (point) =>
  /** @type {Point} */ (point.map((at) => Math.min(Math.max(at, -EDGE), EDGE)));

/** @type {(count: number, drawn: (index: number) => boolean) => number[][]} Between the gaps. */
function stretches(count, drawn) {
  /** @type {number[][]} */
  const found = [[]];
  for (let index = 0; index < count; index++) {
    if (drawn(index)) found[found.length - 1].push(index);
    else found.push([]);
  }
  return found.filter((stretch) => stretch.length);
}

/** @type {(points: Point[], steps: PaintedLayer["steps"]) => Point[]} */
function stepped(points, steps) {
  if (!steps) return points;
  const share = { pre: 0, mid: 0.5, post: 1 }[steps];
  return points.flatMap(([x, y], n) => {
    const [before, level] = points[n - 1] ?? [x, y];
    const rise = before + share * (x - before);
    // prettier-ignore
    return [[rise, level], [rise, y], [x, y]];
  });
}

/** @type {(layer: PaintedLayer, index: number) => Pen} */
function penOf({ pen, colours, columns }, index) {
  const size = columns.size ? Math.sqrt(columns.size[index] ?? 0) : pen.size;
  return { ...pen, size, fill: colours?.[index] ?? pen.fill };
}

/** @type {(brush: Brush, layer: PaintedLayer, place: Place, middle: (index: number) => (number | null)[], colour: string) => void} */
function errorBars(brush, { columns }, place, middle, colour) {
  for (const [upright, axis] of [..."xy"].entries()) {
    columns[`${axis}_low`]?.forEach((low, index) => {
      const [x, y] = middle(index);
      const ends = [low, columns[`${axis}_high`]?.[index] ?? null].map((end) =>
        near(upright ? place(x, end) : place(end, y)),
      );
      if (ends.flat().some(Number.isNaN)) return;
      brush.line(ends, colour, 1.1);
      const [across, down] = upright ? [CAP, 0] : [0, CAP];
      for (const [a, b] of ends) brush.rule(a - across, b - down, a + across, b + down, colour);
    });
  }
}

/** @type {Paint} */
function points(brush, layer, place) {
  const { pen, columns, kind, steps } = layer;
  const all = columns.x.map((x, index) => place(x, columns.y[index]));
  const drawn = stretches(all.length, (index) => all[index].every(Number.isFinite));
  for (const stretch of kind === "line" ? drawn : []) {
    const line = stretch.map((index) => all[index]);
    brush.line(stepped(line, steps), pen.colour, pen.width, pen.dashes);
  }
  errorBars(brush, layer, place, (index) => [columns.x[index], columns.y[index]], pen.colour);
  for (const index of pen.marker ? drawn.flat() : []) brush.marker(all[index], penOf(layer, index));
}

/** @type {Paint} */
function bars(brush, layer, place) {
  const { columns } = layer;
  const upright = "x_from" in columns;
  const [along, up] = upright ? "xy" : "yx";
  const names = [`${along}_from`, `${along}_to`, `${up}_base`, up];
  const all = columns.x.map((_, index) => names.map((name) => columns[name]?.[index] ?? NaN));
  /** @type {(at: number, level: number) => Point} */
  const corner = (at, level) => near(upright ? place(at, level) : place(level, at));
  const drawn = stretches(all.length, (index) => !all[index].some(Number.isNaN));
  for (const stretch of layer.outlined ? drawn : []) {
    const own = stretch.map((index) => all[index]);
    const tops = own.flatMap(([from, to, base, size]) =>
      [from, to].map((at) => corner(at, base + size)),
    );
    const feet = own.flatMap(([from, to, base]) => [from, to].map((at) => corner(at, base)));
    brush.shape([...tops, ...feet.reverse()], layer.pen);
  }
  for (const index of layer.outlined ? [] : drawn.flat()) {
    const [from, to, base, size] = all[index];
    brush.rectangle(corner(from, base), corner(to, base + size), penOf(layer, index));
  }
  /** @param {number} index */
  const end = (index) => {
    const [from, to, base, size] = all[index];
    return upright ? [(from + to) / 2, base + size] : [base + size, (from + to) / 2];
  };
  errorBars(brush, layer, place, end, INK);
}

/** @type {Paint} */
function band(brush, { columns: { x, y, y_base: base }, pen }, place) {
  const [tops, feet] = [y, base].map((levels) => x.map((at, n) => near(place(at, levels[n]))));
  const drawn = stretches(x.length, (n) => ![...tops[n], ...feet[n]].some(Number.isNaN));
  for (const piece of drawn.flatMap(pieces))
    brush.shape([...piece.map((n) => tops[n]), ...piece.map((n) => feet[n]).reverse()], pen);
}

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
function blank(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @type {Paint} It is scaled here, since a viewer of SVG would blur its cells. */
function picture(brush, { bitmap, columns: { x, y } }, place, { left, top, right, bottom }) {
  if (!bitmap) return;
  const { width, height, pixels } = bitmap;
  const [[x0, y0], [x1, y1]] = [place(x[0], y[0]), place(x[1], y[1])];
  const [cells, shown] = [
    blank(width, height),
    blank(SHARPNESS * (right - left), SHARPNESS * (bottom - top)),
  ];
  cells.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  const [across, down] = [(SHARPNESS * (x1 - x0)) / width, (SHARPNESS * (y1 - y0)) / height];
  shown.setTransform(across, 0, 0, down, SHARPNESS * (x0 - left), SHARPNESS * (y0 - top));
  shown.imageSmoothingEnabled = Math.max(Math.abs(across), Math.abs(down)) < 2;
  shown.imageSmoothingQuality = "high";
  shown.drawImage(cells.canvas, 0, 0);
  brush.context.drawImage(shown.canvas, left, top, right - left, bottom - top);
}

/** @type {Paint} */
function text(brush, { label, pen, columns, anchor, offset = [0, 0] }, place) {
  const [x, y] = place(columns.x[0], columns.y[0]);
  if (!Number.isFinite(x + y)) return;
  const target = columns.x_to && columns.y_to && place(columns.x_to[0], columns.y_to[0]);
  if (target) brush.line([[x, y], near(target)], pen.colour);
  const at = /** @type {Point} */ ([x + offset[0] * brush.point, y - offset[1] * brush.point]);
  brush.text(label, at, anchor ?? [0, 0], {
    colour: pen.colour,
    scale: Math.min(pen.size / 10.5, 4),
  });
}

/** @type {Record<PaintedLayer["kind"], Paint>} */
export const PAINTS = { line: points, dots: points, bars, band, picture, text };
