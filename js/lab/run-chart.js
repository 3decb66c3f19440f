/** The run's chart, with the timeline under it: cells, a model's curves, or a twin's damage. */

import { downloadCsv, figureActions } from "../figures/actions.js";
import { TWIN_NAMES } from "../figures/board-picture.js";
import { LiveChart } from "../page/chart.js";
import { field, hint, input, row, submit, switches } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { runChart } from "../page/dock.js";
import { el, show } from "../page/dom.js";
import { grouped, joined, phrase, rounded } from "../page/language.js";
import { currentPanel } from "../page/panels.js";
import { Signal, partOf } from "../page/signal.js";
import { progressForm } from "../patterns/progress-form.js";
import { pause } from "../session/player.js";
import { latestOnly } from "../session/queue.js";
import { reading } from "../session/readings.js";
import { ask, inTurn } from "../session/session.js";
import { EVENT_KINDS, events, followEvents } from "./run-data.js";
import { timelineSlider } from "./timeline.js";

/** @import { Curve, Samples } from "../runtime/commands.js" */
/** @import { Plot, Series } from "../page/chart.js" */
/** @import { Words } from "../page/language.js" */
/** @typedef {keyof typeof VIEWS} View */

const REST_MS = 300;
/** The chart may take one part in this many of the time. */
const THRIFT = 12;
const CELLS = phrase("Cells", "细胞数");
const VIEWS = {
  agents: { name: phrase("Agents", "个体"), y: phrase("Agents", "个体数") },
  states: { name: phrase("States", "状态"), y: CELLS },
  numbers: { name: phrase("Numbers", "数值"), y: phrase("Value", "数值") },
  population: { name: phrase("Population", "细胞数"), y: CELLS },
  damage: {
    name: phrase("Damage", "损伤"),
    y: phrase("Cells that differ (damage)", "不同的细胞数（损伤）"),
  },
};

/** @type {(view: View, curves: Curve[]) => Curve[]} */
const curvesFor = (view, curves) => curves.filter((curve) => curve.view === view);

/** @type {(view: View, samples: Samples) => Series[]} */
function seriesOf(view, { columns, curves }) {
  const { twin } = reading.value;
  /** @type {(column: string, label: Words, style?: object) => Series} */
  const curve = (column, label, style) => {
    const data = (columns[column] ?? []).flatMap((y, at) =>
      y === null ? [] : { x: columns.generation[at], y },
    );
    return { label, data, ...style };
  };
  if (view === "damage") return [curve("damage", VIEWS.damage.name)];
  if (view === "population" && twin)
    return [curve("population", TWIN_NAMES[0]), curve("twin_population", TWIN_NAMES[1])];
  if (view === "population") {
    return [
      curve("population", phrase("Population", "总数")),
      curve("births", phrase("Births", "诞生"), { borderWidth: 1 }),
      curve("deaths", phrase("Deaths", "死亡"), { borderWidth: 1 }),
    ];
  }
  return curvesFor(view, curves).flatMap(({ column, title, colour: own }, index) => {
    const colour = own ?? index;
    if (!twin) return curve(column, title, { colour });
    const spared = joined(title, phrase(", without", "（没有事件）"));
    const thin = { colour, borderDash: [5, 4], borderWidth: 1, pointStyle: "line" };
    return [
      curve(column, title, { colour, borderDash: [] }),
      curve(`twin_${column}`, spared, thin),
    ];
  });
}

/** @type {(view: View, samples: Samples) => Plot} */
function plotOf(view, samples) {
  const first = Number(reading.value.first);
  const last = Math.max(
    Number(reading.value.reached),
    samples.columns.generation?.at(-1) ?? 0,
    first + 10,
  );
  return {
    x: phrase("Generation", "代数"),
    y: VIEWS[view].y,
    xScale: { min: first, max: last },
    yScale: view === "numbers" ? {} : { ticks: { precision: 0 } },
    series: seriesOf(view, samples),
    marks: events.value.map(({ kind, generation }) => ({
      x: Number(generation),
      label: EVENT_KINDS[kind].name,
    })),
  };
}

