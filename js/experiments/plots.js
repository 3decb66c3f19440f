/** The series that experiments' charts are made of. Each differs in shape as well as in colour. */

import { grouped, joined, phrase, rounded } from "../page/language.js";
import { FATES, titleOf } from "./words.js";

/** @import { Histogram } from "../runtime/commands.js" */
/** @import { Plot, Series } from "../page/chart.js" */
/** @import { Phrase, Words } from "../page/language.js" */
/** @import { Estimate } from "./words.js" */

/** @typedef {{value: any, by: any, trials: number, unsettled: number, fates: Record<string, number>} & Record<string, any>} Point With an Estimate for each measure. */
/** @typedef {{varied: string, by: string | null, limit: number, endless: boolean, points: Point[], titles?: Record<string, Phrase>}} Means */

export const OURS = { colour: 0, borderDash: [], pointStyle: "circle", pointRadius: 3 };
export const PUBLISHED = { colour: 1, borderDash: [6, 3], pointStyle: "line", order: -1 };
export const OTHER = { colour: 2, borderDash: [2, 3], pointStyle: "line", order: -1 };
const BAR = { type: "bar", borderWidth: 0, pointStyle: "rect" };
const HEAT = ["#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"];

/** @type {(values: unknown[]) => Record<string, any>} An axis with a place for each value. */
const categories = (values) => ({
  type: "category",
  labels: [...new Set(values.map(String))],
  offset: true,
});

/** @type {(summary: Means, measure: string) => Phrase} */
function measureTitle({ titles }, measure) {
  const timed = measure === "lifespan" || measure === "recovery";
  return joined(titleOf(measure, titles), timed ? phrase(" (generations)", "（代）") : "");
}

/** @type {(point: Point) => string} */
export const nameOfPoint = ({ value, by }) => (by === null ? `${value}` : `${value}, ${by}`);

/**
 * Squares on two axes of categories or of whole numbers.
 * @type {(label: Words, colour: string, data: object[], columns: number, rows: number) => Series}
 */
export const squares = (label, colour, data, columns, rows) => ({
  ...{ label, colour, data, type: "matrix", borderWidth: 0, pointStyle: "rect" },
  width: (/** @type {any} */ { chart }) => (chart.chartArea?.width ?? 0) / columns,
  height: (/** @type {any} */ { chart }) => (chart.chartArea?.height ?? 0) / rows,
});

/**
 * Error bars: a short line for each estimate, with a gap before the next.
 * @template {Estimate} T
 * @param {T[]} estimates
 * @param {(estimate: T, end: number | null) => object} place The point for one end of its bar.
 * @returns {Series}
 */
export function intervals(estimates, place) {
  const data = estimates.flatMap((estimate) => {
    const { mean, margin } = estimate;
    const ends =
      margin === null
        ? []
        : [mean < 0 ? mean - margin : Math.max(0, mean - margin), mean + margin, null];
    return ends.map((end) => place(estimate, end));
  });
  const style = {
    colour: 3,
    borderDash: [],
    borderWidth: 1,
    pointStyle: "line",
    pointRadius: 4,
  };
  return { label: phrase("95% interval", "95% 置信区间"), data, ...style, order: -1 };
}

/**
 * A measure's means against the varied setting: a curve for each value of any second factor.
 * @param {Means} summary
 * @param {string} measure
 * @param {Words} [label]
 * @returns {Plot}
 */
export function plotOfMeans(summary, measure, label = phrase("Mean", "平均值")) {
  const { varied, by, points, endless, titles } = summary;
  const means = points.flatMap((point) => (point[measure] ? { ...point[measure], point } : []));
  /** @param {(typeof means)[number]} mean */
  const place = ({ point, mean }) => ({ x: point.value, y: mean });
  const named = typeof points[0]?.value === "string";
  const curves = [...new Set(points.map((point) => point.by))].map((value) => ({
    label: by ? joined(titleOf(by, titles), ` ${value}`) : label,
    data: means.filter(({ point }) => point.by === value).map(place),
    ...{ pointRadius: named ? 5 : 3, showLine: !named },
  }));
  // Where no trial ever settles, as under most models, there is nothing to single out.
  const some = !endless && points.some(({ unsettled, trials }) => unsettled < trials);
  const doubtful = some ? means.filter(({ point }) => point.unsettled).map(place) : [];
  const unsettled = {
    label: phrase("Some unsettled", "含未稳定的试验"),
    data: doubtful,
    ...{ ...OTHER, showLine: false, pointStyle: "triangle", pointRadius: 6 },
  };
  return {
    x: titleOf(varied, titles),
    y: measureTitle(summary, measure),
    xScale: named ? categories(points.map(({ value }) => value)) : {},
    series: [
      ...curves,
      intervals(means, ({ point }, y) => ({ x: point.value, y })),
      ...(doubtful.length ? [unsettled] : []),
    ],
  };
}

