/** Marking a class's hand-ins. Every answer is run again; nothing that a file claims is believed. */

import { phrase } from "../page/language.js";
import { notify, showProgress } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { ask, status } from "../session/session.js";
import { storedLessons } from "./progress.js";
import { Sandbox } from "./sandbox.js";
import { recall, store } from "./stored.js";

/** @import { KnownFile, MarkTable, MarkedHandIn } from "../runtime/commands.js" */
/** @import { Phrase } from "../page/language.js" */

/** @type {MarkTable} */
const EMPTY = { rows: [], lessons: {}, unmarked: [], left: 0, given: {} };
const LOST = phrase(
  "The table of marks went with the Python that stopped. Drop the hand-ins again.",
  "成绩表已随停止的 Python 一起丢失。请重新拖入作业。",
);

export const table = new Signal(EMPTY);

/** The teacher's scores for written answers come back when the same files are dropped again. */
const keptScores = () => ({
  scores: recall("scores", { scores: /** @type {Record<string, number>} */ ({}) }).scores,
});

/** @type {(row: string, index: number, points: string) => Promise<unknown>} */
export async function score(row, index, points) {
  const entry = await ask("marking.score", { row, index, points });
  store("scores", { scores: { ...keptScores().scores, ...entry } });
  return refresh();
}

const refresh = async () => (table.value = await ask("marking.table"));

// The table outlives the Python of a model, but not the one that keeps it.
status.subscribe(async (now) => {
  if (now !== "ready" || !table.value.rows.length) return;
  table.value = await ask("marking.table").catch(() => EMPTY);
  if (!table.value.rows.length) notify(LOST, { error: true });
});

/**
 * Do some work with progress and Cancel, and then show the table as it is.
 * @param {Phrase} title
 * @param {(options: Required<import("../runtime/python.js").CallOptions>) => Promise<unknown>} work
 */
async function withProgress(title, work) {
  const control = new AbortController();
  const bar = showProgress(title, () => control.abort());
  try {
    await work({ signal: control.signal, onProgress: bar.update });
  } finally {
    bar.close();
    await refresh();
  }
}

export const markWhatWaits = () =>
  withProgress(phrase("Marking…", "正在批改…"), (how) => ask("marking.mark", {}, how));

/** @param {KnownFile[]} files Hand-ins, and the teacher's lessons. */
export const takeHandIns = (files) =>
  ask("marking.take", { files, opened: storedLessons().brought, ...keptScores() }).then(
    markWhatWaits,
  );

/** Each student gets a Python that is then thrown away, so that none can affect another's mark. */
export function runCode() {
  const title = phrase("Running students' code…", "正在运行学生的代码…");
  return withProgress(title, async ({ signal, onProgress }) => {
    const rows = table.value.rows.filter(codeWaits);
    for (const [done, { key: row, marks }] of rows.entries()) {
      onProgress(done / rows.length);
      const sandbox = new Sandbox({ announced: false });
      signal.onabort = () => sandbox.close();
      try {
        for (const [index, { state, answer: code, ...task }] of marks.entries()) {
          if (state !== "waiting") continue;
          signal.throwIfAborted();
          const { trial } = await sandbox.tryFor(code ?? "", task);
          await ask("marking.judge", { row, index, trial });
        }
      } finally {
        sandbox.close();
      }
      await refresh();
    }
  });
}

/** @param {MarkedHandIn} row */
export const codeWaits = ({ marks }) => marks.some(({ state }) => state === "waiting");

export const clearHandIns = () => ask("marking.clear").then(refresh);
