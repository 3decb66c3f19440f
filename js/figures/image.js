/** A figure as a white image for a report: its title, its chart or picture, and its caption. */

import { configOf as configOfPlot } from "../page/chart.js";
import { el } from "../page/dom.js";
import { say } from "../page/language.js";
import { loadLibrary } from "../runtime/assets.js";
import { ON_WHITE, configOf } from "./painter.js";

/** @typedef {import("../page/chart.js").Plot | import("../runtime/commands.js").Drawing} Plot */
/** @import { Words } from "../page/language.js" */

const [WIDTH, CHART_HEIGHT, MARGIN, LINE] = [800, 440, 16, 19];
const TITLE_HEIGHT = 44;
const SHARPNESS = 2;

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

/** @type {(context: CanvasRenderingContext2D, title: Words, lines: string[], height: number) => void} */
function paintSheet(context, title, lines, height) {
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

/** @type {(plot: Plot, title: Words, lines: string[], height: number) => any} */
function sheetConfig(plot, title, lines, height) {
  const config = "caption" in plot ? configOf(plot, ON_WHITE) : configOfPlot(plot, ON_WHITE);
  const padding = {
    left: MARGIN,
    right: 2 * MARGIN,
    top: TITLE_HEIGHT,
    bottom: height - CHART_HEIGHT,
  };
  Object.assign(config.options, { responsive: false, layout: { padding } });
  /** @param {{ctx: CanvasRenderingContext2D}} chart */
  const beforeDraw = ({ ctx }) => paintSheet(ctx, title, lines, height);
  config.plugins.push({ id: "sheet", beforeDraw });
  return config;
}

/** @type {(canvas: HTMLCanvasElement) => Promise<Blob>} */
const blobOf = (canvas) => new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));

/** @type {(plot: Plot, title: Words, caption: Words, format: "png" | "svg") => Promise<Blob>} */
export async function chartImage(plot, title, caption, format) {
  /** @type {typeof import("../libraries/chart.js")} */
  const { BasicPlatform, Chart, SvgContext } = await loadLibrary("chart");
  const lines = linesOf(caption);
  const size = { width: WIDTH, height: CHART_HEIGHT + LINE * lines.length + MARGIN };
  const config = { ...sheetConfig(plot, title, lines, size.height), platform: BasicPlatform };
  config.options.devicePixelRatio = format === "png" ? SHARPNESS : 1;
  // With `segment`, Chart.js draws a line without a Path2D, which an SVG context cannot read.
  for (const dataset of format === "svg" ? config.data.datasets : []) dataset.segment = {};
  const svg = format === "svg" && new SvgContext(size);
  // On that platform Chart.js asks no more of a canvas than its size and its context.
  const canvas = svg ? (svg.canvas = { ...size, getContext: () => svg }) : el("canvas", size);
  const chart = new Chart(/** @type {HTMLCanvasElement} */ (canvas), config);
  try {
    if (svg) return new Blob([svg.getSerializedSvg()], { type: "image/svg+xml" });
    return await blobOf(/** @type {HTMLCanvasElement} */ (canvas));
  } finally {
    chart.destroy();
  }
}

/** @type {(picture: HTMLCanvasElement, title: Words, caption: Words) => Promise<Blob>} */
export function pictureImage(picture, title, caption) {
  const lines = linesOf(caption);
  const scale = Math.min((WIDTH - 2 * MARGIN) / picture.width, WIDTH / picture.height);
  const [across, down] = [scale * picture.width, scale * picture.height];
  const height = Math.ceil(TITLE_HEIGHT + down + LINE * lines.length + 1.5 * MARGIN);
  const canvas = el("canvas", { width: SHARPNESS * WIDTH, height: SHARPNESS * height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(SHARPNESS, SHARPNESS);
  paintSheet(context, title, lines, height);
  context.drawImage(picture, (WIDTH - across) / 2, TITLE_HEIGHT, across, down);
  return blobOf(canvas);
}
