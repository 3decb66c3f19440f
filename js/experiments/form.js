/** The form for an experiment on the board's rule. Its values travel in the run file's settings. */

import { EVENT_KINDS, SUDDEN } from "../lab/run-data.js";
import { field, folded, form, hint, input, row, select, submit } from "../page/controls.js";
import { el, set, show } from "../page/dom.js";
import { joined, phrase } from "../page/language.js";
import { partOf } from "../page/signal.js";
import { settings } from "../session/log.js";
import { explanation } from "../session/rule.js";
import { ask } from "../session/session.js";
import { titleOf } from "./words.js";

/** @import { Words } from "../page/language.js" */
/** @typedef {[value: string, label: Words][]} Choices */

/** @type {Record<string, string>} */
const SUGGESTED = {
  density: "0.05, 0.1, 0.2, 0.4, 0.6, 0.7, 0.8",
  size: "8, 16, 32, 64, 96, 128",
  generation: "0, 100, 300, 1000, 3000",
  rule: "B3/S23, B36/S23, B3678/S34678, B368/S245",
};
const FRESH_STARTS = phrase(
  ". Each trial starts afresh, without the board's drawings and events. More settings can change that.",
  "。每次试验都重新开局，不含棋盘上的手绘和事件；可在“更多设置”里更改。",
);
const OF_EVENT = ["generation", "strength"];
const NUMERIC = { inputmode: "numeric" };

/**
 * An event's fields. An experiment has a rule and a density of its own, and no aiming.
 * @param {string} kind
 */
const fieldsOf = (kind) =>
  (EVENT_KINDS[kind]?.fields ?? [])
    .filter(({ name }) => !["invader", "direction"].includes(name))
    .map((one) => ({ ...one, name: one.name.replace(/^(rule|density)$/, "event_$1") }));

/** @param {string} kind */
const strengthOf = (kind) => fieldsOf(kind).find(({ tried }) => tried);

const WHEN = { name: "generation", label: phrase("At generation", "发生在第几代"), value: "500" };
const AMOUNT = { name: "amount", label: phrase("Writes", "写入数值"), value: "0" };
const EVENT_FIELDS = [WHEN, ...SUDDEN.flatMap(([kind]) => fieldsOf(kind)), AMOUNT].filter(
  ({ name }, index, all) => all.findIndex((other) => other.name === name) === index,
);
const EVENT_NAMES = ["kind", "place", ...EVENT_FIELDS.map(({ name }) => name)];

/** @returns {Choices} What can be varied under the board's rule. */
function factors() {
  const { model } = explanation.value;
  /** @type {Choices} */
  const usual = [
    ["density", titleOf("density")],
    ["size", titleOf("size")],
    ["generation", phrase("Event time", "事件的时间")],
    ["strength", phrase("Event strength", "事件的强度")],
    ["rule", titleOf("rule")],
  ];
  if (!model) return usual;
  const taken = ["rule", model.ownStart && "density", ...model.parameters.map(({ name }) => name)];
  /** @type {Choices} */
  const own = model.parameters.map(({ name, title }) => [name, title]);
  return [...own, ...usual.filter(([name]) => !taken.includes(name))];
}

/** @type {(factor: string, kind: string) => string} */
function suggestion(factor, kind) {
  const parameter = explanation.value.model?.parameters.find(({ name }) => name === factor);
  if (!parameter)
    return factor === "strength" ? (strengthOf(kind)?.tried ?? "") : (SUGGESTED[factor] ?? "");
  if (!parameter.slider) return parameter.menu.map(([choice]) => choice).join(", ");
  const [least, most, step] = parameter.slider;
  const stops = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((tenth) => least + ((most - least) * tenth) / 10);
  return [
    ...new Set(stops.map((stop) => Number((Math.round(stop / step) * step).toPrecision(6)))),
  ].join(", ");
}

/** @type {(control: HTMLSelectElement, choices: Choices) => void} Its value stays, if it can. */
function offer(control, choices) {
  const { value } = control;
  show(control, ...select("", choices).options);
  control.selectedIndex = Math.max(
    0,
    choices.findIndex(([one]) => one === value),
  );
}

