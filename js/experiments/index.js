/** The Experiments panel: a form for one's own, and classics at one click each. */

import "./experiments.css";

import { figureKind } from "../figures/opening.js";
import { button, folded, hint, section } from "../page/controls.js";
import { chartPlace } from "../page/dock.js";
import { el, owned, show } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { addPanel, currentPanel } from "../page/panels.js";
import { Signal } from "../page/signal.js";
import { poster } from "../session/readings.js";
import { ask } from "../session/session.js";
import { kinds } from "../store/index.js";
import { migrateResults } from "./earlier.js";
import { experimentForm, showInForm } from "./form.js";
import { Job } from "./job.js";
import { keptCurve } from "./kept-curves.js";
import { curvesResult, jobResult } from "./result.js";
import { VERSION, closeStored, declareResults, keepJob, presentStored } from "./stored.js";

/** @import { Figure } from "../runtime/commands.js" */
/** @import { Readable } from "../page/signal.js" */

const PANEL = "experiments";
const [openedStudy, openedCurves] = [figureKind("study", PANEL), figureKind("curves", PANEL)];

export function installExperiments() {
  addPanel({ id: PANEL, tab: "lab", title: phrase("Experiments", "实验"), build });
  declareResults();
  kinds.set("curve", {
    name: phrase("Kept curves", "保留的曲线"),
    async open({ id }) {
      openedCurves.value = { kind: "curves", sources: { kept: [await keptCurve(id)] }, view: {} };
      currentPanel.value = PANEL;
    },
  });
  migrateResults();
}

/**
 * A place for one result at a time.
 * @param {Readable<boolean>} visible
 * @param {() => unknown} [onClose]
 */
function resultPlace(visible, onClose) {
  const [element, figure] = [el("div", { hidden: true }), el("div", { class: "figure" })];
  const charted = new Signal(false);
  const home = chartPlace(charted, figure);
  const update = () => (charted.value = visible.value && !element.hidden);
  visible.subscribe(update);
  const close = () => {
    element.hidden = true;
    show(element);
    update();
    element.parentElement?.querySelector("summary")?.focus();
    return onClose?.();
  };
  return {
    element,
    /** @param {(frame: import("./result.js").Frame) => HTMLElement} result */
    present(result) {
      show(
        element,
        owned(() => result({ figure, home, close })),
      );
      element.hidden = charted.value = false; // so that it is wanted anew, and takes the dock
      update();
    },
    goThere() {
      element.querySelector("h2")?.focus({ preventScroll: true });
      element.querySelector("h2")?.scrollIntoView();
    },
  };
}

/**
 * A place for a job. Another that is started or opened here replaces it.
 * @param {import("./stored.js").Place} name
 * @param {Readable<boolean>} visible
 */
function jobPlace(name, visible) {
  /** @type {Job | undefined} */
  let current;
  const place = resultPlace(visible, () => (current?.cancel(), closeStored(name)));
  /** @type {(job: Job, opened: import("./stored.js").Opened) => void} */
  const present = (job, opened) => {
    current?.cancel();
    current = job;
    place.present((frame) => jobResult(frame, job, opened));
    if (opened.asked) place.goThere();
  };
  presentStored(name, present);
  /** @type {(recipe: object, figure?: Figure) => Promise<void>} With a figure, as it was there. */
  const start = async (recipe, figure) => {
    const title = phrase("Planning the experiment…", "正在准备实验…");
    const job = new Job(await ask("experiments.plan", { recipe }, { title }));
    const linked = figure && { view: figure.view, kept: figure.sources.kept };
    present(job, { linked, asked: true });
    keepJob(job, linked, figure?.sources.done);
    job.resume(figure?.sources.done);
  };
  return { element: place.element, start, recipe: () => current?.plan.recipe };
}

/** @param {Readable<boolean>} visible */
function build(visible) {
  const [forClassics, forOwn] = [jobPlace("classic", visible), jobPlace("own", visible)];
  const forCurves = resultPlace(visible);
  const cards = Object.entries(poster.classics).map(([name, { sketch, title, question }]) => {
    let seed = 0; // Each click is a fresh sample, and the same one for the whole class.
    const start = () => {
      const shown = forClassics.recipe(); // perhaps from before a reload
      seed = 1 + Math.max(seed, shown?.classic === name ? shown.seed : 0);
      return forClassics.start({ version: VERSION, classic: name, seed });
    };
    return button([icon(sketch), el("b", {}, title), el("span", {}, question)], start);
  });
  /** @param {Figure} figure */
  const openStudy = async (figure) => {
    const { recipe } = figure.sources;
    if (recipe.classic) return forClassics.start(recipe, figure);
    await forOwn.start(recipe, figure);
    await showInForm(recipe);
  };
  /** @param {Figure} figure */
  const openCurves = async (figure) => {
    const curves = await ask("experiments.drawn_curves", { figure });
    forCurves.present((frame) => curvesResult(frame, curves));
    forCurves.goThere();
  };
  openedStudy.subscribe((figure) => figure?.sources.recipe && openStudy(figure).catch(complain));
  openedCurves.subscribe((figure) => figure && openCurves(figure).catch(complain));
  return [
    folded(
      phrase("Classics: repeat a published result", "经典实验：重现已发表的结果"),
      el("div", { class: "classics" }, ...cards),
    ),
    forClassics.element,
    forOwn.element,
    forCurves.element,
    section(
      phrase("Design your own", "自己设计实验"),
      hint(
        phrase(
          "Change one thing or several, and run many trials to their end.",
          "改变一个或几个条件，让许多次试验各自演化到结局。",
        ),
      ),
      experimentForm(forOwn.start),
    ),
  ];
}
