/** Clear my answers. On a shared computer, nothing may bring them back for the next student. */

import { embedded } from "../page/address.js";
import { confirmed } from "../page/dialog.js";
import { phrase } from "../page/language.js";
import { KINDS, textOf } from "../saves/runs.js";
import { change } from "../session/actions.js";
import { saveNow } from "../session/log.js";
import { ask } from "../session/session.js";
import { store } from "../store/index.js";
import { noteProgress, setUp, showLesson } from "./progress.js";

/** @import { ShownLesson } from "../runtime/commands.js" */

/** @param {ShownLesson} which */
async function discardDrafts({ key, source }) {
  for (const label of await store.listAll()) {
    const text = [KINDS.edited, KINDS.played].includes(label.kind) && (await textOf(label.id));
    const drawn =
      text && text.includes(key) && (await ask("lessons.holds_draft", { source, text }));
    if (drawn) await store.erase(label);
  }
}

/** @param {ShownLesson} which */
export async function clearAnswers(which) {
  const label = phrase("Clear my answers", "清除我的答案");
  const question = phrase(
    "Your answers to this lesson will be gone, with the autosaves of what you drew for its tasks. Undo will not bring them back.",
    "你在本课的答案，以及为各题所画棋盘的自动存档，都将被删除，且无法撤销。",
  );
  if (!(await confirmed(label, question, label))) return;
  await setUp(which, 0);
  await change("lessons.forget_boards", { source: which.source });
  await saveNow();
  if (!embedded) await discardDrafts(which);
  noteProgress(which, { index: 0, work: {} });
  showLesson({ ...which });
}
