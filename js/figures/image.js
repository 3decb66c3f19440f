/** A drawing as a white image: its title, its chart or a picture of the board, and its caption. */

import { el } from "../page/dom.js";
import { joined, phrase, say } from "../page/language.js";
import { loadLibrary } from "../runtime/assets.js";
import { configOf } from "./painter.js";
import { ON_WHITE, strokesOf } from "./strokes.js";

/** @import { Axis, Drawing, PlotDrawing } from "../runtime/commands.js" */
/** @import { Words } from "../page/language.js" */
/** @typedef {typeof import("../libraries/chart.js")} Library */
/** @typedef {{title: Words, lines: string[], top: number, bottom: number}} Sheet With its margins. */

const [WIDTH, CHART_HEIGHT, MARGIN, LINE] = [800, 396, 16, 19];
const TITLE_HEIGHT = 44;
const SHARPNESS = 2;
/** About what the axes and the legend take of a chart, across or down. */
const FURNITURE = 120;

/** @param {Drawing} drawing */
export const captionOf = ({ notes = [], caption }) =>
  joined(...notes.flatMap((note) => [note, phrase(" ", "")]), caption);

/** @param {number} size */
export const fontOf = (size) => `${size}px ${getComputedStyle(document.body).fontFamily}`;

/** @param {Words} caption Broken into lines that fit, between words or between Chinese characters. */
function linesOf(caption) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (el("canvas").getContext("2d"));
  ruler.font = fontOf(13);
  const lines = [""];
  for (const word of say(caption).match(/[!-~]{1,40} *|[^][，。；：、）]? */gu) ?? []) {
    if (ruler.measureText(lines.at(-1) + word).width > WIDTH - 2 * MARGIN) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines;
}

/** @type {(context: CanvasRenderingContext2D, sheet: Pick<Sheet, "title" | "lines">, height: number) => void} */
function paintSheet(context, { title, lines }, height) {
  context.save();
  context.fillStyle = "#ffffff";
  context.fillRect(0, 0, WIDTH, height);
  Object.assign(context, { fillStyle: "#000000", font: fontOf(18), textAlign: "left" });
  context.fillText(say(title), MARGIN, MARGIN + 14, WIDTH - 2 * MARGIN);
  Object.assign(context, { fillStyle: ON_WHITE.ink, font: fontOf(13) });
  const top = height - MARGIN - LINE * (lines.length - 1);
  lines.forEach((line, index) => context.fillText(line, MARGIN, top + LINE * index));
  context.restore();
}

/** @type {(canvas: HTMLCanvasElement) => Promise<Blob>} */
const blobOf = (canvas) => new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));

/** @param {Axis} axis */
const lengthOf = ({ least = 0, most = 1 }) => most - least;

/** @type {(drawing: Drawing, area: {width: number, height: number}) => Drawing} With longer axes. */
function toScale(drawing, { width, height }) {
  const step = Math.min(width / lengthOf(drawing.x), height / lengthOf(drawing.y));
  /** @type {(axis: Axis, pixels: number) => Axis} */
  const filling = (axis, pixels) => {
    const least = (axis.least ?? 0) - (pixels / step - lengthOf(axis)) / 2;
    return { ...axis, least, most: least + pixels / step };
  };
  return { ...drawing, x: filling(drawing.x, width), y: filling(drawing.y, height) };
}

/** @param {Drawing} drawing */
function heightOf({ to_scale: square, x, y }) {
  const down = ((WIDTH - FURNITURE) * lengthOf(y)) / lengthOf(x);
  return square ? Math.round(FURNITURE + Math.min(Math.max(down, FURNITURE), 480)) : CHART_HEIGHT;
}