function askForRange() {
  const { first, reached } = reading.value;
  /** @type {import("../patterns/progress-form.js").Task} */
  const save = async ({ first: from = "", last = "" }, progress) => {
    downloadCsv("run", await ask("figures.run_table", { first: from, last }, progress));
    dialog.close();
  };
  const dialog = openDialog(
    phrase("Export CSV", "导出 CSV"),
    progressForm(
      save,
      hint(
        phrase(
          "A row for every generation, up to 100,000 at a time.",
          "每一代一行，一次最多 100,000 代。",
        ),
      ),
      row(
        field(phrase("From generation", "起始代数"), input("first", first)),
        field(phrase("To generation", "结束代数"), input("last", reached)),
        submit(phrase("Save CSV", "保存 CSV"), { class: "primary" }),
      ),
    ),
  );
}

/** @returns {Words[][]} The counters as they stand. */
function numbersNow() {
  const { generation, population, measures, twin } = reading.value;
  /** @type {(cells: string, numbers: Record<string, number>) => string[]} */
  const line = (cells, numbers) => [grouped(cells), ...Object.values(numbers).map(rounded)];
  return [
    [
      phrase(`Generation ${grouped(generation)}`, `第 ${grouped(generation)} 代`),
      CELLS,
      ...Object.keys(measures),
    ],
    [twin ? TWIN_NAMES[0] : "", ...line(population, measures)],
    ...(twin ? [[TWIN_NAMES[1], ...line(twin.population, twin.measures)]] : []),
  ];
}

function build() {
  const chart = new LiveChart(
    phrase("The run's curves, by generation", "本次运行随代数变化的曲线"),
  );
  const view = new Signal(/** @type {View} */ ("population"));
  const offered = new Signal("");
  /** Until the user has chosen, the view is the first in which something moves. */
  let chosen = false;
  const choices = el("div", { onclick: () => (chosen = true) });
  offered.subscribe((names) => {
    const views = /** @type {View[]} */ (names.split(" ").filter(Boolean));
    chosen &&= views.includes(view.value);
    show(
      choices,
      views.length > 1 &&
        switches(
          view,
          views.map((name) => [name, VIEWS[name].name]),
        ),
    );
  });
  const draw = async () => {
    const samples = await ask("timeline.samples");
    const own = /** @type {View[]} */ (["agents", "states", "numbers"]).filter(
      (name) => curvesFor(name, samples.curves).length,
    );
    const usual = own.length ? [] : ["population"];
    offered.value = [...own, ...usual, reading.value.twin ? "damage" : ""].join(" ");
    /** @param {Curve} curve */
    const moves = ({ column }) => new Set(samples.columns[column]).size > 1;
    const lively = own.find((name) => curvesFor(name, samples.curves).some(moves));
    if (!chosen) view.value = lively ?? own[0] ?? "population";
    await chart.draw(plotOf(view.value, samples));
  };
  const redraw = latestOnly(async () => {
    const began = performance.now();
    await draw();
    const rest = Math.max(REST_MS, Math.min(THRIFT * (performance.now() - began), 3 * REST_MS));
    await new Promise((resolve) => setTimeout(resolve, rest));
  });
  const progress = partOf(reading, (now) => [
    now.generation,
    now.revision,
    now.ruleKey,
    now.model?.partial,
  ]);
  followEvents(runChart.shown);
  for (const signal of [runChart.shown, progress, events, view])
    signal.subscribe(() => runChart.shown.value && redraw());
  // Paused and in turn, so that the chart, the numbers and the link are of one generation.
  const figure = async () => {
    await pause();
    return inTurn(async () => {
      await draw();
      const source = await ask("figures.of_run", { panel: currentPanel.value });
      const [plot, table] = [/** @type {Plot} */ (chart.plot), numbersNow()];
      return { name: view.value, title: VIEWS[view.value].name, plot, source, table };
    });
  };
  const actions = figureActions(figure, askForRange);
  runChart.element.append(chart.element, el("footer", {}, choices, timelineSlider(), actions));
}

export function installRunChart() {
  runChart.shown.subscribe((now) => now && !runChart.element.firstChild && build());
}
