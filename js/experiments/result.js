/** A job's result as it fills in: the chart, what it says, the trials, and the exports. */

import { figureActions } from "../figures/actions.js";
import { LiveChart } from "../page/chart.js";
import { folded, hint, iconButton } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { ICONS } from "../page/icons.js";
import { grouped, joined, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { latestOnly } from "../session/queue.js";
import { ask } from "../session/session.js";
import { nameOfPoint } from "./plots.js";
import { progressOf } from "./progress.js";
import { saveCsv, table, trialList } from "./tables.js";
import { views } from "./views.js";
import { titleOf, withMargin } from "./words.js";

/** @import { Plot } from "../page/chart.js" */
/** @import { Phrase, Words } from "../page/language.js" */
/** @import { Job } from "./job.js" */
/** @import { Means } from "./plots.js" */

/**
 * @typedef {object} Presentation
 * @property {Phrase} title
 * @property {string[]} columns Those to show in the list of trials.
 * @property {(summary: any, measure: string) => Plot} plot
 * @property {(summary: any) => Words[]} notes
 * @property {{of: Phrase, spell: (figure: number) => string, index?: number}} [comparison] With what was published.
 * @property {(summary: any) => string[]} [measures] To choose from, in an experiment of one's own.
 * @property {string} [measure] The one that a classic shows.
 */

const CLOSED = phrase(
  "These trials are from an earlier version of the model or the lab, so none can be added. Run the experiment again for new ones.",
  "这些试验出自模型或实验室的早期版本，因此不能再追加。如需新的试验，请重新运行实验。",
);

/**
 * @param {Job} job
 * @param {Presentation} presentation
 * @param {{figure: HTMLElement, home: HTMLElement}} place Its chart's box, and where that is at home.
 * @param {() => unknown} close
 */
export function resultOf(job, presentation, place, close) {
  const { title, columns, notes, comparison, measures } = presentation;
  const { recipe, points, count } = job.plan;
  const name = recipe.classic ?? "experiment";
  const chart = new LiveChart(
    phrase("Chart of the results, which are also given as numbers", "结果图表，另有数据表"),
  );
  const [subject, verdict, remarks, numbers] = [
    hint(),
    el("div"),
    el("div", { class: "section" }),
    el("div", { class: "scrolls" }),
  ];
  const source = ask("figures.of_study", { panel: "experiments", recipe });
  source.then(({ caption }) => show(subject, caption), complain);
  const own =
    measures &&
    views(
      job,
      measures,
      async () => (await source).caption,
      () => redraw(),
    );
  const measure = () => own?.measure() ?? presentation.measure ?? "final_density";
  const means = () =>
    job.summary.value?.points &&
    rowsOfMeans({ ...job.summary.value, titles: job.titles }, measure());

  const draw = async () => {
    const summary = job.summary.value && { ...job.summary.value, titles: job.titles };
    findings.hidden = actions.hidden = !summary;
    if (!summary) return;
    own?.offer(summary);
    show(verdict, comparison && compared(comparison, summary));
    show(remarks, ...notes(summary).map((note) => hint(note)));
    const [header, ...rows] = means() ?? [];
    show(numbers, header && table(header, rows));
    await chart.draw(own ? await own.plot(summary) : presentation.plot(summary, measure()));
  };
  const redraw = latestOnly(draw);
  const figure = async () => {
    await draw();
    const { caption, code } = await source;
    const done = `${grouped(job.done.value)} / ${grouped(count)}`;
    const partial =
      job.done.value < count
        ? phrase(` Trials done so far: ${done}.`, `目前完成 ${done} 次试验。`)
        : "";
    const whole = joined(caption, partial, ...(own?.keptCaptions() ?? []));
    const plot = /** @type {Plot} */ (chart.plot);
    return {
      name,
      title: own?.title() ?? title,
      plot,
      source: { caption: whole, code },
      table: means(),
    };
  };
  const actions = figureActions(figure, () => saveCsv(job, name));
  const findings = el(
    "div",
    { class: "section" },
    own?.buttons,
    verdict,
    remarks,
    el(
      "div",
      {},
      points.length > 0 && folded(phrase("The numbers", "数据表"), numbers),
      trialList(job, () => [...new Set([...columns, ...(own ? [measure()] : [])])]),
    ),
  );
  show(
    place.figure,
    el("header", {}, own?.controls ?? el("h3", {}, title), actions),
    chart.element,
  );
  job.summary.subscribe(redraw);
  const heading = el("h2", { tabindex: -1 }, title);
  const element = el(
    "section",
    { class: "section result" },
    el(
      "header",
      {},
      heading,
      iconButton(ICONS.close, phrase("Close the result", "关闭结果"), close),
    ),
    progressOf(job),
    place.home,
    subject,
    job.closed && hint(CLOSED),
    findings,
  );
  return { element, heading, redraw };
}

/**
 * @param {NonNullable<Presentation["comparison"]>} comparison
 * @param {{measured: number[], published: number[]}} summary
 */
function compared({ of, spell, index = 0 }, { measured, published }) {
  /** @type {(label: Words, figure: number | undefined, name: string) => HTMLElement} */
  const side = (label, figure, name) =>
    el("p", { class: name }, label, el("b", {}, figure === undefined ? "…" : spell(figure)));
  return el(
    "div",
    { class: "comparison" },
    hint(of),
    side(phrase("Yours", "你的结果"), measured[index], "ours"),
    side(phrase("Published", "文献值"), published[index], "theirs"),
  );
}

/** @type {(summary: Means, measure: string) => Words[][]} The header first. */
function rowsOfMeans({ varied, by, points, titles }, measure) {
  const factors = joined(titleOf(varied, titles), by ? joined(", ", titleOf(by, titles)) : "");
  return [
    [
      factors,
      titleOf(measure, titles),
      phrase("Trials", "试验次数"),
      phrase("Unsettled", "未稳定"),
    ],
    ...points.map((point) => [
      nameOfPoint(point),
      withMargin(point[measure]),
      grouped(point.trials),
      grouped(point.unsettled),
    ]),
  ];
}
