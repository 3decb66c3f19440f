/** The Map panel: flip each cell of the start in turn, and see how much the end changes. */

import "./sensitivity.css";

import { thumbnail } from "../board/thumbnail.js";
import { tool } from "../board/tools.js";
import { repaint } from "../board/view.js";
import { Job } from "../experiments/job.js";
import { progressOf } from "../experiments/progress.js";
import { keepJob, presentStored } from "../experiments/stored.js";
import { saveCsv } from "../experiments/tables.js";
import { figureBar } from "../figures/bar.js";
import { figureKind } from "../figures/opening.js";
import { button, form, hint, section, submit, switches } from "../page/controls.js";
import { el, owned, show } from "../page/dom.js";
import { grouped, joined, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { addPanel } from "../page/panels.js";
import { Signal } from "../page/signal.js";
import { change } from "../session/actions.js";
import { latestOnly } from "../session/queue.js";
import { reading } from "../session/readings.js";
import { ask, inTurn } from "../session/session.js";
import { SensitivityMap } from "./map.js";

/** @import { Measure } from "./map.js" */

const OTHER_START = phrase(
  "The last map is of this start, not of the run on the board.",
  "上一张敏感度图属于这个开局，而不是棋盘上现在的运行。",
);

const measure = new Signal(/** @type {Measure} */ ("lifespan"));
const wanted = figureKind("map", "sensitivity");

export function installSensitivity() {
  addPanel({
    id: "sensitivity",
    tab: "lab",
    title: phrase("Map", "敏感度"),
    build,
  });
}

/** @param {Signal<boolean>} visible */
function build(visible) {
  /** @type {SensitivityMap | undefined} */
  let map;
  const [result, details] = [el("div", { class: "section", hidden: true }), el("div")];
  const other = el("div", { class: "other-start" });
  const back = button(phrase("Back to the map", "回到敏感度图"), () => restore());

  const update = () => {
    if (!map) return;
    map.show(visible.value && map.fitsBoard);
    details.hidden = !map.isOfBoard;
    other.hidden = map.isOfBoard;
    back.hidden = map.inHand;
  };
  const compare = latestOnly(async () => visible.value && map?.compareWithBoard().then(update));
  /** @param {Job} job */
  const mapOf = async (job) => {
    const start = await ask("sensitivity.describe", { recipe: job.plan.recipe });
    const fresh = new SensitivityMap(job, start, measure);
    await fresh.compareWithBoard();
    return fresh;
  };
  /** @param {SensitivityMap} fresh */
  const present = (fresh) => {
    map?.job.cancel();
    map?.show(false);
    map = fresh;
    const [width, height] = [map.box.width, map.box.height].map(Number);
    show(other, thumbnail({ width, height, cells: map.alive }), hint(OTHER_START));
    show(
      details,
      owned(() => el("div", { class: "section" }, ...findings(fresh))),
    );
    show(
      result,
      other,
      owned(() => progressOf(fresh.job)),
      back,
      details,
    );
    result.hidden = false;
    update();
    compare();
  };
  const restore = () => map?.restore().then(update);
  const replaceTwin = async () => {
    // In turn, since a change that is still waiting makes the twin the user's own.
    if (await inTurn(async () => visible.value && map?.showsTwin)) await restore();
  };
  const makeMap = async () => {
    const start = await change(
      "sensitivity.survey",
      {},
      { stop: true, title: phrase("Finding the fate…", "正在计算结局…") },
    );
    await begin(start.recipe);
  };
  /** @type {(recipe: object, only?: Job["doneRanges"]) => Promise<void>} */
  const begin = async (recipe, only) => {
    const job = new Job(await ask("experiments.plan", { recipe }));
    present(await mapOf(job));
    keepJob(job, undefined, only);
    result.scrollIntoView({ block: "nearest" });
    job.resume(only);
  };
  presentStored("map", async (job) => present(await mapOf(job)));
  wanted.subscribe((figure) => {
    if (!figure?.sources.recipe) return;
    measure.value = figure.view.measure === "final_population" ? "final_population" : "lifespan";
    begin(figure.sources.recipe, figure.sources.done).then(restore).catch(complain);
  });
  reading.subscribe(() => (update(), compare()));
  measure.subscribe(repaint);
  tool.subscribe(() => (back.hidden = !map || map.inHand));
  visible.subscribe((now) => (update(), compare(), now && replaceTwin().catch(complain)));

  return [
    section(
      phrase("Which cells matter?", "哪些细胞最关键？"),
      hint(
        phrase(
          "Flip each cell of the start in turn, and see how the end changes (a sensitivity map).",
          "逐个翻转开局的细胞，看结局改变多少（敏感度图）。",
        ),
      ),
      form(makeMap, submit(phrase("Make the map", "生成敏感度图"), { class: "primary" })),
      result,
    ),
  ];
}

/** @param {SensitivityMap} map */
function findings(map) {
  const pointed = el("p", { class: "pointed", role: "status" });
  const describe = () => show(pointed, aboutCell(map, map.pointedAt.value));
  map.pointedAt.subscribe(describe);
  map.job.done.subscribe(describe);
  return [
    switches(measure, [
      ["lifespan", map.job.plan.titles.lifespan],
      ["final_population", map.job.plan.titles.final_population],
    ]),
    legend(map),
    pointed,
    hint(phrase("With no flip: ", "不翻转时："), map.unflipped),
    figureBar(map.drawn, () => saveCsv(map.job, "sensitivity")),
  ];
}

/** @param {SensitivityMap} map */
function legend(map) {
  const list = el("ul", { class: "heat-legend" });
  const update = () => {
    const counts = map.job.summary.value?.[measure.value] ?? {};
    const entries = Object.entries(map.steps).map(([change, { colour, ink, sign, meaning }]) => {
      const swatch = el("i", { "aria-hidden": true }, sign);
      Object.assign(swatch.style, { background: colour, color: ink });
      return el(
        "li",
        {},
        swatch,
        el("span", {}, meaning),
        el("b", {}, grouped(counts[change] ?? 0)),
      );
    });
    show(list, ...entries);
  };
  map.job.summary.subscribe(update);
  measure.subscribe(update);
  return list;
}

/**
 * @param {SensitivityMap} map
 * @param {number | null} number
 */
function aboutCell(map, number) {
  if (number === null || !map.job.results[number]) {
    return phrase(
      "Choose a cell on the board to watch both worlds side by side. A red rim marks a live cell.",
      "在棋盘上选一个细胞，即可并排观看两个世界。红边表示起始时的活细胞。",
    );
  }
  const [x, y, fate, lifespan, population] = ["x", "y", "fate", "lifespan", "final_population"].map(
    (column) => map.cell(number, column),
  );
  const [life, cells] = [lifespan === null ? "–" : grouped(lifespan), grouped(population)];
  return joined(
    phrase(`Flip (${x}, ${y}): `, `翻转 (${x}, ${y})：`),
    map.fates[fate] ?? "",
    phrase(
      `; lifespan ${life}, final population ${cells}.`,
      `；寿命 ${life}，最终细胞数 ${cells}。`,
    ),
  );
}
