/** Which controls and panels an embed shows: `controls=` and `panels=`, each a list or `none`. */

import { address, embedded } from "./address.js";
import { phrase } from "./language.js";
import { notify } from "./notices.js";
import { Signal } from "./signal.js";

export const CONTROLS = {
  buttons: phrase("Start, Pause, Reset", "开始、暂停、重置"),
  readouts: phrase("Generation, population", "代数与细胞数"),
  speed: phrase("Speed", "速度"),
  steps: phrase("Step, fill, undo", "单步、填充、撤销"),
  tools: phrase("Tools, zoom", "工具与缩放"),
};

/** @type {(text: string | undefined) => string[] | undefined} */
const listIn = (text) =>
  text
    ?.toLowerCase()
    .split(/[\s,，]+/)
    .filter(Boolean);

const panels = listIn(address.panels) ?? ("lesson" in address ? ["lessons"] : []);
/** @type {Set<string>} */
const panelNames = new Set();
const needed = new Signal(/** @type {string[]} */ ([]));

/** @param {string[]} names Of the panels that a lesson's tasks need, whatever the address says. */
export function needPanels(names) {
  if (wantsPanel({ id: "lessons", tab: "learn" })) needed.value = [...needed.value, ...names];
}

/**
 * Say which of a parameter's names are unknown.
 * @param {string} parameter
 * @param {string[]} names
 * @param {string[]} choices
 * @returns {boolean} Whether all are known.
 */
function check(parameter, names, choices) {
  const known = [...choices, "all", "none"];
  const unknown = names
    .filter((name) => !known.includes(name))
    .join(",")
    .slice(0, 60);
  if (!unknown) return true;
  const [setting, list] = [`${parameter}=${unknown}`, known.join(", ")];
  const words = phrase(
    `The address says ${setting}, which was left out. Choose from: ${list}.`,
    `网址中的 ${setting} 无效，已忽略。可选值：${list}。`,
  );
  notify(words, { error: true });
  return false;
}

/** @param {Pick<import("./panels.js").Panel, "id" | "tab">} panel */
export function wantsPanel({ id, tab }) {
  panelNames.add(tab).add(id);
  // Embeds were made while the editor was a part of Learn.
  const names = [id, tab, "all", tab === "code" ? "learn" : ""];
  return !embedded || names.some((name) => [...panels, ...needed.value].includes(name));
}

export function applyChoices() {
  const all = Object.keys(CONTROLS);
  const wanted = listIn(address.controls) ?? all;
  const shown = check("controls", wanted, all) && !wanted.includes("all") ? wanted : all;
  document.documentElement.dataset.controls = shown.join(" ");
  // By then the panels have been laid out, and have told us their names.
  queueMicrotask(() => check("panels", panels, [...panelNames]));
}
