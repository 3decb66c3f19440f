/** A job's rows: as a list from which any trial opens on the board, and as a CSV file. */

import { downloadCsv } from "../figures/bar.js";
import { button, field, hint, input, row, select } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { grouped, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { REPEATS } from "../page/presses.js";
import { openRun } from "../session/actions.js";
import { latestOnly } from "../session/queue.js";
import { ask } from "../session/session.js";

/** @import { Child } from "../page/dom.js" */
/** @import { Job } from "./job.js" */

const LISTED = 6;
const COMBINATION = phrase("Combination of values", "取值组合");
/** Few enough for the board's worker to spell between two frames. */
const EXPORTED_AT_ONCE = 1000;

/**
 * @param {Child[]} header
 * @param {Child[][]} rows
 */
export function table(header, rows) {
  const head = el("tr", {}, ...header.map((cell) => el("th", { scope: "col" }, cell)));
  const body = rows.map((cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, cell))));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...body));
}

/**
 * @param {Job} job
 * @param {string} name
 */
export async function saveCsv(job, name) {
  const rows = [...(await job.order())].flatMap((number) => job.results[number] ?? []);
  const parts = [];
  // More may come while it is being written.
  const whole = { recipe: job.plan.recipe, curves: job.curves, done: job.done.value };
  for (let start = 0; start === 0 || start < rows.length; start += EXPORTED_AT_ONCE) {
    const some = { rows: rows.slice(start, start + EXPORTED_AT_ONCE), first: start === 0 };
    parts.push(await ask("experiments.table", { ...whole, ...some }));
  }
  downloadCsv(name, new Blob(parts));
}

/**
 * @param {Job} job
 * @param {import("../page/signal.js").Readable<string>} measure A column to add to the usual ones.
 */
export function trialList(job, measure) {
  const { count, points: values, pointNames, columns, titles, recipe } = job.plan;
  const trials = count / (values.length || 1);
  const which = select(
    "value",
    pointNames.map((name, index) => [`${index}`, name]),
  );
  const from = input("first_trial", 1, { inputmode: "numeric" });
  const list = el("div", { class: "trial-list" });
  let listed = "";

  const firstTrial = () => Math.min(Math.max(Math.floor(Number(from.value)) || 1, 1), trials);
  const update = async () => {
    if (!details.open) return;
    const [all, first] = [await job.trialsAt(Number(which.value)), firstTrial()];
    const numbers = [...all.subarray(first - 1, first - 1 + LISTED)];
    // A list that is rebuilt under the pointer would lose clicks and focus.
    const state = `${numbers.map((number) => (job.results[number] ? number : "?"))} ${first} ${measure.value}`;
    if (state === listed) return;
    listed = state;
    const { header, cells, rows } = await ask("experiments.listed", {
      ...{ recipe, curves: job.curves, measure: measure.value },
      trials: numbers.map((number) => job.results[number] ?? []),
    });
    const openers = numbers.map((number, at) => opener(recipe, number, first + at, rows[at]));
    show(
      list,
      table(
        header,
        openers.map((open, at) => [open, ...cells[at]]),
      ),
    );
  };
  const refresh = latestOnly(() => update().catch((error) => ((listed = ""), complain(error))));
  const more = button(
    phrase("Next", "下一页"),
    () => {
      from.value = `${firstTrial() + LISTED > trials ? 1 : firstTrial() + LISTED}`;
      return refresh();
    },
    REPEATS,
  );
  /** @type {HTMLDetailsElement} */
  const details = el(
    "details",
    { ontoggle: refresh, oninput: refresh },
    el("summary", {}, phrase("Open a trial on the board", "在棋盘上打开某次试验")),
    row(
      values.length > 0 && field(values[0].length > 1 ? COMBINATION : titles[columns[0]], which),
      field(phrase("From trial", "起始序号"), from),
      more,
    ),
    hint(
      "classic" in job.plan.recipe
        ? phrase(
            "It opens at the generation that its row describes.",
            "试验会在该行所描述的那一代打开。",
          )
        : phrase("It opens at its start.", "试验会从开局打开。"),
    ),
    list,
  );
  job.done.subscribe(refresh);
  measure.subscribe(refresh);
  return details;
}

/** @type {(recipe: object, number: number, row: any[] | null) => Promise<void>} With its row, where that describes it. */
export async function openTrial(recipe, number, row) {
  const title = phrase("Opening the trial…", "正在打开试验…");
  await openRun(await ask("experiments.run_file", { recipe, number, row }, { title }));
}

/** @type {(recipe: Record<string, any>, number: number, trial: number, row: any[] | null) => Child} */
function opener(recipe, number, trial, row) {
  const open = () => openTrial(recipe, number, "classic" in recipe ? row : null);
  return button(phrase(`Open ${grouped(trial)}`, `打开 ${grouped(trial)}`), open, {
    class: "link",
  });
}
