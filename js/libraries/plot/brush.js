/** Strokes, shapes and words on a canvas, or on the context that writes SVG in its place. */

import { LINE, linesIn } from "./layout.js";

/** @import { Pen } from "../../runtime/commands.js" */
/** @import { Letters } from "./layout.js" */
/** @typedef {[number, number]} Point */

export const INK = "#26262eff";
/** In widths of the line. */
const DASHES = { "": [], "-": [], "--": [3.7, 1.6], "-.": [6.4, 1.6, 1, 1.6], ":": [1, 1.65] };
/** The SVG context reads its whole path again for each point, so a long one goes in pieces. */
const LONGEST_PATH = 1000;
/** @type {Record<string, [corners: number, degrees: number, radius: number, inner?: number]>} */
const MARKERS = {
  s: [4, 45, 1.3],
  D: [4, 0, 1.3],
  d: [4, 0, 1.1],
  "^": [3, -90, 1.3],
  v: [3, 90, 1.3],
  "<": [3, 180, 1.3],
  ">": [3, 0, 1.3],
  p: [5, -90, 1.1],
  h: [6, 30, 1.1],
  H: [6, 0, 1.1],
  "*": [5, -90, 1.3, 0.4],
  "+": [4, 0, 1.1, 0],
  P: [4, 0, 1.3, 0.35],
  x: [4, 45, 1.3, 0],
  X: [4, 45, 1.3, 0.35],
  "|": [2, 90, 1],
  _: [2, 0, 1],
};

/** @param {string} colour As `rgba()`, since many editors of SVG know no eight hex digits. */
function css(colour) {
  const [r, g, b, alpha] = [1, 3, 5, 7].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return alpha === 255 ? colour.slice(0, 7) : `rgba(${r},${g},${b},${(alpha / 255).toFixed(3)})`;
}

/** @param {number} pixels */
const short = (pixels) => Math.round(pixels * 100) / 100;

/** @type {<T>(points: T[]) => T[][]} Each begins where the last one ends. */
export function pieces(points) {
  const count = Math.ceil((points.length - 1) / LONGEST_PATH);
  return Array.from({ length: count }, (_, n) =>
    points.slice(n * LONGEST_PATH, (n + 1) * LONGEST_PATH + 1),
  );
}

export class Brush {
  /** @param {CanvasRenderingContext2D} context @param {Letters} letters */
  constructor(context, letters) {
    this.context = context;
    this.letters = letters;
    /** Pixels for a printer's point, in which scripts give sizes. */
    this.point = letters.size / 11;
  }

  /** @param {Point[]} points */
  #trace(points) {
    const { context } = this;
    context.beginPath();
    points.forEach(([x, y], n) => context[n ? "lineTo" : "moveTo"](short(x), short(y)));
  }

  /** @param {string} fill @param {string} edge @param {number} width @param {Pen["dashes"]} dashes */
  #ink(fill, edge, width, dashes = "-") {
    const { context } = this;
    if (!fill.endsWith("00")) Object.assign(context, { fillStyle: css(fill) }).fill();
    if (edge.endsWith("00") || width <= 0) return;
    const lineWidth = short(width * this.point);
    context.setLineDash(DASHES[dashes].map((length) => short(length * lineWidth)));
    Object.assign(context, { strokeStyle: css(edge), lineWidth, lineJoin: "round" }).stroke();
  }

  /** @param {Point[]} points @param {Pen["dashes"]} dashes */
  line(points, colour = INK, width = 0.8, dashes = "-") {
    for (const piece of dashes ? pieces(points) : []) {
      this.#trace(piece);
      this.#ink("#00000000", colour, width, dashes);
    }
  }

  /** @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 */
  rule(x0, y0, x1, y1, colour = INK) {
    // prettier-ignore
    this.line([[x0, y0], [x1, y1]], colour);
  }

  /** @param {Point[]} points @param {Pick<Pen, "fill" | "edge" | "width">} pen */
  shape(points, { fill, edge, width }) {
    this.#trace(points);
    this.context.closePath();
    this.#ink(fill, edge, width);
  }

  /** @param {Point} corner @param {Point} opposite @param {Pick<Pen, "fill" | "edge" | "width">} pen */
  rectangle([x0, y0], [x1, y1], pen) {
    // prettier-ignore
    this.shape([[x0, y0], [x1, y0], [x1, y1], [x0, y1]], pen);
  }

  /** @param {Point} at @param {Pen} pen */
  marker([x, y], { marker, size, fill, edge }) {
    const radius = (this.point * Math.max(size, 0)) / (marker === "." ? 4 : 2);
    if (!Object.hasOwn(MARKERS, marker)) {
      this.context.beginPath();
      this.context.arc(short(x), short(y), marker === "," ? 0.6 : short(radius), 0, 2 * Math.PI);
      return this.#ink(fill, edge, marker === "," ? 0 : 1);
    }
    const [corners, degrees, outer, inner] = MARKERS[marker];
    const count = inner === undefined ? corners : 2 * corners;
    const points = Array.from({ length: count }, (_, n) => {
      const angle = (degrees / 180 + (2 * n) / count) * Math.PI;
      const reach = radius * outer * (n % 2 ? (inner ?? 1) : 1);
      return /** @type {Point} */ ([x + reach * Math.cos(angle), y + reach * Math.sin(angle)]);
    });
    const strokes = inner === 0 || corners === 2;
    this.shape(points, { fill, edge: strokes && edge.endsWith("00") ? fill : edge, width: 1 });
  }

  /**
   * The `anchor` is the point of the text that lies `at`, as shares from its bottom left. A text
   * that is longer than its `room` is made smaller, and then cut.
   * @param {string} text
   * @param {Point} at
   * @param {Point} anchor
   */
  text(text, [x, y], anchor, { scale = 1, degrees = 0, colour = INK, room = Infinity } = {}) {
    const [{ context, letters }, lines] = [this, linesIn(text)];
    if (!text) return;
    const fitting = room / Math.max(...lines.map(letters.widthOf));
    scale = Math.max(Math.min(scale, fitting), 0.7 * scale);
    const size = short(scale * letters.size);
    context.save();
    context.translate(short(x), short(y));
    context.rotate((degrees * Math.PI) / 180);
    const textAlign = ["left", "center", "right"][Math.round(2 * anchor[0])];
    Object.assign(context, {
      font: `${size}px ${letters.family}`,
      fillStyle: css(colour),
      textAlign,
    });
    lines.forEach((line, n) => {
      const signs = [...line];
      const fit = Math.floor((signs.length * (room + 0.1)) / (scale * letters.widthOf(line)));
      const shown = fit < signs.length ? `${signs.slice(0, Math.max(fit - 1, 1)).join("")}…` : line;
      context.fillText(shown, 0, short(LINE * size * (n + 0.76 - lines.length * (1 - anchor[1]))));
    });
    context.restore();
  }
}
