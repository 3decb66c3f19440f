/** The open lesson, and a student's answers. They stay in this browser, out of links and saves. */

import { zoomToAtLeast } from "../board/view.js";
import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { Signal, partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";
import { isUnsaved, recall, store } from "./stored.js";

/** @import { ShownLesson } from "../runtime/commands.js" */
/** @import { Phrase } from "../page/language.js" */

/**
 * @typedef {object} Work On one task.
 * @property {string} [draft] What is in its form now, or was last on its board.
 * @property {string} [answer] The latest that passed, or else that was checked.
 * @property {boolean} [passed]
 */

const MOST_BROUGHT = 10;
const FINGERS = matchMedia("(pointer: coarse), (width <= 760px)");
const TAPPED_CELL_PX = 24;

export const lesson = new Signal(/** @type {ShownLesson | null} */ (null));
/** Changes whenever a task is checked or the answers are cleared. */
export const checks = new Signal(0);

/** @param {ShownLesson} which */
export function progressOf({ key }) {
  return recall(`lesson:${key}`, {
    index: 0,
    work: /** @type {Record<number, Work>} */ ({}),
  });
}

/** @param {ShownLesson} which */
export const answersUnsaved = ({ key }) => isUnsaved(`lesson:${key}`);

/**
 * @param {ShownLesson} which
 * @param {Partial<ReturnType<typeof progressOf>>} changes
 */
export function noteProgress(which, changes) {
  store(`lesson:${which.key}`, { ...progressOf(which), ...changes });
}

/**
 * @param {ShownLesson} which
 * @param {number} index
 * @param {Work} changes
 */
export function noteWork(which, index, changes) {
  const { work } = progressOf(which);
  noteProgress(which, { work: { ...work, [index]: { ...work[index], ...changes } } });
}

/** @param {ShownLesson} which */
export function passedIn(which) {
  const { work } = progressOf(which);
  return which.tasks.map((_, index) => work[index]?.passed === true);
}

/** @param {ShownLesson} which What to hand in: for each task what passed, or else the latest try. */
export function answersTo(which) {
  const { work } = progressOf(which);
  return which.tasks.map(({ kind }, index) => {
    const { passed, answer, draft } = work[index] ?? {};
    return (passed && kind !== "write" ? answer : draft || answer) ?? null;
  });
}

/** The text of the open lesson, and of those that were brought by file or link. */
export const storedLessons = () =>
  recall("lessons", { open: "", brought: /** @type {string[]} */ ([]) });

/** @param {(sources: string[]) => string[]} revise */
export function changeBrought(revise) {
  const brought = [...new Set(revise(storedLessons().brought))].slice(0, MOST_BROUGHT);
  store("lessons", { ...storedLessons(), brought });
}

/** @param {ShownLesson | null} which */
export function showLesson(which) {
  store("lessons", { ...storedLessons(), open: which?.source ?? "" });
  if (which && !which.name) changeBrought((sources) => [which.source, ...sources]);
  lesson.value = which;
}

/** @param {string[]} sources Lessons that were kept; one that no longer reads is left out. */
export async function readKept(sources) {
  const read = sources.map((data) => ask("lessons.read", { data }).catch(() => null));
  return /** @type {ShownLesson[]} */ ((await Promise.all(read)).filter(Boolean));
}

/** @returns {Promise<ShownLesson[]>} The built-in ones, then those that were brought. */
export async function knownLessons() {
  return (await Promise.all([ask("lessons.listing"), readKept(storedLessons().brought)])).flat();
}

/** @param {ShownLesson} which A correction to the marking may have outdated a pass. */
async function checkAgain(which) {
  for (const [index, { drawn }] of which.tasks.entries()) {
    const { passed, answer } = progressOf(which).work[index] ?? {};
    if (!drawn || !passed || !answer) continue;
    const verdict = await ask("lessons.check", { source: which.source, index, answer });
    if (verdict.passed || progressOf(which).work[index]?.answer !== answer) continue;
    noteWork(which, index, { passed: false });
    checks.value += 1;
    const words = phrase(
      `Task ${index + 1} is now checked more exactly, and your answer no longer passes. Try it again.`,
      `第 ${index + 1} 题现在检查得更严格，你的答案不再通过。请再试一次。`,
    );
    notify(words, { stay: true });
  }
}

/** @param {ShownLesson} which Which of its tasks the board is set up for, or -1. */
export function taskOnBoard({ key, tasks }) {
  return tasks.findIndex((_, index) => reading.value.task === `${key}/${index}`);
}

/** @type {(which: ShownLesson, index: number) => boolean} Whether the run began as this task's. */
export const isSetUp = (which, index) => taskOnBoard(which) === index;

/** How many tasks are on their way to the board. */
let settingUp = 0;

/** Undo, a save or a reload may bring another task's board. The open lesson goes with it. */
export async function followBoard() {
  const open = lesson.value;
  if (!open || settingUp || !reading.value.task || isSetUp(open, progressOf(open).index)) return;
  const which = [open, ...(await knownLessons())].find((one) => taskOnBoard(one) >= 0);
  if (!which || settingUp || lesson.value !== open) return;
  noteProgress(which, { index: taskOnBoard(which) });
  showLesson({ ...which });
}

export function followProgress() {
  partOf(reading, ({ task }) => task).subscribe(() => followBoard().catch(complain));
  const keys = partOf(lesson, (which) => which?.key);
  keys.subscribe(() => lesson.value && checkAgain(lesson.value).catch(complain));
}

/**
 * Put a task's run on the board. Undo brings back the one before.
 * @param {ShownLesson} which
 * @param {number} index
 * @param {{answer?: string, steps?: number}} [options]
 */
export async function setUp(which, index, options) {
  const title = phrase("Setting up the board…", "正在布置棋盘…");
  settingUp += 1;
  try {
    await change(
      "lessons.set_up",
      { source: which.source, index, ...options },
      { stop: true, title },
    );
    if (which.tasks[index]?.drawn && FINGERS.matches) zoomToAtLeast(TAPPED_CELL_PX);
  } finally {
    settingUp -= 1;
  }
}
