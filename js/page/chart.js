/** Charts in the page's look, drawn by Chart.js, which is loaded when the first one is needed. */

import { light, presenting } from "./appearance.js";
import { el } from "./dom.js";
import { language, say } from "./language.js";
import { libraryFor } from "./libraries.js";

/** @import { Words } from "./language.js" */
/** @typedef {typeof import("../libraries/chart.js")} Library */

/**
 * @typedef {object} Plot
 * @property {Words} x The title of the x axis.
 * @property {Words} y
 * @property {Series[]} series
 * @property {Record<string, any>} [xScale] Chart.js scale options, such as `{type: "logarithmic"}`.
 * @property {Record<string, any>} [yScale]
 * @property {Record<string, any>} [options] Further Chart.js options.
 * @property {{x: number, label: Words}[]} [marks] Upright lines, as for events.
 */
/**
 * A Chart.js dataset. Its `colour` is a CSS colour or one of the look's, by number.
 * @typedef {{label: Words, data: any[], colour?: string | number} & Record<string, any>} Series
 */
/** @typedef {{ink: string, ruled: string, colours: string[], letters: number}} Look */

export const ON_DARK = {
  ink: "#b4b4be",
  ruled: "#2c2c33",
  colours: ["#ff5a52", "#5cb8ff", "#ffd166", "#e8e8ec", "#6fdc8c", "#c792ff", "#ff9a3c"],
  letters: 13,
};
export const ON_WHITE = {
  ink: "#33333c",
  ruled: "#e2e2e8",
  colours: ["#cf1d1d", "#0a63b8", "#a66a00", "#33333c", "#17803d", "#7b3fc4", "#d1560a"],
  letters: 13,
};
/** Series differ in dashes and point shapes as well as in colour. */
const DASHES = [[], [6, 3], [2, 3], [9, 3, 2, 3]];
const POINTS = ["circle", "rect", "triangle", "rectRot", "crossRot"];
/** A state may be black or white, and its curve must still be seen. */
const UNSEEN = /^(black|white|#000|#000000|#fff|#ffffff)$/i;

export class LiveChart {
  /** @type {InstanceType<Library["Chart"]> | undefined} */
  #chart;
  /** @type {Plot | undefined} */
  plot;
  /** @type {Promise<Library> | undefined} */
  #library;
  #canvas;

  /** @param {Words} description What the chart shows, for those who cannot see it. */
  constructor(description) {
    this.#canvas = el("canvas", { role: "img", "aria-label": description, hidden: true });
    this.element = el("div", { class: "chart" }, this.#canvas);
    for (const signal of [language, light, presenting]) {
      signal.subscribe(() => this.plot && this.draw(this.plot));
    }
  }

  /** @param {Plot} plot */
  async draw(plot) {
    this.plot = plot;
    this.#library ??= /** @type {Promise<Library>} */ (libraryFor(this.element, "chart"));
    const { Chart } = await this.#library;
    this.#canvas.hidden = false;
    const look = {
      ...(light.value ? ON_WHITE : ON_DARK),
      ...(presenting.value && { letters: 20 }),
    };
    const config = configOf(this.plot, look);
    const chart = (this.#chart ??= new Chart(this.#canvas, config));
    // A curve that the user has switched off in the legend stays off.
    const off = chart.data.datasets.filter((_, index) => !chart.isDatasetVisible(index));
    for (const one of config.data.datasets)
      one.hidden = off.some(({ label }) => label === one.label);
    chart.data.datasets = config.data.datasets;
    chart.options = config.options;
    chart.update();
  }
}

/**
 * What Chart.js takes.
 * @param {Plot} plot
 * @param {Look} look
 * @returns {any}
 */
export function configOf({ x, y, series, xScale, yScale, options, marks = [] }, look) {
  const font = { size: look.letters, family: getComputedStyle(document.body).fontFamily };
  const text = { font, color: look.ink };
  /** @type {(title: Words, scale: Record<string, any> | undefined) => object} */
  const axis = (title, scale) => ({
    type: "linear",
    title: { display: true, text: say(title), ...text },
    grid: { color: look.ruled },
    ...scale,
    ticks: { maxRotation: 0, maxTicksLimit: 7, ...text, ...scale?.ticks },
  });
  /** @param {{text: string}} item */
  const filter = (item) => item.text !== "";
  const labels = {
    usePointStyle: true,
    boxHeight: look.letters * 0.6,
    padding: 12,
    filter,
    ...text,
  };
  return {
    type: "line",
    data: { datasets: series.map((one, index) => dataset(one, index, look)) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      locale: "en",
      interaction: { mode: "nearest", intersect: false },
      scales: { x: axis(x, xScale), y: axis(y, { beginAtZero: true, ...yScale }) },
      plugins: {
        legend: { labels },
        marks: { marks: marks.map(({ x, label }) => ({ x, label: say(label) })), ...text },
      },
      ...options,
    },
    plugins: [{ id: "marks", afterDraw: paintMarks }],
  };
}

/** @type {(series: Series, index: number, look: Look) => object} */
function dataset({ colour: given, ...series }, index, { colours }) {
  const number = typeof given === "string" ? 3 : (given ?? index);
  const own = typeof given === "string" && !UNSEEN.test(given);
  const colour = own ? given : colours[number % colours.length];
  return {
    type: "line",
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 2,
    borderDash: DASHES[index % DASHES.length],
    pointRadius: 0,
    pointStyle: POINTS[index % POINTS.length],
    ...series,
    label: say(series.label),
  };
}

/** @type {(chart: any, args: unknown, options: any) => void} */
function paintMarks({ ctx, chartArea: area, scales }, _, { marks, font, color }) {
  ctx.save();
  Object.assign(ctx, { strokeStyle: color, fillStyle: color, lineWidth: 1 });
  ctx.font = `${font.size}px ${font.family}`;
  ctx.setLineDash([3, 3]);
  for (const [index, { x, label }] of [...marks].entries()) {
    const across = scales.x.getPixelForValue(x);
    if (across < area.left - 1 || across > area.right + 1) continue;
    ctx.beginPath();
    ctx.moveTo(across, area.top);
    ctx.lineTo(across, area.bottom);
    ctx.stroke();
    const late = across > (area.left + area.right) / 2;
    ctx.textAlign = late ? "right" : "left";
    ctx.fillText(label, across + (late ? -4 : 4), area.top + font.size * (1 + 1.2 * (index % 4)));
  }
  ctx.restore();
}
