/** The model on the board: what the gallery says of it, and its sliders. */

import { button, hint, input, row, select, uniqueId } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { joined, phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { Signal, computed, partOf } from "../page/signal.js";
import { change, restore } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { ask, status } from "../session/session.js";

/** @import { GalleryEntry, Parameter } from "../runtime/commands.js" */

const MISSED = phrase(
  "Replaying this save does not give what was saved. The save itself is left as it was. The model may use the clock, or have been run with another NumPy.",
  "重放这个存档得到的结果与保存时不同。存档本身保持原样。模型可能用到了时钟，或当时用的是另一个版本的 NumPy。",
);
const RESTARTS = phrase(" (starts again)", "（会重新开始）");

/** Code that the user has asked to edit. The Code tab takes it from here. */
export const codeToEdit = new Signal(/** @type {{source: string} | null} */ (null));

/** @type {Promise<GalleryEntry[]> | undefined} */
let entries;
export const galleryEntries = () => (entries ??= ask("models.gallery"));

/** @param {Parameter} parameter */
function control({ name, title, slider, menu, restarts }) {
  const id = uniqueId();
  const [min, max, step] = slider ?? [];
  const range = slider && el("input", { type: "range", id, min, max, step });
  const label = joined(title, phrase(": value", "：数值"));
  const box = slider
    ? input(name, "", { inputmode: "decimal", "aria-label": label })
    : select(name, menu, { id });
  const follow = () => {
    const now = explanation.value.model?.parameters.find((one) => one.name === name);
    for (const each of [box, range]) if (each) each.value = `${now?.value}`;
  };
  const send = () =>
    change("models.set_parameter", { name, value: box.value }, { stop: restarts }).catch(
      (error) => (complain(error), follow()),
    );
  range?.addEventListener("input", () => (box.value = range.value));
  for (const each of [range, box]) each?.addEventListener("change", send);
  const named = el("label", { for: id }, title, restarts && el("small", {}, RESTARTS));
  return { element: el("div", { class: "slider" }, named, range, box), follow };
}

/** The sliders and menus, under any cautions. Empty under any other rule. */
export function modelControls() {
  const [cautions, sliders] = [el("div", { class: "sliders" }), el("div", { class: "sliders" })];
  /** @type {ReturnType<typeof control>[]} */
  let controls = [];
  // Not rebuilt for a new value, which would take the slider from under the finger.
  partOf(explanation, ({ model }) => model?.source).subscribe(() => {
    controls = explanation.value.model?.parameters.map(control) ?? [];
    show(sliders, ...controls.map((one) => one.element));
  });
  explanation.subscribe(() => controls.forEach((one) => one.follow()));
  partOf(reading, ({ model }) => model?.cautions ?? []).subscribe((all) =>
    show(cautions, ...all.map((one) => el("p", { class: "caution" }, one.message))),
  );
  return [cautions, sliders];
}

/** A save shows its layers at once. The rest of its model's state is then replayed. */
export function restoreSaves() {
  const waiting = partOf(reading, ({ model, number }) => model?.partial && number);
  computed(() => status.value === "ready" && waiting.value).subscribe(
    (run) => run && restore().catch(complain),
  );
  partOf(reading, ({ model }) => model?.missed).subscribe(
    (missed) => missed && notify(MISSED, { stay: true }),
  );
}

/** @param {GalleryEntry | undefined} entry */
export function modelCard(entry) {
  const edit = () => (codeToEdit.value = { source: explanation.value.model?.source ?? "" });
  const leave = () => change("rules.choose", { rule: "B3/S23" }, { stop: true });
  return [
    entry && el("p", {}, entry.about, " ", el("b", {}, entry.question)),
    row(
      button(phrase("Edit this model", "编辑此模型"), edit),
      button(phrase("Back to Life", "回到生命游戏"), leave),
    ),
    entry && hint(entry.reference),
  ];
}
