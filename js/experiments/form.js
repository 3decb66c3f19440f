/** The form for an experiment on the board's rule. Its values travel in the run file's settings. */

import { choice, laidFile } from "../lab/observations.js";
import { field, folded, form, hint, input, row, select, submit } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { joined, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { partOf } from "../page/signal.js";
import { adoptSettings, settings } from "../session/log.js";
import { latestOnly } from "../session/queue.js";
import { explanation } from "../session/rule.js";
import { ask } from "../session/session.js";

/** @import { Control, ExperimentForm } from "../runtime/commands.js" */

const FRESH_STARTS = phrase(
  ". Each trial starts afresh, without the board's drawings and events.",
  "。每次试验都重新开局，不含棋盘上的手绘和事件。",
);
const SAME_STARTS = phrase(
  ". Each trial starts as this run began.",
  "。每次试验都从本次运行的开局出发。",
);

/** @param {string} file */
const comparedWith = (file) =>
  phrase(
    `Each trial runs to the last observation of ${file}, and its error is measured.`,
    `每次试验都运行到 ${file} 的最后一个观测值，并测量其误差。`,
  );

/** @param {(recipe: object) => Promise<void>} run */
export function experimentForm(run) {
  const [subject, fitted, main, more] = [
    hint(),
    hint(),
    el("div", { class: "section" }),
    el("div", { class: "row roomy" }),
  ];
  const element = form(
    async (typed) => run(await ask("experiments.recipe_from", { typed, observed: choice.value })),
    subject,
    fitted,
    main,
    folded(phrase("More settings", "更多设置"), more),
    submit(phrase("Run the experiment", "运行实验"), { class: "primary" }),
  );
  element.hidden = true;
  /** @type {ExperimentForm} */
  let declared = { rows: [], more: [], suggestions: [], factors: {}, subject: "", parameters: [] };
  /** @type {Map<string, {control: HTMLInputElement | HTMLSelectElement} & Control>} */
  const fields = new Map();

  /** @param {string} name */
  const valueOf = (name) => fields.get(name)?.control.value ?? "";
  /** @param {Record<string, string[]>} condition */
  const holds = (condition) =>
    Object.entries(condition).every(([name, values]) => values.includes(valueOf(name)));
  /** @type {(name: string, value: unknown) => boolean} */
  const takes = (name, value) => {
    const choices = fields.get(name)?.choices ?? [];
    return typeof value === "string" && (!choices.length || choices.some(([one]) => one === value));
  };
  /** Among several factors, each list of values says whose it is. */
  const nameLists = () => {
    for (const [factor, list] of Object.entries(declared.factors)) {
      const name = fields.get(factor)?.choices.find(([one]) => one === valueOf(factor))?.[1];
      const { control, label } = fields.get(list) ?? {};
      const own = name && valueOf("by") && joined(name, phrase(": values to try", "的取值"));
      for (const place of control?.labels ?? []) show(place, own || label);
    }
  };
  /** @param {Record<string, any>} values */
  const fill = (values) => {
    for (const [name, { control }] of fields)
      if (takes(name, values[name]) && control.value !== values[name]) control.value = values[name];
    for (const { control, unused } of fields.values()) {
      control.disabled = unused.some(holds);
      control.closest(".field")?.toggleAttribute("hidden", control.disabled);
    }
    nameLists();
    const varied = fields.get("rule")?.control.disabled;
    show(
      subject,
      !varied && joined(phrase("Rule: ", "规则："), valueOf("rule") || declared.subject),
      explanation.value.model && !valueOf("start") && FRESH_STARTS,
      valueOf("start") === "first" && SAME_STARTS,
    );
  };
  const takeKept = () => {
    // A form that was kept with fewer factors says nothing of the further ones.
    const none = Object.keys(declared.factors).map((factor) => [factor, ""]);
    const kept = { ...Object.fromEntries(none), ...settings.value.experiment };
    // What was typed for another model's parameter says nothing about this rule.
    for (const [factor, list] of Object.entries(declared.factors)) {
      const own = declared.parameters.includes(kept[factor]);
      const wasOwn = Array.isArray(kept.parameters) ? kept.parameters.includes(kept[factor]) : own;
      if (own !== wasOwn || !takes(factor, kept[factor])) kept[factor] = kept[list] = undefined;
    }
    fill(kept);
  };
  /** @param {Control} one */
  const fieldOf = (one) => {
    const { name, label, value, choices, keys: inputmode, placeholder } = one;
    const control = choices.length
      ? select(name, choices)
      : input(name, value, { inputmode, placeholder });
    control.value = value;
    fields.set(name, { ...one, control });
    return field(label, control);
  };
  const build = async () => {
    const fresh = await ask("experiments.form");
    if (JSON.stringify(fresh) === JSON.stringify(declared)) return;
    declared = fresh;
    fields.clear();
    show(
      main,
      ...fresh.rows.map((some) => (some[1] ? row(...some.map(fieldOf)) : fieldOf(some[0]))),
    );
    show(more, ...fresh.more.map(fieldOf));
    takeKept();
    element.hidden = false;
  };

  element.addEventListener("change", ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    for (const { when, values } of declared.suggestions)
      if (name in when && holds(when)) fill(values);
    const typed = Object.fromEntries([...fields.keys()].map((one) => [one, valueOf(one)]));
    const experiment = { ...typed, parameters: declared.parameters };
    settings.value = { ...settings.value, experiment };
  });
  laidFile.subscribe((file) => show(fitted, file && comparedWith(file)));
  explanation.subscribe(latestOnly(() => build().catch(complain)));
  partOf(settings, ({ experiment }) => experiment).subscribe(takeKept);
  return element;
}

/** @param {object} recipe Put its settings in the form, unless they are of another model. */
export async function showInForm(recipe) {
  const experiment = await ask("experiments.in_form", { recipe });
  if (experiment) adoptSettings({ experiment });
}
