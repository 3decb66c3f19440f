/** A drawing from Python, as Chart.js takes it. No number is made here. */

import { phrase, rounded, say } from "../page/language.js";
import { DASHES } from "./strokes.js";

/** @import { Axis, Drawing, Series } from "../runtime/commands.js" */
/** @import { Look, Stroke } from "./strokes.js" */

const NEUTRAL = 3;
const POINTS = ["circle", "rect", "triangle", "rectRot", "crossRot"];
const INTERVAL = phrase("95% interval", "95% 置信区间");

const LOGARITHMIC = {
  type: "logarithmic",
  beginAtZero: false,
  /** @param {{ticks: {value: number}[]}} axis */
  afterBuildTicks(axis) {
    axis.ticks = axis.ticks.filter(({ value }) => /^1e/.test(value.toExponential()));
  },
};

/** @type {(drawing: Drawing, look: Look, strokes: Stroke[]) => any} */
export function configOf(drawing, look, strokes) {
  const { series, marks = [], sideways } = drawing;
  const font = { size: look.letters, family: getComputedStyle(document.body).fontFamily };
  const text = { font, color: look.ink };
  const [x, y] = [scaleOf(drawing, "x", look, text), scaleOf(drawing, "y", look, text)];
  /** @param {{text: string, datasetIndex: number}} item */
  const filter = ({ text, datasetIndex: at }) =>
    text !== "" && !series[at]?.hidden && !series[at]?.twin;
  /** @param {any} chart Squares give the legend no shape of their own, and dots no dashes. */
  const generateLabels = (chart) =>
    chart.constructor.defaults.plugins.legend.labels
      .generateLabels(chart)
      .map((/** @type {any} */ item) => {
        const { pointRadius, borderDash, borderWidth } = chart.data.datasets[item.datasetIndex];
        const curve = !pointRadius && borderWidth;
        const line = { pointStyle: "line", lineDash: borderDash, lineWidth: borderWidth };
        return { ...item, ...(curve ? line : { pointStyle: item.pointStyle ?? "rect" }) };
      });
  const key = {
    usePointStyle: true,
    ...(series.every(({ style }) => style === "line" || style === "thin") && {
      pointStyleWidth: 24,
    }),
    boxHeight: look.letters * 0.6,
    padding: 12,
    filter,
    generateLabels,
    ...text,
  };
  const datasets = series.map((one, index) => datasetOf(drawing, one, index, strokes[index]));
  const twin = series.find((one) => one.twin)?.twin;
  if (twin) {
    const dashed = { borderColor: look.ink, borderWidth: 1, borderDash: DASHES[1] };
    datasets.push({ label: say(twin), data: [], pointStyle: "line", ...dashed });
  }
  if (series.some(({ low }) => low?.some((end) => end !== null)))
    datasets.push(intervalsOf(drawing, look));
  return {
    type: "line",
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      locale: "en",
      indexAxis: sideways ? "y" : "x",
      interaction: { mode: "nearest", intersect: false },
      scales: sideways ? { x: y, y: x } : { x, y },
      plugins: {
        legend: { labels: key },
        marks: { marks: marks.map(({ x, label }) => ({ x, label: say(label) })), ...text },
      },
    },
    plugins: [{ id: "marks", afterDraw: paintMarks }],
  };
}

/** @type {(drawing: Drawing, name: "x" | "y", look: Look, text: object) => object} */
function scaleOf(drawing, name, look, text) {
  const { title, categories, least, most, logarithmic, whole, backwards } = drawing[name];
  const upright = (name === "y") !== Boolean(drawing.sideways);
  const ticks = {
    ...{ maxRotation: 0, maxTicksLimit: categories ? 12 : 7, ...text },
    ...(whole && { precision: 0 }),
    ...(drawing.to_scale && { includeBounds: false }),
    ...(logarithmic && { callback: rounded }),
    ...(categories && upright && { autoSkip: false, maxTicksLimit: undefined }),
  };
  return {
    type: "linear",
    title: { display: true, text: say(title), ...text },
    grid: { color: look.ruled, offset: false },
    ...{ min: least, max: most, reverse: backwards, stacked: drawing.stacked, ticks },
    ...{ offset: false, beginAtZero: name === "y" && least === undefined },
    ...(logarithmic && LOGARITHMIC),
    ...(categories && { type: "category", labels: categories.map(say), offset: true }),
  };
}

/** @type {(drawing: Drawing, x: number, y: number | null) => object} */
function pointOf(drawing, x, y) {
  /** @type {(axis: Axis, at: number | null) => unknown} */
  const on = ({ categories }, at) => (categories && at !== null ? say(categories[at]) : at);
  const [across, up] = [on(drawing.x, x), on(drawing.y, y)];
  return drawing.sideways ? { x: up, y: across } : { x: across, y: up };
}

/** @param {Axis} axis How many squares fit along it. */
const stepsOn = ({ categories, least = 0, most = 1 }) => categories?.length ?? most - least;

/** @type {Record<Series["style"], (drawing: Drawing) => object>} */
const STYLES = {
  line: () => ({}),
  thin: () => ({ borderWidth: 1, pointStyle: "line" }),
  joined_dots: () => ({ pointRadius: 3 }),
  dots: ({ to_scale: small, y }) => ({
    ...{ showLine: false, borderDash: [], order: -1 },
    ...(small
      ? { pointRadius: Math.min(5, 100 / stepsOn(y)), pointStyle: "circle" }
      : { pointRadius: 4 }),
  }),
  flags: () => ({
    ...{ showLine: false, borderDash: [], borderWidth: 1, backgroundColor: "transparent" },
    ...{ pointStyle: "circle", pointRadius: 8 },
  }),
  bars: ({ x }) => ({
    ...{ type: "bar", borderWidth: 0, pointStyle: "rect" },
    ...(x.categories
      ? { maxBarThickness: 64 }
      : { barThickness: "flex", barPercentage: 0.96, categoryPercentage: 1 }),
  }),
  squares: ({ x, y }) => ({
    ...{ type: "matrix", borderWidth: 0, pointStyle: "rect" },
    width: (/** @type {any} */ { chart }) => (chart.chartArea?.width ?? 0) / stepsOn(x),
    height: (/** @type {any} */ { chart }) => (chart.chartArea?.height ?? 0) / stepsOn(y),
  }),
};

/** @type {(drawing: Drawing, series: Series, index: number, stroke: Stroke) => object} */
function datasetOf(drawing, series, index, { colour, dashes }) {
  const { hidden, reference, style } = series;
  return {
    type: "line",
    label: say(series.label),
    data: series.x.map((x, at) => pointOf(drawing, x, series.y[at])),
    ...{ borderColor: colour, backgroundColor: colour, borderWidth: 2, pointRadius: 0 },
    borderDash: dashes,
    hidden,
    pointStyle: POINTS[index % POINTS.length],
    ...(reference && { order: -1, pointStyle: style === "dots" ? "rectRot" : "line" }),
    ...STYLES[style](drawing),
  };
}

/** @type {(drawing: Drawing, look: Look) => object} A short line for each, with a gap between. */
function intervalsOf(drawing, { colours }) {
  const data = drawing.series.flatMap(({ x, low = [], high = [] }) =>
    low.flatMap((end, at) =>
      end === null ? [] : [end, high[at], null].map((y) => pointOf(drawing, x[at], y)),
    ),
  );
  return {
    ...{ type: "line", label: say(INTERVAL), data, order: -1 },
    ...{ borderColor: colours[NEUTRAL], borderWidth: 1 },
    ...{ pointStyle: "line", pointRadius: 4, pointRotation: drawing.sideways ? 90 : 0 },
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
