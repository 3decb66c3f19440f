/** A task that is answered on the board keeps that board as its draft, and gets it back later. */

import { ask, inTurn } from "../session/session.js";
import { isSetUp, noteWork, progressOf, setUp } from "./progress.js";

/** @import { Lesson } from "./progress.js" */

/** @type {(which: Lesson, index: number) => boolean} */
const isDrawn = ({ tasks }, index) => ["build", "event"].includes(tasks[index]?.kind ?? "");

/** @param {Lesson} which Call it before its task is left or handed in. */
export async function keepDrawing(which) {
  const { index } = progressOf(which);
  if (!isDrawn(which, index) || !isSetUp(which, index)) return;
  const draft = await inTurn(() => ask("lessons.board_draft", { source: which.source, index }));
  if (draft) noteWork(which, index, { draft });
}

/**
 * Put a task on the board as the student left it.
 * @param {Lesson} which
 * @param {number} index
 */
export function resumeTask(which, index) {
  const answer = isDrawn(which, index) ? progressOf(which).work[index]?.draft : undefined;
  return setUp(which, index, { answer });
}