/** @type {(summary: Means, measure: string) => Plot} The means of two factors, in six steps of colour. */
export function heatMap({ varied, by, points: all, titles }, measure) {
  const points = all.filter((point) => point[measure]);
  const means = points.map((point) => point[measure].mean);
  const [least, most] = [Math.min(...means), Math.max(...means)];
  const step = (most - least) / HEAT.length;
  const [xScale, yScale] = [
    categories(points.map(({ value }) => value)),
    categories(points.map((point) => point.by).reverse()),
  ];
  const series = HEAT.slice(0, step ? undefined : 1).map((colour, index) => {
    const within = points.filter(
      (_, at) => Math.min(Math.floor((means[at] - least) / step) || 0, HEAT.length - 1) === index,
    );
    const label = `${rounded(least + index * step)} – ${rounded(least + (index + 1) * step)}`;
    const data = within.map((point) => ({ x: `${point.value}`, y: `${point.by}` }));
    return squares(label, colour, data, xScale.labels.length, yScale.labels.length);
  });
  return { x: titleOf(varied, titles), y: titleOf(by ?? "", titles), xScale, yScale, series };
}

/** @type {(summary: Means) => Plot} */
export function plotOfFates({ varied, by, points, titles }) {
  const fates = Object.keys(FATES).filter((fate) => points.some((point) => point.fates[fate]));
  return {
    x: by ? joined(titleOf(varied, titles), ", ", titleOf(by, titles)) : titleOf(varied, titles),
    y: phrase("Share of trials (%)", "占试验的比例（%）"),
    xScale: { ...categories(points.map(nameOfPoint)), stacked: true, ticks: { maxTicksLimit: 12 } },
    yScale: { stacked: true, max: 100 },
    series: fates.map((fate) => ({
      label: FATES[fate],
      data: points.map((point) => ({
        x: nameOfPoint(point),
        y: (100 * (point.fates[fate] ?? 0)) / point.trials,
      })),
      ...BAR,
    })),
  };
}

/** @type {(summary: Means, measure: string, histogram: Histogram, label: Words) => Plot} */
export function plotOfHistogram(summary, measure, { edges, counts }, label) {
  const data = counts.map((y, index) => ({ x: (edges[index] + edges[index + 1]) / 2, y }));
  return {
    x: measureTitle(summary, measure),
    y: phrase("Trials", "试验次数"),
    xScale: {
      min: edges[0],
      max: edges.at(-1),
      offset: false,
      grid: { offset: false, display: false },
    },
    yScale: { ticks: { precision: 0 } },
    series: [{ label, data, ...BAR, barPercentage: 0.96, categoryPercentage: 1 }],
  };
}

export const ALL_SETTLED = phrase("Every trial settled.", "所有试验都已稳定。");

/**
 * What to know about the trials that did not settle.
 * @param {Means} summary
 */
export function unsettledNote({ points, limit, endless }) {
  const [when, count] = [grouped(limit), points.reduce((sum, point) => sum + point.unsettled, 0)];
  if (endless) {
    return phrase(
      `The disturbance never stops, so each trial is measured after ${when} generations of it.`,
      `扰动永不停止，因此每次试验都在扰动 ${when} 代后测量。`,
    );
  }
  if (!count) return ALL_SETTLED;
  if (points.every(({ unsettled, trials }) => unsettled === trials)) {
    return phrase(
      `No trial settled, so each is measured after ${when} generations.`,
      `没有试验稳定下来，因此都在 ${when} 代后测量。`,
    );
  }
  return phrase(
    `Unsettled after ${when} generations: ${grouped(count)} of the trials. They count as they stood then, so their true lifespans are longer.`,
    `有 ${grouped(count)} 次试验在 ${when} 代后仍未稳定。它们按当时的状态计入，真实寿命更长。`,
  );
}
