/** A task that is answered on the board keeps that board as its draft, and gets it back later. */

import { complain } from "../page/notices.js";
import { reading } from "../session/readings.js";
import { ask, inTurn } from "../session/session.js";
import { noteWork, workOn } from "./answers.js";
import { lesson, noteUse, setUp, settingUp, taskOnBoard } from "./progress.js";

/** @import { ShownLesson } from "../runtime/commands.js" */

/** The request for the latest edit's draft. The next edit of that run outdates it. */
let latest = { number: -1, control: new AbortController() };

/**
 * @param {ShownLesson} which
 * @param {{checked?: boolean, edited?: boolean}} [how] Only an edit can take a draft back.
 */
async function keepDraft(which, { checked = false, edited = false } = {}) {
  const [index, { number }] = [taskOnBoard(which), reading.value];
  if (!which.tasks[index]?.drawn) return;
  if (edited && latest.number === number) latest.control.abort();
  if (edited) latest = { number, control: new AbortController() };
  const options = edited ? { signal: latest.control.signal } : {};
  const draft = await ask("lessons.board_draft", { source: which.source, index, checked }, options);
  if (draft || (edited && draft === "")) void noteWork(which, index, { draft });
  if (edited) noteUse(which);
}

/**
 * Keep all that the student has done so far, even if Python has yet to hear of it.
 * @param {ShownLesson} which
 * @param {boolean} [checked] Whether the board is their answer even if it was opened, not drawn.
 */
export const keepDrawing = (which, checked) => inTurn(() => keepDraft(which, { checked }));

/** Keep each change to the open task's board as it is made. */
export function followDrawing() {
  let before = reading.value;
  reading.subscribe((now) => {
    const changed = now.task === before.task && now.revision !== before.revision;
    const edited = now.number === before.number;
    before = now;
    // What a set-up shows is kept already, and another tab may have drawn on since.
    if (changed && lesson.value && !settingUp) keepDraft(lesson.value, { edited }).catch(complain);
  });
}

/**
 * Put a task on the board as the student left it.
 * @param {ShownLesson} which
 * @param {number} index
 */
export function resumeTask(which, index) {
  const draft = which.tasks[index]?.drawn && workOn(which, index).draft;
  return setUp(which, index, { answer: draft || undefined });
}
