/** The Experiments panel: a form for one's own, and classics at one click each. */

import "./experiments.css";

import { linked } from "../figures/report.js";
import { button, folded, hint, section } from "../page/controls.js";
import { chartPlace } from "../page/dock.js";
import { el, show } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { language, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { addPanel } from "../page/panels.js";
import { Signal } from "../page/signal.js";
import { ask } from "../session/session.js";
import { LIFE_CLASSICS } from "./classics.js";
import { migrateResults } from "./earlier.js";
import { experimentForm } from "./form.js";
import { Job } from "./job.js";
import { MODEL_CLASSICS } from "./model-classics.js";
import { ownPresentation } from "./own.js";
import { resultOf } from "./result.js";
import { VERSION, closeStored, declareResults, keepJob, presentStored } from "./stored.js";

/** @import { Plan } from "../runtime/commands.js" */
/** @import { Presentation } from "./result.js" */

/** @type {Record<string, import("./classics.js").Classic>} */
const CLASSICS = { ...LIFE_CLASSICS, ...MODEL_CLASSICS };

export function installExperiments() {
  declareResults();
  migrateResults();
  addPanel({ id: "experiments", tab: "lab", title: phrase("Experiments", "实验"), build });
}

/**
 * A place for one result at a time. Another experiment started here replaces it.
 * @param {import("./stored.js").Place} place
 * @param {(plan: Plan) => Presentation} presentationOf
 * @param {Signal<boolean>} visible
 */
function resultPlace(place, presentationOf, visible) {
  const [element, figure] = [el("div", { hidden: true }), el("div", { class: "figure" })];
  const charted = new Signal(false);
  const home = chartPlace(charted, figure);
  const update = () => (charted.value = visible.value && !element.hidden);
  /** @type {{job: Job} & ReturnType<typeof resultOf> | undefined} */
  let current;
  language.subscribe(() => current?.redraw());
  visible.subscribe(update);

  const close = () => {
    current?.job.cancel();
    element.hidden = true;
    update();
    /** @type {HTMLElement | null} */ (
      element.parentElement?.querySelector("summary") ?? null
    )?.focus();
    return closeStored(place);
  };
  /** @param {Job} job */
  const present = (job) => {
    current?.job.cancel();
    current = { job, ...resultOf(job, presentationOf(job.plan), { figure, home }, close) };
    show(element, current.element);
    element.hidden = charted.value = false; // so that it is wanted anew, and takes the dock
    update();
    return current;
  };
  presentStored(place, present);

  /** @param {object} recipe */
  const start = async (recipe) => {
    const title = phrase("Planning the experiment…", "正在准备实验…");
    const { job, heading } = present(new Job(await ask("experiments.plan", { recipe }, { title })));
    keepJob(job);
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
    job.resume();
  };
  return { element, start, recipe: () => current?.job.plan.recipe };
}

/** @param {Signal<boolean>} visible */
function build(visible) {
  const forClassics = resultPlace("classic", ({ recipe }) => CLASSICS[recipe.classic], visible);
  const forOwn = resultPlace("own", ownPresentation, visible);
  const cards = Object.entries(CLASSICS).map(([name, classic]) => {
    let seed = 0; // Each click is a fresh sample, and the same one for the whole class.
    const start = () => {
      const shown = forClassics.recipe(); // perhaps from before a reload
      seed = 1 + Math.max(seed, shown?.classic === name ? shown.seed : 0);
      return forClassics.start({ version: VERSION, classic: name, seed });
    };
    return button(
      [icon(classic.sketch), el("b", {}, classic.title), el("span", {}, classic.question)],
      start,
    );
  });
  linked.subscribe((wanted) => {
    if (wanted?.panel !== "experiments" || !wanted.recipe) return;
    (wanted.recipe.classic ? forClassics : forOwn).start(wanted.recipe).catch(complain);
  });
  return [
    folded(
      phrase("Classics: repeat a published result", "经典实验：重现已发表的结果"),
      el("div", { class: "classics" }, ...cards),
    ),
    forClassics.element,
    forOwn.element,
    section(
      phrase("Design your own", "自己设计实验"),
      hint(
        phrase(
          "Change one thing or two, and run many trials to their end.",
          "改变一两个条件，让许多次试验各自演化到结局。",
        ),
      ),
      experimentForm(forOwn.start),
    ),
  ];
}
