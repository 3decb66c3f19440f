/** The sliders, switches and menus of the model on the board. */

import { input, select, uniqueId } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { joined, phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { Signal, computed, partOf } from "../page/signal.js";
import { change, restore } from "../session/actions.js";
import { playAfter, running } from "../session/player.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { status } from "../session/session.js";

/** @import { Parameter } from "../runtime/commands.js" */

const MISSED = phrase(
  "Replaying this save does not give what was saved. The save itself is left as it was. The model may use the clock, or have been run with another NumPy.",
  "重放这个存档得到的结果与保存时不同。存档本身保持原样。模型可能用到了时钟，或当时用的是另一个版本的 NumPy。",
);
const RESTARTS = phrase(" (starts again)", "（会重新开始）");

/** Code that the user has asked to edit. The Code tab takes it from here. */
export const codeToEdit = new Signal(/** @type {{source: string} | null} */ (null));

/**
 * @typedef {object} Widget What sets one parameter. Its value is text, which Python judges.
 * @property {HTMLElement[]} inputs The first has the parameter's label.
 * @property {() => string} read
 * @property {(value: string) => void} write
 */

/** @type {(parameter: Parameter) => Widget} */
function sliderFor({ name, title, slider }) {
  const [min, max, step] = slider ?? [];
  const range = el("input", { type: "range", min, max, step });
  const label = joined(title, phrase(": value", "：数值"));
  const box = input(name, "", { inputmode: "decimal", "aria-label": label });
  range.addEventListener("input", () => (box.value = range.value));
  return {
    inputs: [range, box],
    read: () => box.value,
    write: (value) => [box, range].forEach((each) => (each.value = value)),
  };
}

/** @type {(parameter: Parameter) => Widget} */
function switchFor({ name }) {
  const box = el("input", { type: "checkbox", role: "switch", name });
  return {
    inputs: [box],
    read: () => (box.checked ? "True" : "False"),
    write: (value) => (box.checked = value === "True"),
  };
}

/** @type {(parameter: Parameter) => Widget} */
function menuFor({ name, menu }) {
  const list = select(name, menu);
  return { inputs: [list], read: () => list.value, write: (value) => (list.value = value) };
}

/** @param {Parameter} parameter */
function control(parameter) {
  const { name, title, restarts } = parameter;
  const widgetFor = parameter.switch ? switchFor : parameter.slider ? sliderFor : menuFor;
  const { inputs, read, write } = widgetFor(parameter);
  const follow = () =>
    write(`${explanation.value.model?.parameters.find((one) => one.name === name)?.value}`);
  const set = () => change("models.set_parameter", { name, value: read() }, { stop: restarts });
  const send = () =>
    (restarts && running.value ? playAfter(set()) : set()).catch(
      (error) => (complain(error), follow()),
    );
  for (const each of inputs) each.addEventListener("change", send);
  const id = (inputs[0].id = uniqueId());
  const named = el("label", { for: id }, title, restarts && el("small", {}, RESTARTS));
  return { element: el("div", { class: "slider" }, named, ...inputs), follow };
}

/** The sliders, switches and menus, under any cautions. Empty under any other rule. */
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
