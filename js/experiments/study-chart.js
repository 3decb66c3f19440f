/** A job's figure as its trials come in: the view that the user chooses, and what Python draws. */

import { button, row, select, switches } from "../page/controls.js";
import { el, owned, show } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { Signal, partOf } from "../page/signal.js";
import { ignore, latestOnly } from "../session/queue.js";
import { ask } from "../session/session.js";
import { keepCurve, keptChanges, keptCurves, keyOf, trashCurves } from "./kept-curves.js";

/** @import { StudyFigure } from "../runtime/commands.js" */
/** @import { Job } from "./job.js" */
/** @typedef {{view?: Record<string, any>, kept?: unknown[]}} Linked How a link's figure showed it. */

/** While trials run, the board's worker draws no oftener than this. */
const REST_MS = 300;
/** @type {Record<string, import("../page/language.js").Phrase>} */
const MENUS = {
  measure: phrase("What is measured", "测量什么"),
  point: phrase("At which value", "取哪个值"),
  axes: phrase("Which factors are shown", "显示哪些因素"),
  held: phrase("Where the others are held", "其余因素固定在何处"),
};
const KEPT = phrase(
  "Kept in Saves. It will be drawn on other charts with the same axes.",
  "已保留在存档中，会画在坐标轴相同的其他图表上。",
);
const TRASHED = phrase("They are in the trash of Saves.", "它们已移到存档的回收站。");

export class StudyChart {
  /** Null until there is a trial to draw. */
  shown = new Signal(/** @type {StudyFigure | null} */ (null));
  #job;
  /** @type {Signal<Record<string, any>>} As it is wished for. Python says what it can draw. */
  #view;
  /** A link's own, which stand in for the user's until they are dropped. */
  #linkedCurves = new Signal(/** @type {unknown[] | null} */ (null));
  #stored = { key: "", changes: -1, curves: /** @type {unknown[]} */ ([]) };
  #drawing = Promise.resolve();

  /**
   * @param {Job} job
   * @param {Linked} [linked]
   */
  constructor(job, linked) {
    this.#job = job;
    this.#view = new Signal({ ...linked?.view });
    this.#linkedCurves.value = linked ? (linked.kept ?? []) : null;
    const redraw = latestOnly(async () => {
      await this.draw().catch((error) => job.state.value === "running" || complain(error));
      if (job.state.value === "running") await new Promise((wake) => setTimeout(wake, REST_MS));
    });
    for (const signal of [job.summary, this.#view, this.#linkedCurves, keptChanges])
      signal.subscribe(redraw);
  }

  /** Resolves when `shown` is of the trials and the view as they are now. */
  draw() {
    const drawn = this.#drawing.then(() => this.#draw());
    this.#drawing = drawn.catch(ignore);
    return drawn;
  }

  /** @returns {Promise<void>} */
  async #draw() {
    const [job, view] = [this.#job, this.#view.value];
    if (!job.summary.value) return;
    const binned = view.chart === "histogram" ? await job.trialsAt(Number(view.point) || 0) : [];
    const kept = this.#linkedCurves.value ?? this.#stored.curves;
    const sources = { recipe: job.plan.recipe, done: job.doneRanges, kept };
    const rows = [...binned].flatMap((number) => job.results[number] ?? []);
    const shown = await ask("experiments.drawn", {
      figure: { kind: "study", sources, view },
      summary: job.summary.value,
      rows: rows.slice(0, job.plan.mostBinned),
    });
    // Which kept curves belong here is known only once Python has said what the axes are.
    const [key, changes] = [shown.curves && keyOf(shown.curves), keptChanges.value];
    if (key && (key !== this.#stored.key || changes !== this.#stored.changes)) {
      this.#stored = { key, changes, curves: await keptCurves(key) };
      if (kept.length || this.#stored.curves.length) return this.#draw();
    }
    this.shown.value = shown;
  }

  /** The switches and menus of the view. Each is built again only when its choices change. */
  controls() {
    const parts = ["chart", ...Object.keys(MENUS)].map((part) => {
      const place = el("div", { class: "view-part" });
      partOf(this.shown, (shown) => shown?.choices[part]).subscribe((choices) =>
        show(place, choices && owned(() => this.#control(part, choices))),
      );
      return place;
    });
    return el("div", { class: "figure-actions" }, ...parts);
  }

  /** @type {(part: string, choices: StudyFigure["choices"][string]) => HTMLElement} */
  #control(part, choices) {
    const chosen = new Signal(this.shown.peek()?.figure.view[part]);
    const drawn = partOf(this.shown, (shown) => shown?.figure.view[part]);
    const choose = (/** @type {unknown} */ value) =>
      (this.#view.value = { ...this.#view.value, [part]: value });
    if (part === "chart") {
      drawn.subscribe((value) => (chosen.value = value));
      const element = switches(chosen, choices);
      element.addEventListener("click", () => choose(chosen.value));
      return element;
    }
    const menu = select(
      part,
      choices.map(([value, label]) => [`${value}`, label]),
      {
        "aria-label": MENUS[part],
        onchange: () => choose(choices[menu.selectedIndex][0]),
      },
    );
    drawn.subscribe((value) => (menu.value = `${value}`));
    return menu;
  }

  keepingButtons() {
    const keeper = button(phrase("Keep this curve", "保留这条曲线"), async () => {
      await this.draw();
      const curves = this.shown.value?.curves;
      if (curves && (await keepCurve(curves))) notify(KEPT);
    });
    const drop = async () => {
      if (this.#linkedCurves.value) return void (this.#linkedCurves.value = null);
      await trashCurves(this.#stored.key);
      notify(TRASHED);
    };
    const dropper = button(phrase("Drop the kept curves", "清除保留的曲线"), drop, {
      class: "link",
    });
    const element = row(keeper, dropper);
    this.shown.subscribe((shown) => {
      element.hidden = !shown?.curves;
      dropper.hidden = !shown?.figure.sources.kept?.length;
    });
    return element;
  }
}
