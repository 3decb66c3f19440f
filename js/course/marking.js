/** Marking a class's hand-ins. Every answer is run again; nothing that a file claims is believed. */

import { Sandbox } from "../code/sandbox.js";
import { phrase } from "../page/language.js";
import { complain, notify, showProgress } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { ask, status } from "../session/session.js";
import { sharedDocument, store } from "../store/index.js";
import { keptLessons, revisionsIn } from "./kept-lessons.js";

/** @import { KnownFile, MarkTable, MarkedHandIn } from "../runtime/commands.js" */
/** @import { Phrase } from "../page/language.js" */
/** @import { SharedDocument } from "../store/open-documents.js" */

/** A document for each lesson has the teacher's scores, and the hand-ins that they are of. */
export const MARKS = "marks";
/** The key of the one that has version 1's scores, which are known by their files. */
export const OLD_SCORES = "version 1";

/** @type {MarkTable} */
const EMPTY = { rows: [], lessons: {}, unmarked: [], left: 0, given: {} };
const LOST = phrase(
  "The table of marks went with the Python that stopped. Drop the hand-ins again.",
  "成绩表已随停止的 Python 一起丢失。请重新拖入作业。",
);

const NO_HAND_INS = phrase(
  "Drop the same hand-ins here again, and these scores come back with them.",
  "请把原来的作业再拖到这里，这些分数就会随之恢复。",
);

export const table = new Signal(EMPTY);

/** @type {Map<string, Promise<SharedDocument>>} */
const documents = new Map();

/** @param {string} key A lesson's. */
function marksOf(key) {
  const open = async () => {
    const document = await sharedDocument(MARKS, key);
    let shown = document.parts.value;
    document.parts.subscribe((parts) => {
      if (parts !== shown) refresh().catch(complain);
      shown = parts;
    });
    return document;
  };
  if (!documents.has(key)) documents.set(key, open());
  return /** @type {Promise<SharedDocument>} */ (documents.get(key));
}

/** @type {(parts: Record<string, any>, sort: "score" | "hand-in") => [string, any][]} */
const entriesIn = (parts, sort) =>
  Object.entries(parts).filter(([name]) => name.startsWith(`${sort}/`));

/** @type {(document: SharedDocument, title: Phrase, changes: Record<string, any>) => unknown} */
function keep(document, title, changes) {
  const count = entriesIn({ ...document.parts.value, ...changes }, "hand-in").length;
  const detail = phrase(`${count} ${count === 1 ? "hand-in" : "hand-ins"}`, `${count} 份作业`);
  return document.write(changes, { title, detail });
}

/**
 * @param {MarkedHandIn} student
 * @param {number} index
 * @param {string | null} points Null takes the score back.
 */
export async function score({ key: row, lesson }, index, points) {
  const { title } = table.value.lessons[lesson];
  const entry = await ask("marking.score", { row, index, points });
  keep(await marksOf(lesson), title, entry);
  return refresh();
}

/** Give Python the scores that are kept, and keep what it has that belongs with them. */
async function exchangeScores() {
  const { lessons } = await ask("marking.table");
  const kept = await Promise.all([OLD_SCORES, ...Object.keys(lessons)].map(marksOf));
  const scores = kept.flatMap(({ parts }) => entriesIn(parts.value, "score"));
  await ask("marking.use_scores", { scores: Object.fromEntries(scores) });
  for (const document of kept.slice(1)) {
    const [lesson, before] = [document.key, document.parts.value];
    const missing = await ask("marking.to_keep", { lesson, kept: Object.keys(before) });
    // If it has changed meanwhile, another turn is on its way.
    if (Object.keys(missing).length && before === document.parts.value)
      keep(document, lessons[lesson].title, missing);
  }
  table.value = await ask("marking.table");
}

let turn = Promise.resolve();
const refresh = () => (turn = turn.then(exchangeScores, exchangeScores));

/** @param {import("../store/store.js").Label} label Put its hand-ins on the table, with their scores. */
export async function openMarks({ id, key }) {
  await store.restore(id);
  const document = await marksOf(key);
  await document.refresh();
  const files = entriesIn(document.parts.value, "hand-in").map(([, file]) => ({
    name: `${file?.name ?? ""}`,
    kind: /** @type {const} */ ("hand-in"),
    data: new TextEncoder().encode(`${file?.text}`),
  }));
  if (!files.length) notify(NO_HAND_INS, { stay: true });
  await takeHandIns(files);
}

// The table outlives the Python of a model, but not the one that keeps it.
status.subscribe(async (now) => {
  if (now !== "ready" || !table.value.rows.length) return;
  table.value = await ask("marking.table").catch(() => EMPTY);
  if (!table.value.rows.length) notify(LOST, { error: true });
});

/**
 * Do some work with progress and Cancel, and then show the table as it is.
 * @param {Phrase} title
 * @param {(options: Omit<Required<import("../runtime/python.js").CallOptions>, "onNews">) => Promise<unknown>} work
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
  withProgress(phrase("Marking…", "正在批改…"), async (how) => {
    await ask("marking.mark", {}, how);
    // Only now is it known which lessons they are of, and so what the teacher chose for those.
    for (const lesson of Object.keys((await ask("marking.table")).lessons)) {
      const { by } = (await marksOf(lesson)).parts.value;
      if (typeof by === "string") await ask("marking.choose", { lesson, by });
    }
    await ask("marking.mark", {}, how);
  });

/** @type {(lesson: string, by: string) => Promise<void>} Have one lesson's hand-ins marked by another. */
export async function markBy(lesson, by) {
  const { title } = table.value.lessons[lesson];
  keep(await marksOf(lesson), title, { by });
  await markWhatWaits();
}

/** @param {KnownFile[]} files Hand-ins, and the teacher's lessons. */
export async function takeHandIns(files) {
  const opened = (await keptLessons()).map(({ parts }) => revisionsIn(parts));
  await ask("marking.take", { files, opened });
  await markWhatWaits();
}

/** Each student gets a Python that is then thrown away, so that none can affect another's mark. */
export function runCode() {
  const title = phrase("Running students' code…", "正在运行学生的代码…");
  return withProgress(title, async ({ signal, onProgress }) => {
    const rows = table.value.rows.filter(codeWaits);
    for (const [done, { key: row, marks, files }] of rows.entries()) {
      onProgress(done / rows.length);
      const sandbox = new Sandbox({ announced: false });
      signal.onabort = () => sandbox.close();
      try {
        await ask("marking.unpack", { row });
        for (const [index, { state, answer: code, ...task }] of marks.entries()) {
          if (state !== "waiting") continue;
          signal.throwIfAborted();
          const { trial } = await sandbox.tryFor(code ?? "", task, files);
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
