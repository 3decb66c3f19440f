/** A job's rows: as a list from which any trial opens on the board, and as a CSV file. */

import { downloadCsv } from "../figures/actions.js";
import { button, field, hint, input, row, select } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { grouped, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { REPEATS } from "../page/presses.js";
import { openRun } from "../session/actions.js";
import { ask } from "../session/session.js";
import { FATES, titleOf } from "./words.js";

/** @import { Child } from "../page/dom.js" */
/** @import { Job } from "./job.js" */

const LISTED = 6;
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

/** @param {Job} job */
async function tableOrder({ plan: { recipe } }) {
  const bytes = await ask("experiments.order", { recipe });
  return new Int32Array(bytes.slice().buffer);
}

/**
 * @param {Job} job
 * @param {string} name
 */
export async function saveCsv(job, name) {
  const rows = [...(await tableOrder(job))].flatMap((number) => job.results[number] ?? []);
  const parts = [];
  const { curves } = job; // More may come while it is being written.
  for (let start = 0; start === 0 || start < rows.length; start += EXPORTED_AT_ONCE) {
    const some = { rows: rows.slice(start, start + EXPORTED_AT_ONCE), first: start === 0 };
    parts.push(await ask("experiments.table", { recipe: job.plan.recipe, curves, ...some }));
  }
  downloadCsv(name, new Blob(parts));
}

/**
 * @param {Job} job
 * @param {() => string[]} wanted Which columns.
 */
export function trialList(job, wanted) {
  const { count, points: values, columns, titles, recipe } = job.plan;
  const trials = count / (values.length || 1);
  const which = select(
    "value",
    values.map((value, index) => [`${index}`, value.join(", ")]),
  );
  const from = input("first_trial", 1, { inputmode: "numeric" });
  const list = el("div", { class: "trial-list" });
  /** @type {Promise<Int32Array> | undefined} */
  let order;
  let listed = "";

  const firstTrial = () => Math.min(Math.max(Math.floor(Number(from.value)) || 1, 1), trials);
  const update = async () => {
    if (!details.open) return;
    const all = await (order ??= tableOrder(job));
    const [offset, first] = [Number(which.value) * trials, firstTrial()];
    const numbers = [
      ...all.subarray(offset, offset + trials).subarray(first - 1, first - 1 + LISTED),
    ];
    // A list that is rebuilt under the pointer would lose clicks and focus.
    const state = `${numbers.map((number) => (job.results[number] ? number : "?"))} ${first} ${wanted()}`;
    if (state === listed) return;
    listed = state;
    // A trial of many rows is a board of avalanches, and is shown by its longest.
    const longest = numbers.map(
      (number) => [...(job.results[number] ?? [])].sort((a, b) => b.at(-1) - a.at(-1))[0],
    );
    const request = { recipe, rows: longest.filter(Boolean), curves: job.curves };
    const [shown, named] = [wanted(), await ask("experiments.cells", request)];
    const rows = numbers.map((number, index) => {
      const cells = (longest[index] && named.shift()) ?? {};
      const open = opener(recipe, number, first + index, longest[index]);
      return [open, ...shown.map((name) => cellText(cells[name]))];
    });
    show(list, table([titleOf("trial"), ...shown.map((name) => titleOf(name, job.titles))], rows));
  };
  const refresh = () => update().catch((error) => ((order = undefined), complain(error)));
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
      values.length > 0 && field(titleOf(columns[0] ?? "", titles), which),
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
  return details;
}

/** @param {any} value */
const cellText = (value) =>
  FATES[value] ??
  value?.toLocaleString("en", Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : {}) ??
  "–";

/** @type {(recipe: Record<string, any>, number: number, trial: number, row?: any[]) => Child} */
function opener(recipe, number, trial, row) {
  const open = async () => {
    const request = { recipe, number, row: "classic" in recipe ? row : null };
    const title = phrase("Opening the trial…", "正在打开试验…");
    await openRun(await ask("experiments.run_file", request, { title }));
  };
  return button(phrase(`Open ${grouped(trial)}`, `打开 ${grouped(trial)}`), open, {
    class: "link",
  });
}
