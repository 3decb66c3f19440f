/** The ways to look at an experiment of one's own: means, a heat map, fates, or a histogram. */

import { button, select, switches } from "../page/controls.js";
import { el } from "../page/dom.js";
import { joined, phrase } from "../page/language.js";
import { Signal } from "../page/signal.js";
import { keepRecords, record } from "../page/storage.js";
import { ask } from "../session/session.js";
import { heatMap, plotOfFates, plotOfHistogram, plotOfMeans } from "./plots.js";
import { titleOf } from "./words.js";

/** @import { Plot, Series } from "../page/chart.js" */
/** @import { Phrase } from "../page/language.js" */
/** @import { Job } from "./job.js" */
/** @import { Means } from "./plots.js" */
/** @typedef {{varied: string, measure: string, series: Series, caption: Phrase}} Kept */

const KEPT = "results:kept-curves";
const MOST_KEPT = 6;
/** Enough for any histogram, and few enough to send at each redrawing. */
const MOST_BINNED = 20_000;

/** Curves of earlier experiments, which are drawn on any chart with the same axes. */
const kept = new Signal(/** @type {Kept[]} */ ([]));
record(KEPT).then(
  (stored) => (kept.value = stored?.curves ?? []),
  () => {},
);

/** @param {Kept[]} curves */
function keep(curves) {
  kept.value = curves.slice(-MOST_KEPT);
  return keepRecords(KEPT, { [KEPT]: { version: 1, curves: kept.value } });
}

/**
 * @param {Job} job
 * @param {(summary: any) => string[]} measures
 * @param {() => Promise<Phrase>} caption
 * @param {() => void} redraw
 */
export function views(job, measures, caption, redraw) {
  const { points, recipe } = job.plan;
  const view = new Signal("means");
  const label = (/** @type {string} */ name) => titleOf(name, job.titles);
  const measure = select("measure", [], {
    "aria-label": phrase("What is measured", "测量什么"),
    onchange: redraw,
  });
  /** @param {unknown} summary A model may return a new number in any trial. */
  const offer = (summary) => {
    const known = [...measure.options].map(({ value }) => value);
    const more = measures(summary).filter((name) => !known.includes(name));
    measure.append(...more.map((value) => el("option", { value }, label(value))));
  };
  const point = select(
    "point",
    points.map((values, index) => [`${index}`, values.join(", ")]),
    { "aria-label": phrase("At which value", "取哪个值"), onchange: redraw },
  );
  /** @type {[string, Phrase][]} */
  const choices = [
    ["means", phrase("Means", "平均值")],
    ["heat", phrase("Heat map", "热图")],
    ["fates", phrase("Fates", "结局")],
    ["histogram", phrase("Histogram", "直方图")],
  ];
  const offered = choices.filter(([name]) => name !== "heat" || points[0]?.length > 1);
  const alike = () =>
    kept.value.filter(
      (one) => one.varied === job.summary.value?.varied && one.measure === measure.value,
    );
  const keepCurve = async () => {
    /** @type {Means} */
    const summary = { ...job.summary.value, titles: job.titles };
    const curves = plotOfMeans(summary, measure.value).series.filter(
      (one) => "showLine" in one && !one.order,
    );
    const about = { varied: summary.varied, measure: measure.value, caption: await caption() };
    await keep([...kept.value, ...curves.map((series) => ({ ...about, series }))]);
  };
  const keeper = button(phrase("Keep this curve", "保留这条曲线"), keepCurve);
  const dropper = button(phrase("Drop the kept curves", "清除保留的曲线"), () => keep([]), {
    class: "link",
  });
  /** @param {number} index */
  const keptName = (index) => phrase(`Kept ${index + 1}`, `保留 ${index + 1}`);

  /** @type {(summary: Means) => Promise<Plot>} */
  const plot = async (summary) => {
    [measure.hidden, point.hidden] = [view.value === "fates", view.value !== "histogram"];
    [keeper.hidden, dropper.hidden] = [view.value !== "means", !kept.value.length];
    if (view.value === "fates") return plotOfFates(summary);
    if (view.value === "heat") return heatMap(summary, measure.value);
    if (view.value === "histogram") {
      const values = points[Number(point.value)];
      const rows = job.results
        .flatMap((some) => some ?? [])
        .filter((row) => values.every((value, at) => row[at] === value));
      const bins = await ask("experiments.histogram", {
        recipe,
        rows: rows.slice(0, MOST_BINNED),
        measure: measure.value,
        curves: job.curves,
      });
      return plotOfHistogram(
        summary,
        measure.value,
        bins,
        joined(label(summary.varied), ` ${values.join(", ")}`),
      );
    }
    const means = plotOfMeans(summary, measure.value);
    const earlier = alike().map(({ series }, index) => ({
      ...series,
      label: joined(keptName(index), ": ", series.label),
      borderWidth: 1,
    }));
    return {
      ...means,
      series: [...means.series, ...earlier.map((one, index) => ({ ...one, colour: 4 + index }))],
    };
  };
  queueMicrotask(() => [view, kept].forEach((signal) => signal.subscribe(redraw)));
  return {
    controls: el("div", { class: "figure-actions" }, switches(view, offered), measure, point),
    buttons: el("div", { class: "row" }, keeper, dropper),
    offer,
    plot,
    measure: () => measure.value,
    title: () => (view.value === "fates" ? phrase("Fates", "结局") : label(measure.value)),
    /** What the kept curves on the chart are of. */
    keptCaptions: () =>
      (view.value === "means" ? alike() : []).map((one, index) =>
        joined(" ", keptName(index), " – ", one.caption),
      ),
  };
}
