/** The run's chart, with the timeline under it: cells, a model's curves, or a twin's damage. */

import { downloadCsv, figureBar } from "../figures/bar.js";
import { LiveChart } from "../figures/chart.js";
import { curveKeys } from "../figures/keys.js";
import { figureKind } from "../figures/opening.js";
import { field, hint, input, row, submit, switches } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { runChart } from "../page/dock.js";
import { el, owned, show } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { currentPanel, showPanel } from "../page/panels.js";
import { Signal, partOf } from "../page/signal.js";
import { progressForm } from "../patterns/progress-form.js";
import { change } from "../session/actions.js";
import { adoptSettings } from "../session/log.js";
import { pause } from "../session/player.js";
import { latestOnly } from "../session/queue.js";
import { reading } from "../session/readings.js";
import { ask, inTurn } from "../session/session.js";
import { choice } from "./observations.js";
import { timelineSlider } from "./timeline.js";

/** @import { Charted, Figure } from "../runtime/commands.js" */

const REST_MS = 300;
/** The chart may take one part in this many of the time. */
const THRIFT = 12;
const REPLAYING = phrase("Replaying…", "正在重放…");

/** What the user or a figure asks for. Until then Python picks a measure in which something moves. */
const chosen = new Signal({ measure: "", shown: /** @type {Record<string, boolean>} */ ({}) });

/** @param {Partial<typeof chosen.value>} part */
const choose = (part) => void (chosen.value = { ...chosen.peek(), ...part });

/** @param {Charted | null} charted */
function askForRange(charted) {
  const { first, reached } = reading.value;
  const dots = charted?.drawing.series.find(({ style }) => style === "dots");
  const end = dots ? Math.max(Number(reached), ...dots.x) : reached;
  /** @type {import("../patterns/progress-form.js").Task} */
  const save = async ({ first: from = "", last = "" }, progress) => {
    const request = { first: from, last, observed: choice.value };
    downloadCsv("run", await ask("chart.rows", request, progress));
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
        field(phrase("To generation", "结束代数"), input("last", end)),
        submit(phrase("Save CSV", "保存 CSV"), { class: "primary" }),
      ),
    ),
  );
}

/** @param {Signal<Charted | null>} charted */
function measureSwitches(charted) {
  const shown = new Signal("");
  charted.subscribe((now) => (shown.value = now?.view.measure ?? ""));
  const element = el("div", { onclick: () => choose({ measure: shown.value }) });
  partOf(charted, (now) => Object.entries(now?.measures ?? {})).subscribe((measures) =>
    show(element, measures.length > 1 && owned(() => switches(shown, measures))),
  );
  return element;
}

function build() {
  const keys = curveKeys((column, shown) => {
    choose({ shown: { ...chosen.value.shown, [column]: shown } });
    return draw(); // At once, and not after the chart's rest.
  });
  const chart = new LiveChart(
    phrase("The run's curves, by generation", "本次运行随代数变化的曲线"),
    keys,
  );
  const charted = new Signal(/** @type {Charted | null} */ (null));
  /** @param {boolean} [exported] Its caption then has the error, which takes a replay. */
  const draw = async (exported = false) => {
    const asked = chosen.value;
    const request = { ...asked, observed: choice.value, with_error: exported };
    const options = exported ? { title: REPLAYING } : {};
    const now = await ask("chart.draw", request, options).catch((error) => {
      if (error?.code !== "files_not_here") throw error;
      return ask("chart.draw", asked); // A link came without the table, as the Fit panel says.
    });
    if (asked !== chosen.value) return now;
    // A choice lapses with its measure, so that the next twin does not begin with its damage.
    if (now.view.measure !== asked.measure) asked.measure = "";
    await chart.draw((charted.value = now).drawing);
    return now;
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
  for (const signal of [runChart.shown, progress, chosen, choice])
    signal.subscribe(() => runChart.shown.value && redraw());
  // Paused and in turn, so that the drawing and the run are of one moment.
  const drawn = async () => {
    await pause();
    return inTurn(async () => {
      const { drawing, view } = await draw(true);
      const sources = { run: await ask("chart.source") };
      const panel = currentPanel.value;
      return { figure: { kind: "run", sources, view: { ...view, panel } }, drawing };
    });
  };
  const footer = [
    measureSwitches(charted),
    timelineSlider(),
    figureBar(drawn, () => askForRange(charted.value)),
  ];
  runChart.element.append(keys.element, chart.element, el("footer", {}, ...footer));
}

/** @param {Figure} figure */
async function reopen({ view }) {
  const shown = await change("chart.reopen", { view }, { title: REPLAYING });
  adoptSettings({ observed: view.observed ?? null });
  choose({ measure: `${view.measure}`, shown });
  if (!runChart.shown.value) showPanel("timeline");
}

export function installRunChart() {
  choice.subscribe((now) => now && choose({ measure: "observed" }));
  // Another of the gallery's models opens on its own curves.
  partOf(reading, (now) => now.rule).subscribe(() =>
    choose({ shown: {}, ...(!choice.peek() && { measure: "" }) }),
  );
  runChart.shown.subscribe((now) => now && !runChart.element.firstChild && build());
  figureKind("run").subscribe((figure) => figure && reopen(figure).catch(complain));
}
