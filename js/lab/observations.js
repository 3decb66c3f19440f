/** The Fit panel: one of the run's tables, laid over its curves. The choice travels in the run file. */

import { attach, dataFiles, references } from "../data/index.js";
import { openFigure } from "../figures/opening.js";
import { button, field, folded, hint, input, row, section, select } from "../page/controls.js";
import { chartPlace } from "../page/dock.js";
import { el, set, show } from "../page/dom.js";
import { filePicker } from "../page/files.js";
import { phrase } from "../page/language.js";
import { complain, explain, isCancellation } from "../page/notices.js";
import { showPanel } from "../page/panels.js";
import { computed, partOf } from "../page/signal.js";
import { goTo } from "../session/actions.js";
import { settings } from "../session/log.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";

/** @import { Laid } from "../runtime/commands.js" */
/** @import { Words } from "../page/language.js" */
/** @import { Readable, Signal } from "../page/signal.js" */
/** @typedef {Record<string, string>} Choice The `file`, and what the user has chosen of it. Python guesses the rest. */

export const FIT = "fit";
const NOT_A_TABLE = /\.(png|bmp|gif|jpe?g|npy|npz|mat|asc|py|rle|json)$/i;

/** @type {Readable<Choice | null>} */
export const choice = partOf(settings, ({ observed }) => (observed?.file ? observed : null));
/** The name of the table that lies over the run, or "". */
export const laidFile = computed(
  () => dataFiles.value.find(({ name }) => name === choice.value?.file)?.name ?? "",
);

/** @param {Choice | null} observed */
const choose = (observed) => (settings.value = { ...settings.value, observed });

export function showFit() {
  showPanel(FIT);
  document.querySelector("#panel-fit .chart")?.scrollIntoView({ block: "nearest" });
}

/** @param {string} file One of the run's. It rejects if that is no table of numbers. */
export async function layOver(file) {
  await ask("fit.laid", { observed: { file } });
  choose({ file });
  showFit();
}

/** @param {File[]} files A touch screen cannot drop one. */
async function addTable([file]) {
  if (file && (await attach([file]))) await layOver(file.name);
}

/** The controls of a choice. They stay in place, so that the one in use keeps the focus. */
function choiceFields() {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target: { name, value } }) => {
    // Another time column has other units.
    const afresh = name === "time" && { first: "", pace: "" };
    choose({ ...choice.value, ...afresh, [name]: value });
  };
  const [column, curve, time] = ["column", "curve", "time"].map((name) =>
    select(name, [], { onchange }),
  );
  const first = input("first", "", { inputmode: "numeric", onchange });
  const pace = input("pace", "", { inputmode: "decimal", onchange });
  const paced = field("", pace);
  return {
    main: row(
      field(phrase("Column", "数据列"), column),
      field(phrase("Compare with", "对比的曲线"), curve),
    ),
    timing: folded(
      phrase("Change how times become generations", "更改时间与代数的对应"),
      field(phrase("Time column", "时间列"), time),
      row(field(phrase("First generation", "起始代数"), first), paced),
    ),
    /** @param {Laid} laid */
    fill({ choice: now, menus, unit }) {
      for (const menu of [column, curve, time]) offer(menu, menus[menu.name], now[menu.name]);
      for (const box of [first, pace])
        if (box !== document.activeElement || !box.value) box.value = now[box.name];
      show(paced.children[0], phrase(`Generations per ${unit.en}`, `每${unit.zh}的代数`));
    },
  };
}

/** @type {(menu: HTMLSelectElement, choices: [string, Words][], chosen: string) => void} */
function offer(menu, choices, chosen) {
  show(menu, ...choices.map(([value, label]) => el("option", { value }, label)));
  menu.value = chosen;
}

/** @param {Signal<boolean>} visible */
export function fitSections(visible) {
  const table = select("file", [], {
    onchange: () => choose(table.value ? { file: table.value } : null),
  });
  const tableField = field(phrase("Table", "数据表"), table);
  const invitation = el(
    "div",
    { class: "section" },
    hint(
      phrase(
        "Lay a table of observations, such as cases by day, over the run's curves.",
        "把观测数据表（例如每日病例数）叠加到本次运行的曲线上。",
      ),
    ),
    filePicker(phrase("Open a table…", "打开数据表…"), (files) => addTable(files).catch(complain)),
  );
  const fields = choiceFields();
  const [guesses, about, error] = [hint(), hint(), el("output", { name: "error" })];
  const problem = el("p", { class: "problem", role: "alert" });
  let last = 0;
  const results = el(
    "div",
    { class: "section" },
    el("label", { class: "fit-error" }, phrase("Error (RMS)", "误差（均方根）"), error),
    row(
      button(phrase("Find the best parameters", "寻找最佳参数"), toExperiments, {
        class: "primary",
      }),
      button(phrase("Run to the last observation", "运行到最后的观测"), () => goTo(`${last}`)),
    ),
    guesses,
  );
  const off = button(phrase("Take the observations off", "移去观测值"), () => choose(null), {
    class: "link",
  });

  let asking = new AbortController();
  const refresh = async () => {
    asking.abort();
    const { signal } = (asking = new AbortController());
    const [observed, file] = [choice.value, laidFile.value];
    const names = dataFiles.value
      .map(({ name }) => name)
      .filter((name) => !NOT_A_TABLE.test(name) || name === file);
    offer(
      table,
      [
        ["", phrase("None", "不使用")],
        ...names.map((name) => /** @type {[string, string]} */ ([name, name])),
      ],
      file,
    );
    tableField.hidden = !names.length;
    invitation.hidden = Boolean(file);
    off.hidden = !file;
    show(error, "…");
    set(error, { "data-value": undefined });
    /** @type {Laid | null} */
    let laid = null;
    try {
      laid = observed && file ? await ask("fit.laid", { observed }, { signal }) : null;
      if (laid) fields.fill(laid);
      present(laid, laid?.problem);
      if (!observed || !laid || laid.problem) return;
      const found = await ask("fit.error", { observed }, { signal });
      show(error, found?.rounded);
      show(about, found?.about);
      set(error, { "data-value": found?.error });
    } catch (failure) {
      if (!isCancellation(failure)) present(laid, explain(failure));
    }
  };
  /** @type {(laid: Laid | null, trouble?: Words | null) => void} */
  const present = (laid, trouble) => {
    fields.main.hidden = fields.timing.hidden = !laid;
    results.hidden = about.hidden = !laid || Boolean(trouble);
    last = laid?.last ?? 0;
    show(problem, trouble);
    show(guesses, ...(laid?.guesses ?? []).flatMap((one) => [one, phrase(" ", "")]));
  };
  present(null);
  const run = partOf(reading, ({ revision, ruleKey }) => [revision, ruleKey]);
  for (const signal of [visible, choice, references, run])
    signal.subscribe(() => (visible.value ? refresh() : asking.abort()));
  return [
    section(
      phrase("How close is it to the data?", "与数据有多接近？"),
      invitation,
      chartPlace(visible),
      problem,
      results,
      tableField,
      fields.main,
      fields.timing,
      about,
      el("div", { class: "links" }, off),
    ),
  ];
}

async function toExperiments() {
  const experiment = { ...settings.value.experiment, ...(await ask("fit.trials_like")) };
  settings.value = { ...settings.value, experiment };
  await openFigure({ kind: "study", sources: {}, view: {} }); // With no recipe, it is the form.
}
