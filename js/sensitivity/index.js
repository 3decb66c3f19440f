/** The Map panel: flip each cell of the start in turn, and see how much the end changes. */

import "./sensitivity.css";

import { tool } from "../board/tools.js";
import { repaint, revealBoard } from "../board/view.js";
import { progressOf } from "../experiments/progress.js";
import { switches } from "../experiments/switches.js";
import { csvButton } from "../experiments/tables.js";
import { FATES, joined, titleOf } from "../experiments/words.js";
import { button, form, hint, row, section, submit } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { grouped, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { addPanel } from "../page/panels.js";
import { Signal } from "../page/signal.js";
import { begin } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { ask, inTurn } from "../session/session.js";
import { CHANGES } from "./heat.js";
import { SensitivityMap } from "./map.js";

/** @import { Phrase } from "../page/language.js" */
/** @import { Measure } from "./map.js" */

const measure = new Signal(/** @type {Measure} */ ("lifespan"));

export function installSensitivity() {
  addPanel({
    id: "sensitivity",
    tab: "lab",
    title: phrase("Map", "敏感度"),
    besideBoard: true,
    build,
  });
}

/** @param {Signal<boolean>} visible */
function build(visible) {
  /** @type {SensitivityMap | undefined} */
  let map;
  const result = el("div", { class: "section", hidden: true });
  const back = button(phrase("Back to the map", "回到敏感度图"), () => restore());

  const update = () => map?.show(visible.value && map.fitsBoard);
  const restore = () => map?.restore().then(update);
  const replaceTwin = async () => {
    // In turn, since a change that is still waiting makes the twin the user's own.
    if (await inTurn(async () => visible.value && map?.showsTwin)) await restore();
  };
  const makeMap = async () => {
    const start = await begin(
      "sensitivity.survey",
      {},
      phrase("Finding the fate…", "正在计算结局…"),
    );
    const plan = await ask("experiments.plan", { recipe: start.recipe });
    map?.job.cancel();
    map?.show(false);
    map = new SensitivityMap(plan, start, measure);
    show(result, progressOf(map.job), back, ...findings(map, start.sentence));
    result.hidden = false;
    update();
    result.scrollIntoView({ block: "nearest" });
    revealBoard();
    map.job.resume();
  };
  reading.watch(update);
  measure.watch(repaint);
  tool.watch(() => (back.hidden = !map || map.inHand));
  visible.watch(() => (update(), replaceTwin().catch(complain)));

  return [
    section(
      phrase("Which cells matter?", "哪些细胞最关键？"),
      hint(
        phrase(
          "Flip each cell in and around the start, one at a time, and see how the end changes (a sensitivity map). Up to 128 × 128 cells.",
          "把起始图案内部和周围的细胞逐个翻转，看结局改变多少（敏感度图）。最多 128 × 128 个细胞。",
        ),
      ),
      form(makeMap, submit(phrase("Make the map", "生成敏感度图"), { class: "primary" })),
      result,
    ),
  ];
}

/**
 * @param {SensitivityMap} map
 * @param {Phrase} unflipped The fate with no flip.
 */
function findings(map, unflipped) {
  const pointed = el("p", { class: "pointed", role: "status" });
  const describe = () => show(pointed, aboutCell(map, map.pointedAt.value));
  map.pointedAt.watch(describe);
  map.job.done.watch(describe);
  return [
    switches(measure, [
      ["lifespan", titleOf("lifespan")],
      ["final_population", titleOf("final_population")],
    ]),
    legend(map),
    pointed,
    hint(phrase("With no flip: ", "不翻转时："), unflipped),
    row(csvButton(map.job, "sensitivity")),
  ];
}

/** @param {SensitivityMap} map */
function legend({ job }) {
  const entries = Object.entries(CHANGES).map(([change, { colour, ink, sign, meaning }]) => {
    const [swatch, count] = [el("i", { "aria-hidden": true }, sign), el("b")];
    Object.assign(swatch.style, { background: colour, color: ink });
    const update = () => show(count, grouped(job.summary.value?.[measure.value][change] ?? 0));
    job.summary.watch(update);
    measure.watch(update);
    return el("li", {}, swatch, el("span", {}, meaning), count);
  });
  return el("ul", { class: "heat-legend" }, ...entries);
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
    FATES[fate] ?? "",
    phrase(
      `; lifespan ${life}, final population ${cells}.`,
      `；寿命 ${life}，最终细胞数 ${cells}。`,
    ),
  );
}
