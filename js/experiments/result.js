/** A result in the panel: a job's as it fills in, or kept curves by themselves. */

import { figureBar } from "../figures/bar.js";
import { LiveChart } from "../figures/chart.js";
import { showFit } from "../lab/observations.js";
import { button, folded, hint, row } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { Signal, partOf } from "../page/signal.js";
import { latestOnly } from "../session/queue.js";
import { ask } from "../session/session.js";
import { progressOf } from "./progress.js";
import { StudyChart } from "./study-chart.js";
import { openTrial, saveCsv, table, trialList } from "./tables.js";

/** @import { Comparison, StudyFigure } from "../runtime/commands.js" */
/** @import { Drawn } from "../figures/bar.js" */
/** @import { Child } from "../page/dom.js" */
/** @import { Words } from "../page/language.js" */
/** @import { Job } from "./job.js" */
/** @typedef {Signal<StudyFigure | null>} Shown */
/** @typedef {{figure: HTMLElement, home: HTMLElement, exit: HTMLElement}} Frame Its chart's box, where that is at home, and the button that leaves it. */

const BEST = phrase("Best fit", "最佳拟合");
const BEST_SO_FAR = phrase("Best fit so far", "目前的最佳拟合");

/** @type {(frame: Frame, job: Job, opened: import("./stored.js").Opened) => HTMLElement} */
export function jobResult(frame, job, { linked, name }) {
  const { recipe, ofModel, title: given } = job.plan;
  const title = name ?? (recipe.classic || ofModel ? given : phrase("Your experiment", "你的实验"));
  const chart = new StudyChart(job, linked);
  const drawn = async () => {
    await chart.draw();
    const { figure, drawing } = /** @type {StudyFigure} */ (chart.shown.value);
    const run = await ask("experiments.board_for", { recipe });
    return { figure: { ...figure, sources: { ...figure.sources, ...(run && { run }) } }, drawing };
  };
  const controls = recipe.classic ? el("h3", {}, title) : chart.controls();
  fillFigure(frame.figure, chart.shown, controls, drawn);
  const save = () => saveCsv(job, `${recipe.classic ?? "experiment"}-trials`);
  const everyTrial = button(phrase("Every trial as CSV", "导出每次试验的 CSV"), save);
  const measure = partOf(chart.shown, (shown) => shown?.figure.view.measure ?? "");
  const buttons = row(chart.keepingButtons(), everyTrial);
  const below = findings(chart.shown, buttons, trialList(job, measure));
  const element = framed(
    frame,
    title,
    progressOf(job),
    bestFit(job, chart.shown),
    frame.home,
    below,
  );
  // A low screen has no room for both the progress and the chart. Whoever waited is shown the chart.
  const reveal = () => {
    if (job.state.value !== "finished" || !element.querySelector("h2:focus")) return;
    element.querySelector(".best-fit:not([hidden]), .chart")?.scrollIntoView({ block: "nearest" });
  };
  for (const signal of [job.state, chart.shown]) signal.subscribe(reveal);
  return element;
}

/** @type {(job: Job, shown: Shown) => HTMLElement} The values of lowest mean error, and the way to their run. */
function bestFit(job, shown) {
  const [title, values, error] = [hint(), el("b"), el("p")];
  const open = () => {
    const number = shown.value?.best?.number ?? 0;
    return openTrial(job.plan.recipe, number, job.results[number]?.[0] ?? null).then(showFit);
  };
  const opener = button(phrase("Open the best run", "打开最佳的运行"), open);
  const element = el("div", { class: "best-fit" }, el("div", {}, title, values, error), opener);
  job.state.subscribe((state) => show(title, state === "finished" ? BEST : BEST_SO_FAR));
  partOf(shown, (now) => now?.best).subscribe((best) => {
    element.hidden = !best;
    show(values, ...(best?.values ?? []).map((one) => el("span", {}, one)));
    show(error, best && phrase(`Mean error: ${best.error}`, `平均误差：${best.error}`));
  });
  return element;
}

/** @type {(frame: Frame, curves: StudyFigure) => HTMLElement} */
export function curvesResult(frame, curves) {
  const shown = new Signal(/** @type {StudyFigure | null} */ (curves));
  fillFigure(frame.figure, shown, el("h3", {}, curves.drawing.title), async () => curves);
  return framed(frame, phrase("Kept curves", "保留的曲线"), frame.home, findings(shown));
}

/** @type {(frame: Frame, title: Words, ...children: Child[]) => HTMLElement} */
function framed({ exit }, title, ...children) {
  return el("section", { class: "section result" }, titleBar(title, exit), ...children);
}

/** @type {(title: Words, exit: HTMLElement) => HTMLElement} */
export const titleBar = (title, exit) =>
  el("header", { class: "title-bar" }, el("h2", { tabindex: -1 }, title), exit);

/** @type {(box: HTMLElement, shown: Shown, controls: HTMLElement, drawn: () => Promise<Drawn>) => void} */
function fillFigure(box, shown, controls, drawn) {
  const chart = new LiveChart(
    phrase("Chart of the results, which are also given as numbers", "结果图表，另有数据表"),
  );
  const bar = figureBar(drawn);
  show(box, el("header", {}, controls, bar), chart.element);
  shown.subscribe((now) => {
    bar.hidden = !now;
    if (!now) return;
    chart.element.style.setProperty("--keys", `${Math.min(now.drawing.series.length + 1, 20)}`);
    chart.draw(now.drawing);
  });
}

/** @type {(shown: Shown, buttons?: Child, trials?: Child) => HTMLElement} */
function findings(shown, buttons, trials) {
  const [verdict, words, settings] = [el("div"), el("div", { class: "section" }), hint()];
  const numbers = el("div", { class: "scrolls numbers", tabindex: 0 });
  const fold = folded(phrase("The numbers", "数据表"), settings, numbers);
  const element = el(
    "div",
    { class: "section" },
    verdict,
    words,
    buttons,
    el("div", {}, fold, trials),
  );
  const list = latestOnly(async () => {
    if (!fold.open || !shown.value) return;
    const [header, ...rows] = await ask("figures.numbers", { drawing: shown.value.drawing });
    show(numbers, table(header, rows));
  });
  fold.addEventListener("toggle", list);
  shown.subscribe((now) => {
    element.hidden = !now;
    if (!now) return;
    const { notes = [], caption } = now.drawing;
    show(verdict, now.comparison && compared(now.comparison));
    // A classic's settings are not the user's, and what it found is told above.
    const classic = Boolean(now.figure.sources.recipe?.classic);
    show(words, ...[...notes, ...now.about].map((one) => hint(one)), !classic && hint(caption));
    show(settings, classic && caption);
    list();
  });
  return element;
}

/** @param {Comparison} comparison */
function compared({ of, ours, published }) {
  return el(
    "div",
    { class: "comparison" },
    hint(of),
    el("p", { class: "ours" }, phrase("Yours", "你的结果"), el("b", {}, ours)),
    el("p", { class: "theirs" }, phrase("Published", "文献值"), el("b", {}, published)),
  );
}
