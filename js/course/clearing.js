/** Clear my answers. On a shared computer, nothing may bring them back for the next student. */

import { embedded } from "../page/address.js";
import { confirmed } from "../page/dialog.js";
import { phrase } from "../page/language.js";
import { KINDS } from "../saves/runs.js";
import { change } from "../session/actions.js";
import { saveNow } from "../session/log.js";
import { ask } from "../session/session.js";
import { store, textOf } from "../store/index.js";
import { ANSWERS, loadAnswers } from "./answers.js";
import { forgetOldAnswers } from "./earlier.js";
import { LESSON, factsOf, lessonByKey } from "./kept-lessons.js";
import { noteUse, setUp, showLesson } from "./progress.js";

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

/**
 * The keys of a lesson's revisions, but for those that have a place of their own in the list.
 * @param {string} key
 * @param {import("../store/store.js").Label[]} all
 */
function revisionsOf(key, all) {
  const lessons = all.filter(({ kind }) => kind === LESSON);
  const listed = lessons.filter(({ shelf }) => shelf === LESSON).map((one) => factsOf(one).keys);
  const related = lessons.map((one) => factsOf(one).keys).filter((keys) => keys.includes(key));
  const apart = listed.filter((keys) => !keys.includes(key)).map(([latest]) => latest);
  return [...new Set([key, ...related.flat().filter((one) => !apart.includes(one))])];
}

/** @param {ShownLesson} which */
export async function clearAnswers(which) {
  const label = phrase("Clear my answers", "清除我的答案");
  const question = phrase(
    "Your answers to this lesson will be gone, with the autosaves that show them. Undo will not bring them back.",
    "你在本课的答案，以及能看出这些答案的自动存档，都将被删除，且无法撤销。",
  );
  if (!(await confirmed(label, question, label))) return;
  await setUp(which, 0);
  const keys = revisionsOf(which.key, await store.listAll());
  const others = await Promise.all(keys.slice(1).map(lessonByKey));
  const revisions = [which, ...others.flatMap((one) => one ?? [])];
  for (const { source } of revisions) await change("lessons.forget_boards", { source });
  await saveNow();
  if (!embedded) for (const revision of revisions) await discardDrafts(revision);
  keys.forEach(forgetOldAnswers);
  // The trash, and the copies that two tabs have left, go too.
  const answers = (await store.listAll()).filter(
    ({ kind, key }) => kind === ANSWERS && keys.includes(key),
  );
  await Promise.all(answers.map((one) => store.erase(one)));
  await (await loadAnswers(which)).refresh();
  noteUse(which, 0);
  showLesson({ ...which });
}