/** @type {(drawing: Drawing, sheet: Sheet, format: "png" | "svg") => Promise<Blob>} */
async function chartImage(drawing, sheet, format) {
  /** @type {Library} */
  const library = await loadLibrary("chart");
  const { BasicPlatform, Chart, SvgContext } = library;
  const strokes = strokesOf(library, drawing, ON_WHITE);
  const { top, bottom } = sheet;
  const size = { width: WIDTH, height: top + heightOf(drawing) + bottom };
  /** @param {{ctx: CanvasRenderingContext2D}} chart */
  const beforeDraw = ({ ctx }) => paintSheet(ctx, sheet, size.height);
  /** @type {(shown: Drawing, canvas: any) => InstanceType<typeof Chart>} */
  const paint = (shown, canvas) => {
    const config = { ...configOf(shown, ON_WHITE, strokes), platform: BasicPlatform };
    Object.assign(config.options, {
      responsive: false,
      layout: { padding: { left: MARGIN, right: 2 * MARGIN, top, bottom } },
      devicePixelRatio: format === "png" ? SHARPNESS : 1,
    });
    config.plugins.push({ id: "sheet", beforeDraw });
    // With `segment`, Chart.js draws a line without a Path2D, which an SVG context cannot read.
    for (const dataset of format === "svg" ? config.data.datasets : []) dataset.segment = {};
    return new Chart(canvas, config);
  };
  // Only a chart that is laid out knows its room, and longer axes change their labels' widths.
  let shown = drawing;
  for (let tries = drawing.to_scale ? 2 : 0; tries; tries--) {
    const series = shown.series.map((one) => ({ ...one, x: [], y: [] }));
    const empty = paint({ ...shown, series }, el("canvas", size));
    shown = toScale(drawing, empty.chartArea);
    empty.destroy();
  }
  const svg = format === "svg" && new SvgContext(size);
  // On that platform Chart.js asks no more of a canvas than its size and its context.
  const canvas = svg ? (svg.canvas = { ...size, getContext: () => svg }) : el("canvas", size);
  const chart = paint(shown, canvas);
  try {
    if (svg) return new Blob([svg.getSerializedSvg()], { type: "image/svg+xml" });
    return await blobOf(/** @type {HTMLCanvasElement} */ (canvas));
  } finally {
    chart.destroy();
  }
}

/** @type {(picture: HTMLCanvasElement, sheet: Sheet) => Promise<Blob>} */
function pictureImage(picture, sheet) {
  const scale = Math.min((WIDTH - 2 * MARGIN) / picture.width, WIDTH / picture.height);
  const [across, down] = [scale * picture.width, scale * picture.height];
  const height = Math.ceil(sheet.top + down + sheet.bottom + MARGIN / 2);
  const canvas = el("canvas", { width: SHARPNESS * WIDTH, height: SHARPNESS * height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(SHARPNESS, SHARPNESS);
  paintSheet(context, sheet, height);
  context.drawImage(picture, (WIDTH - across) / 2, sheet.top, across, down);
  return blobOf(canvas);
}

/** @type {(library: Library, drawing: PlotDrawing, width: number, lines: string[]) => {width: number, height: number, paint: (context: any) => void}} */
function plotSheet({ plotPainter }, drawing, width, lines) {
  const margin = width < WIDTH ? MARGIN / 4 : MARGIN;
  const plot = plotPainter(drawing, width - 2 * margin, getComputedStyle(document.body).fontFamily);
  const height = plot.height + 2 * margin + LINE * lines.length;
  /** @param {CanvasRenderingContext2D} context */
  const paint = (context) => {
    paintSheet(context, { title: "", lines }, height);
    context.translate(margin, margin);
    plot.paint(context);
  };
  return { width, height, paint };
}

/** @type {(library: Library, drawing: PlotDrawing, width: number, lines?: string[]) => HTMLCanvasElement} */
export function plotCanvas(library, drawing, width, lines = []) {
  const { height, paint } = plotSheet(library, drawing, width, lines);
  const canvas = el("canvas", { width: SHARPNESS * width, height: SHARPNESS * height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(SHARPNESS, SHARPNESS);
  paint(context);
  return canvas;
}

/** @type {(drawing: PlotDrawing, format: "png" | "svg", lines?: string[]) => Promise<Blob>} It has its own titles. */
export async function plotImage(drawing, format, lines = []) {
  /** @type {Library} */
  const library = await loadLibrary("chart");
  if (format === "png") return blobOf(plotCanvas(library, drawing, WIDTH, lines));
  const { width, height, paint } = plotSheet(library, drawing, WIDTH, lines);
  const svg = new library.SvgContext({ width, height });
  paint(svg);
  return new Blob([svg.getSerializedSvg()], { type: "image/svg+xml" });
}

/** @param {Drawing} drawing @returns {drawing is PlotDrawing} */
const isPlot = (drawing) => "panels" in drawing;

/** @type {(drawing: Drawing, format: "png" | "svg", picture?: HTMLCanvasElement) => Promise<Blob>} */
export function imageOf(drawing, format, picture) {
  const lines = linesOf(captionOf(drawing));
  if (isPlot(drawing)) return plotImage(drawing, format, lines);
  const bottom = LINE * lines.length + MARGIN;
  const sheet = { title: drawing.title, lines, top: TITLE_HEIGHT, bottom };
  return picture ? pictureImage(picture, sheet) : chartImage(drawing, sheet, format);
}

/** @type {(drawing: Drawing, picture?: HTMLCanvasElement) => Promise<Blob>} A report has the words as text. */
export function bareImage(drawing, picture) {
  if (isPlot(drawing)) return plotImage(drawing, "png");
  const sheet = { title: "", lines: [], top: MARGIN / 2, bottom: MARGIN / 2 };
  return picture ? pictureImage(picture, sheet) : chartImage(drawing, sheet, "png");
}
