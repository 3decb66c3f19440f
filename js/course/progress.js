/** The open lesson, the task that the student is at, and the board that goes with it. */

import { zoomToAtLeast } from "../board/view.js";
import { needPanels } from "../page/embed-choices.js";
import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { Signal, partOf } from "../page/signal.js";
import { prefer, preference, tabChoice } from "../page/storage.js";
import { change } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";
import { loadAnswers, noteWork, workOn } from "./answers.js";
import { lessonByKey } from "./kept-lessons.js";

/** @import { ShownLesson } from "../runtime/commands.js" */

const FINGERS = matchMedia("(pointer: coarse), (width <= 760px)");
const TAPPED_CELL_PX = 24;

/** The names of choices. The first two hold a lesson's key. */
export const LAST_LESSON = "last-lesson";
export const fetchedFrom = (/** @type {string} */ address) => `fetched:${address}`;
export const taskChoice = (/** @type {string} */ key) => `task:${key}`;

/** Its answers are loaded. */
export const lesson = new Signal(/** @type {ShownLesson | null} */ (null));

/** @type {Map<string, number>} By lesson. Another tab may be at another task. */
const places = new Map();

/** @param {ShownLesson} which The task that the student is at. */
export function placeIn({ key, tasks }) {
  const index = places.get(key) ?? Number(preference(taskChoice(key)));
  return /** @type {number} */ (places.set(key, tasks[index] ? index : 0).get(key));
}

/**
 * The student has done something in this lesson, so their next visit begins there.
 * @param {ShownLesson} which
 */
export function noteUse(which, index = placeIn(which)) {
  places.set(which.key, index);
  prefer(taskChoice(which.key), `${index}`);
  prefer(LAST_LESSON, which.key);
}

/** @param {ShownLesson | null} which Its answers must be loaded. */
export function showLesson(which) {
  tabChoice("lesson", which?.key ?? "");
  if (which) needPanels(which.panels);
  lesson.value = which;
}

/** @param {ShownLesson} which A correction to the marking may have outdated a pass. */
async function checkAgain(which) {
  for (const [index, task] of which.tasks.entries()) {
    const { passed, answer } = workOn(which, index);
    if (!task.checked_again || !passed || !answer) continue;
    const verdict = await ask("lessons.check", { source: which.source, index, answer });
    if (verdict.passed || workOn(which, index).answer !== answer) continue;
    void noteWork(which, index, { passed: false });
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
export let settingUp = 0;

/** Undo, a save or a reload may bring another task's board. The open lesson goes with it. */
export async function followBoard() {
  const [open, { task }] = [lesson.value, reading.value];
  if (!open || settingUp || !task || isSetUp(open, placeIn(open))) return;
  const which = taskOnBoard(open) >= 0 ? open : await lessonByKey(task.split("/")[0]);
  if (which) await loadAnswers(which);
  if (!which || settingUp || lesson.value !== open || taskOnBoard(which) < 0) return;
  noteUse(which, taskOnBoard(which));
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
