/** The Experiments panel: one experiment at a time, which is one's own or a classic. */

import "./experiments.css";

import { figureKind } from "../figures/opening.js";
import { button, iconButton, row } from "../page/controls.js";
import { chartPlace } from "../page/dock.js";
import { el, owned, show } from "../page/dom.js";
import { ICONS, icon } from "../page/icons.js";
import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { addPanel, showPanel } from "../page/panels.js";
import { Signal, computed } from "../page/signal.js";
import { tabChoice } from "../page/storage.js";
import { poster } from "../session/readings.js";
import { ask } from "../session/session.js";
import { kinds } from "../store/index.js";
import { migrateResults } from "./earlier.js";
import { experimentForm, showInForm } from "./form.js";
import { Job } from "./job.js";
import { keptCurve } from "./kept-curves.js";
import { curvesResult, jobResult, titleBar } from "./result.js";
import { VERSION, closeStored, declareResults, keepJob, presentStored } from "./stored.js";

/** @import { Figure } from "../runtime/commands.js" */
/** @import { Readable } from "../page/signal.js" */
/** @typedef {"own" | "classics" | "classic" | "curves"} View */

const PANEL = "experiments";
const [openedStudy, openedCurves] = [figureKind("study", PANEL), figureKind("curves", PANEL)];
const CLASSICS = phrase("Classics: repeat a published result", "经典实验：重现已发表的结果");

/** What the panel shows. The other views keep what they hold, and their trials go on. */
const view = new Signal(/** @type {View} */ ("own"));

export function installExperiments() {
  addPanel({ id: PANEL, tab: "lab", title: phrase("Experiments", "实验"), build });
  declareResults();
  kinds.set("curve", {
    name: phrase("Kept curves", "保留的曲线"),
    async open({ id }) {
      openedCurves.value = { kind: "curves", sources: { kept: [await keptCurve(id)] }, view: {} };
      showPanel(PANEL);
    },
  });
  migrateResults();
}

/** @param {View} wanted Show it from its top, or from its result. */
function goTo(wanted, heading = "h2") {
  tabChoice(PANEL, (view.value = wanted));
  const title = document.querySelector(`#panel-${PANEL} [data-view=${wanted}] ${heading}`);
  if (title instanceof HTMLElement) title.focus({ preventScroll: true });
  title?.closest("section")?.scrollIntoView();
}

/** @param {View} wanted */
const backTo = (wanted) =>
  button("←", () => goTo(wanted), {
    class: "icon-button back",
    "aria-label":
      wanted === "own"
        ? phrase("Back to your own experiment", "返回自己的实验")
        : phrase("All classics", "全部经典实验"),
  });

/**
 * A view's place for one result at a time.
 * @param {View} name
 * @param {Readable<boolean>} visible
 * @param {() => HTMLElement} exit Makes the button that leaves it.
 */
function resultPlace(name, visible, exit) {
  const [element, figure] = [el("div"), el("div", { class: "figure" })];
  const [filled, charted] = [new Signal(false), new Signal(false)];
  const home = chartPlace(charted, figure);
  computed(() => visible.value && filled.value && view.value === name).subscribe(
    (now) => (charted.value = now),
  );
  filled.subscribe((now) => now || show(element));
  return {
    element,
    filled,
    /** @type {(result: (frame: import("./result.js").Frame) => HTMLElement, asked?: boolean) => void} */
    present(result, asked) {
      show(
        element,
        owned(() => result({ figure, home, exit: exit() })),
      );
      filled.value = true;
      if (asked) goTo(name, ".result h2");
    },
  };
}

/**
 * A place for a job. Another that is started or opened here replaces it.
 * @param {"own" | "classic"} name
 * @param {Readable<boolean>} visible
 * @param {() => HTMLElement} exit
 */
function jobPlace(name, visible, exit) {
  const current = new Signal(/** @type {Job | null} */ (null));
  const place = resultPlace(name, visible, exit);
  /** @type {(job: Job, opened: import("./stored.js").Opened) => void} */
  const present = (job, opened) => {
    current.value?.cancel();
    current.value = job;
    place.present((frame) => jobResult(frame, job, opened), opened.asked);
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
  return { ...place, start, current };
}

/** @param {Readable<boolean>} visible The list of classics, and the place for the one that is run. */
function classics(visible) {
  const place = jobPlace("classic", visible, () => backTo("classics"));
  const held = computed(() => place.current.value?.plan.recipe);
  /** @type {Record<string, number>} Each run is a fresh sample, and the same one for the whole class. */
  const seeds = {};
  held.subscribe((recipe) => recipe && (seeds[recipe.classic] = recipe.seed));
  /** @param {string} classic */
  const run = (classic) =>
    place.start({ version: VERSION, classic, seed: 1 + (seeds[classic] ?? 0) });
  const cards = Object.entries(poster.classics).map(([name, { sketch, title, question }]) => {
    const mark = el("small", {}, phrase("Back to its result", "回到它的结果"));
    held.subscribe((recipe) => (mark.hidden = recipe?.classic !== name));
    const parts = [icon(sketch), el("b", {}, title), el("span", {}, question), mark];
    return button(parts, () => (mark.hidden ? run(name) : goTo("classic")));
  });
  const list = [titleBar(CLASSICS, backTo("own")), el("div", { class: "classics" }, ...cards)];
  const again = button(phrase("Run a fresh sample", "换一批样本再做"), () =>
    run(held.value?.classic),
  );
  return { ...place, list, again };
}

/** @param {Readable<boolean>} visible */
function build(visible) {
  const close = () => {
    own.current.value?.cancel();
    own.filled.value = false;
    goTo("own");
    return closeStored("own");
  };
  const own = jobPlace("own", visible, () =>
    iconButton(ICONS.close, phrase("Close the result", "关闭结果"), close),
  );
  const classic = classics(visible);
  const curves = resultPlace("curves", visible, () => backTo("own"));
  const toClassics = button(phrase("Classics", "经典实验"), () => goTo("classics"), {
    class: "link",
  });
  const designer = [
    titleBar(phrase("Design your own", "自己设计实验"), toClassics),
    experimentForm(own.start),
  ];
  const views = Object.entries({
    own: [...designer, own.element],
    classics: classic.list,
    classic: [classic.element, row(classic.again)],
    curves: [curves.element],
  }).map(([name, parts]) => el("section", { class: "section", "data-view": name }, ...parts));

  // After a reload the list stands in for a classic, until that has been read.
  if (tabChoice(PANEL)?.startsWith("classic")) view.value = /** @type {View} */ (tabChoice(PANEL));
  computed(() =>
    view.value === "classic" && !classic.filled.value ? "classics" : view.value,
  ).subscribe((shown) => views.forEach((one) => (one.hidden = one.dataset.view !== shown)));

  /** @param {Figure} figure */
  const openStudy = async (figure) => {
    const { recipe } = figure.sources;
    if (!recipe) return goTo("own");
    if (recipe.classic) return classic.start(recipe, figure);
    await own.start(recipe, figure);
    await showInForm(recipe);
  };
  /** @param {Figure} figure */
  const openCurves = async (figure) => {
    const drawn = await ask("experiments.drawn_curves", { figure });
    curves.present((frame) => curvesResult(frame, drawn), true);
  };
  openedStudy.subscribe((figure) => figure && openStudy(figure).catch(complain));
  openedCurves.subscribe((figure) => figure && openCurves(figure).catch(complain));
  return views;
}
