/** Marking a class's hand-ins. Every answer is run again; nothing that a file claims is believed. */

import { phrase } from "../page/language.js";
import { explain, isCancellation, showProgress } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { ask } from "../session/session.js";
import { shelf } from "./progress.js";
import { Sandbox } from "./sandbox.js";

/** @import { Phrase, Words } from "../page/language.js" */
/** @import { Arrival } from "../patterns/open.js" */

/**
 * @typedef {object} Mark
 * @property {import("./progress.js").Task["kind"]} kind
 * @property {string | null} answer
 * @property {"passed" | "failed" | "missing" | "waiting"} state
 * @property {import("./verdict.js").Verdict} [verdict]
 *
 * @typedef {object} Row Either `problem`, or all the rest.
 * @property {string} file
 * @property {Words} [problem]
 * @property {string} name
 * @property {string} number
 * @property {Phrase} title
 * @property {string} source
 * @property {string} fingerprint
 * @property {"known" | "altered" | "unknown"} standing
 * @property {Mark[]} marks
 * @property {number} score
 * @property {{altered?: Phrase, twice?: Phrase}} notes
 */

export const rows = new Signal(/** @type {Row[]} */ ([]));

/** The lessons that were dropped to mark by, the latest first. */
export const lessonFiles = new Signal(/** @type {{file: string, source: string}[]} */ ([]));

/** How many hand-ins a Cancel has left without marks. */
export const leftOver = new Signal(0);

const NOT_YET = phrase("Not marked yet.", "尚未批改。");

/** @type {(Arrival & {row?: Row, earlier?: Row})[]} `earlier` is from before a lesson was dropped. */
let handIns = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

const unmarked = () => handIns.filter(({ row }) => !row);

async function tabulate() {
  const all = handIns.map(({ name, row }) => row ?? { file: name, problem: NOT_YET });
  rows.value = await ask("lessons.tabulate", { rows: all });
  leftOver.value = unmarked().length;
}

/**
 * Do something to each item, with progress and Cancel, and then bring the table up to date.
 * @template T
 * @param {Phrase} title
 * @param {() => T[]} list
 * @param {(item: T, signal: AbortSignal) => Promise<unknown>} treat
 */
function oneByOne(title, list, treat) {
  const work = async () => {
    const [control, items] = [new AbortController(), list()];
    const bar = showProgress(title, () => control.abort());
    try {
      for (const [index, item] of items.entries()) {
        control.signal.throwIfAborted();
        bar.update(index / items.length);
        await treat(item, control.signal);
      }
    } finally {
      bar.close();
      await tabulate();
    }
  };
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/**
 * @param {Row} row
 * @param {Sandbox} sandbox
 * @param {AbortSignal} signal
 */
async function judgeCode({ marks, source }, sandbox, signal) {
  for (const [index, mark] of marks.entries()) {
    if (mark.state !== "waiting") continue;
    signal.throwIfAborted();
    const trial = await sandbox.call("student.try_out", { code: mark.answer });
    const args = { source, index, answer: mark.answer, trial };
    // The trial comes from where the code ran, so it may be anything.
    mark.verdict = await ask("lessons.check", args).catch((error) => ({ message: explain(error) }));
    mark.state = mark.verdict?.passed ? "passed" : "failed";
  }
}

/** @type {(one: Uint8Array, other: Uint8Array) => boolean} */
const sameBytes = (one, other) =>
  one.length === other.length && one.every((byte, at) => byte === other[at]);

/**
 * @param {Arrival[]} files
 * @param {typeof lessonFiles.value} lessons The teacher's. All hand-ins are marked again by them.
 */
export function takeHandIns(files, lessons = []) {
  lessonFiles.value = [...lessons, ...lessonFiles.value];
  for (const file of files) {
    const known = handIns.some(
      ({ name, bytes }) => name === file.name && sameBytes(bytes, file.bytes),
    );
    if (!known) handIns.push(file);
  }
  const due = () => {
    for (const handIn of lessons.length ? handIns : []) {
      [handIn.earlier, handIn.row] = [handIn.row ?? handIn.earlier, undefined];
    }
    return unmarked();
  };
  return oneByOne(phrase("Marking…", "正在批改…"), due, markOne);
}

/** @type {(handIn: (typeof handIns)[0], signal: AbortSignal) => Promise<void>} */
async function markOne(handIn, signal) {
  const { name, bytes: data, earlier } = handIn;
  const sources = lessonFiles.value.map(({ source }) => source);
  const args = { name, data, sources, opened: shelf().brought };
  const row = await ask("lessons.mark_hand_in", args, { signal }).catch((error) => {
    if (isCancellation(error)) throw error;
    return { file: name, problem: explain(error) };
  });
  // By the same lesson the marks stand, and the code need not be run again.
  const same = earlier?.marks && earlier.fingerprint === row.fingerprint;
  handIn.row = same ? { ...row, marks: earlier.marks } : row;
}

/** Each student gets a Python that is then thrown away, so that none can affect another's mark. */
export function runCode() {
  const waiting = () => handIns.flatMap(({ row }) => (row && codeWaits(row) ? row : []));
  return oneByOne(
    phrase("Running students' code…", "正在运行学生的代码…"),
    waiting,
    async (row, signal) => {
      const sandbox = new Sandbox({ announced: false });
      const close = () => sandbox.close();
      signal.addEventListener("abort", close);
      try {
        await judgeCode(row, sandbox, signal);
      } finally {
        signal.removeEventListener("abort", close);
        close();
      }
      await tabulate();
    },
  );
}

/** @param {Row} row */
export function codeWaits({ marks = [] }) {
  return marks.some(({ state }) => state === "waiting");
}

export function clearHandIns() {
  [handIns, lessonFiles.value, rows.value, leftOver.value] = [[], [], [], 0];
}
