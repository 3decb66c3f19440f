/** The lab: the timeline with fate and census, and sudden events with their twins. */

import "./lab.css";

import { chartPlace } from "../page/dock.js";
import { byId, el, show } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { addPanel, currentPanel } from "../page/panels.js";
import { partOf } from "../page/signal.js";
import { series } from "../patterns/pattern.js";
import { ignore } from "../session/queue.js";
import { reading } from "../session/readings.js";
import { censusSection } from "./census.js";
import { eventSections } from "./events.js";
import { FIT, fitSections, layOver } from "./observations.js";
import { installRunChart } from "./run-chart.js";
import { examineTwins } from "./run-data.js";
import { timelineSections } from "./timeline.js";
import { labelTwins, twinSection } from "./twins.js";

/** The fate stands under the main controls, whichever panel is open. */
function showFate() {
  const line = byId("controls").appendChild(el("p", { class: "fate", role: "status" }));
  partOf(reading, ({ outcome, twin }) => ({
    fate: outcome?.fate,
    words: (twin ?? outcome)?.sentence,
  })).subscribe(({ fate, words }) => {
    line.dataset.fate = fate ?? "";
    show(line, words);
  });
}

/** @type {typeof series.take} Whoever is writing code stays with it. */
async function takeSeries(name) {
  const act = () => layOver(name);
  if (currentPanel.value === "python")
    return [
      { label: phrase("Lay it over the curves", "叠加到曲线上"), act: () => act().catch(complain) },
    ];
  await act().catch(ignore); // A table of words is only data.
  return [];
}

export function installLab() {
  series.take = takeSeries;
  showFate();
  labelTwins();
  examineTwins();
  installRunChart();
  addPanel({
    id: "timeline",
    tab: "lab",
    title: phrase("Fate", "结局"),
    build: (visible) => [...timelineSections(visible), censusSection(visible)],
  });
  addPanel({
    id: "events",
    tab: "lab",
    title: phrase("Events", "事件"),
    build: (visible) => [twinSection(), ...eventSections(visible), chartPlace(visible)],
  });
  addPanel({ id: FIT, tab: "lab", title: phrase("Fit", "拟合"), build: fitSections });
}