/** @param {(experiment: object) => Promise<void>} run */
export function experimentForm(run) {
  const [vary, by, kind, state] = [
    select("vary", []),
    select("by", []),
    select("kind", SUDDEN),
    select("state", []),
  ];
  const [values, byValues, rule] = [
    input("values", SUGGESTED.density),
    input("by_values"),
    input("rule"),
  ];
  const place = select("place", [
    ["fixed", phrase("At x, y", "在 x、y 处")],
    ["random", phrase("At random", "随机位置")],
  ]);
  const subject = hint();
  const element = form(
    async (typed) => run(await experimentOf(typed)),
    subject,
    row(field(phrase("What to vary", "改变什么"), vary), field(phrase("And also", "同时改变"), by)),
    field(phrase("Values to try", "要尝试的取值"), values),
    field(phrase("Values of the second", "第二个因素的取值"), byValues),
    row(
      field(phrase("Event", "事件"), kind),
      field(phrase("Place", "位置"), place),
      ...EVENT_FIELDS.map(({ name, label, value }) =>
        field(label, name === "state" ? state : input(name, value)),
      ),
      field(phrase("Trials for each", "每个取值试验几次"), input("trials", 50, NUMERIC)),
    ),
    moreSettings(rule),
    submit(phrase("Run the experiment", "运行实验"), { class: "primary" }),
  );
  const controls = [...element.querySelectorAll("input"), ...element.querySelectorAll("select")];
  const all = () => Object.fromEntries(controls.map(({ name, value }) => [name, value]));
  const arrange = () => {
    const unused = unusedFields(all());
    for (const control of controls) {
      control.disabled = unused.includes(control.name);
      control.closest(".field")?.toggleAttribute("hidden", control.disabled);
    }
    const { model, rule: spelling } = explanation.value;
    const name = model
      ? joined(
          phrase("the model on the board", "棋盘上的模型"),
          spelling === "model" ? "" : ` (${spelling})`,
        )
      : rule.value || spelling;
    show(
      subject,
      ![vary.value, by.value].includes("rule") && joined(phrase("Rule: ", "规则："), name),
      model && !all().start && FRESH_STARTS,
    );
  };
  const takeDefaults = () => {
    for (const { name, value, tried } of fieldsOf(kind.value)) {
      if (tried || name === "state")
        controls
          .filter((one) => one.name.replace("amount", "state") === name)
          .forEach((one) => (one.value = value));
    }
  };
  for (const [factor, list] of [
    [vary, values],
    [by, byValues],
  ]) {
    const suggest = () => (list.value = suggestion(factor.value, kind.value));
    factor.addEventListener("change", suggest);
    kind.addEventListener("change", () => factor.value === "strength" && suggest());
  }
  kind.addEventListener("change", takeDefaults);
  element.addEventListener(
    "change",
    () => (settings.value = { ...settings.value, experiment: all() }),
  );
  let ofModel = false;
  partOf(explanation, ({ rule: name, states, model }) => [
    name,
    states,
    model?.source,
    model?.numeric,
  ]).subscribe(() => {
    const [before, own] = [
      vary.value,
      explanation.value.model?.parameters.some(({ name }) => name === "density"),
    ];
    // What was only the last model's default is no choice of the user's.
    if (ofModel && !vary.selectedIndex) vary.value = "";
    ofModel = Boolean(explanation.value.model);
    offer(vary, factors());
    offer(by, [["", phrase("Nothing", "不改变")], ...factors()]);
    offer(
      state,
      explanation.value.states.map((name, number) => [`${number}`, name]),
    );
    if (vary.value !== before || own) values.value = suggestion(vary.value, kind.value);
    set(rule, { placeholder: explanation.value.rule });
    arrange();
  });
  partOf(settings, ({ experiment }) => experiment).subscribe((kept) => {
    // What was typed for another model's parameter says nothing about this rule.
    const fits = [...vary.options].some(({ value }) => value === kept?.vary);
    for (const control of fits ? controls : []) {
      const value = kept[control.name];
      if (typeof value === "string" && value !== control.value) control.value = value;
    }
    arrange();
  });
  return element;
}

/** @param {HTMLElement} rule */
function moreSettings(rule) {
  const edges = select("edges", [
    ["torus", phrase("Wrap round", "首尾相接")],
    ["walls", phrase("Walls", "围墙")],
  ]);
  const start = select("start", [
    ["", phrase("At random", "随机开局")],
    ["board", phrase("The board as it is", "当前的棋盘")],
  ]);
  const event = select("with_event", [
    ["", phrase("Only if varied", "仅在被改变时")],
    ["1", phrase("In every trial", "每次试验都有")],
  ]);
  const usual = { ...NUMERIC, placeholder: phrase("usual", "默认") };
  return folded(
    phrase("More settings", "更多设置"),
    el(
      "div",
      { class: "row roomy" },
      field(phrase("Start", "开局"), start),
      field(phrase("A sudden event", "突发事件"), event),
      field(titleOf("size"), input("size", "", usual)),
      field(titleOf("density"), input("density", 0.375, { inputmode: "decimal" })),
      field(phrase("Edges", "边界"), edges),
      field(phrase("Rule", "规则"), rule),
      field(phrase("Generation limit", "代数上限"), input("limit", "", usual)),
      field(phrase("Seed", "随机种子"), input("seed", 1, NUMERIC)),
    ),
  );
}

/** @param {Record<string, string>} typed Gives the fields that have no say, such as the varied ones. */
function unusedFields({ vary, by, kind, place, start, with_event: always }) {
  const { model, states } = explanation.value;
  const varied = [vary, by].map((name) => (name === "strength" ? strengthOf(kind)?.name : name));
  const struck = always || [vary, by].some((name) => OF_EVENT.includes(name));
  const names = fieldsOf(kind).map(({ name }) =>
    name === "state" && model?.numeric ? "amount" : name,
  );
  const ofEvent = struck ? ["kind", "generation", ...names, names.includes("x") && "place"] : [];
  return [
    ...varied,
    ...EVENT_NAMES.filter((name) => !ofEvent.includes(name)),
    ...(place === "random" ? ["x", "y"] : []),
    ...(start ? ["size", "density", "edges"] : []),
    ...(model ? ["rule", "edges", model.ownStart && "density"] : []),
    !states.length && "state",
    !by && "by_values",
  ];
}

/** @param {Record<string, string>} typed */
async function experimentOf({ start, ...typed }) {
  delete typed.with_event;
  const board = await ask("experiments.subject", { with_cells: Boolean(start) });
  const optional = ["size", "limit", "rule", "by"];
  const entries = Object.entries(typed).filter(
    ([name, value]) => value.trim() || !optional.includes(name),
  );
  const event = entries
    .filter(([name]) => EVENT_NAMES.includes(name))
    .map(([name, value]) => [name.replace("event_", ""), value]);
  const layer = explanation.value.model?.drawnOn;
  if (layer && event.length) event.push(["layer", layer]);
  const own = entries.filter(([name]) => !EVENT_NAMES.includes(name));
  return { ...board, ...Object.fromEntries(own), event: Object.fromEntries(event) };
}
