/** A student's answers: a document for each lesson, with a part for each task. */

import { phrase } from "../page/language.js";
import { Signal, partOf } from "../page/signal.js";
import { ask } from "../session/session.js";
import { sharedDocument, store } from "../store/index.js";
import { same } from "../store/store.js";

/** @import { ShownLesson } from "../runtime/commands.js" */
/** @import { SharedDocument } from "../store/open-documents.js" */
/** @import { Parts } from "../store/store.js" */

/**
 * @typedef {object} Work On one task.
 * @property {string} [draft] What is in its form now, or was last on its board.
 * @property {string} [answer] The latest that passed, or else that was checked.
 * @property {boolean} [passed]
 */

export const ANSWERS = "answers";

/** Changes whenever an answer to a loaded lesson does. */
export const answered = new Signal(0);

/** @type {Map<string, Promise<SharedDocument>>} By the lesson's key. */
const loading = new Map();
/** @type {Map<string, SharedDocument>} */
const loaded = new Map();
/** @type {WeakSet<object>} */
const writtenHere = new WeakSet();

/** @param {{key: string}} which The functions below answer at once when this is done. */
export function loadAnswers({ key }) {
  const load = async () => {
    const document = await sharedDocument(ANSWERS, key);
    loaded.set(key, document);
    document.parts.subscribe(() => void (answered.value += 1));
    return document;
  };
  if (!loading.has(key)) loading.set(key, load());
  return /** @type {Promise<SharedDocument>} */ (loading.get(key));
}

/** @param {ShownLesson} which */
const documentOf = ({ key }) => /** @type {SharedDocument} */ (loaded.get(key));

/** @type {(part: any) => Work} */
export function workIn(part) {
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : undefined);
  return { draft: text(part?.draft), answer: text(part?.answer), passed: part?.passed === true };
}

/** @type {(which: ShownLesson, index: number) => Work} */
export const workOn = (which, index) => workIn(documentOf(which).parts.value[index]);

/**
 * What to hand in: for each task what passed, or else the latest try. Writing is as it now stands.
 * @param {ShownLesson} which
 */
export function answersTo(which, parts = documentOf(which).parts.value) {
  return which.tasks.map(({ kind }, index) => {
    const { passed, answer, draft } = workIn(parts[index]);
    const text = passed && kind !== "write" ? answer : (draft ?? answer);
    return text?.trim() ? text : null;
  });
}

/** @param {ShownLesson} which */
export function passedIn(which, parts = documentOf(which).parts.value) {
  return answersTo(which, parts).map((text, index) => !!text && !!workIn(parts[index]).passed);
}

/** @param {string} key Another version of the answers is not in force, as in `SharedDocument`. */
async function readAnswers(key) {
  const label = (await store.list(ANSWERS, { key })).find(({ copy }) => !copy);
  return label && store.read(label.id);
}

/** @param {{key: string}} which The parts, for a glance that need not follow them. */
export async function storedAnswers({ key }) {
  return (await readAnswers(key))?.parts ?? {};
}

/** @type {(which: ShownLesson, parts: Parts) => import("../store/store.js").About} */
export function aboutAnswers(which, parts) {
  const [done, all] = [passedIn(which, parts).filter(Boolean).length, which.tasks.length];
  const detail = phrase(`${done} of ${all} passed`, `已通过 ${done} / ${all} 题`);
  return { title: which.title, detail, facts: {} };
}

/** @type {(which: ShownLesson, changes: Parts) => Promise<boolean>} */
function write(which, changes) {
  const document = documentOf(which);
  const before = document.parts.value;
  // With their lesson, answers open on another computer, and after the lesson has been revised.
  const lesson = "lesson" in before ? {} : { lesson: which.source };
  return document.write({ ...lesson, ...changes }, aboutAnswers(which, { ...before, ...changes }));
}

/**
 * @param {ShownLesson} which
 * @param {number} index
 * @param {Work} changes
 * @returns {Promise<boolean>} Whether the work is stored.
 */
export async function noteWork(which, index, changes) {
  const before = workOn(which, index);
  const work = { ...before, ...changes };
  if (same(work, before) && store.saving.value) return true;
  writtenHere.add(work);
  return write(which, { [index]: work });
}

/**
 * Hear when a task's draft is changed by another tab, or from Saves.
 * @param {ShownLesson} which
 * @param {number} index
 * @param {() => void} follow
 */
export function onChangeElsewhere(which, index, follow) {
  let shown = workOn(which, index).draft;
  partOf(documentOf(which).parts, (parts) => parts[index]).subscribe((part) => {
    const before = shown;
    shown = workIn(part).draft;
    if (shown !== before && !writtenHere.has(part)) follow();
  });
}

/**
 * Copy the answers to the tasks that a revision has kept, unless it has answers to them itself.
 * @param {ShownLesson} which
 * @param {string} earlier The source of the revision before it.
 * @param {boolean} tidy Whether the earlier answers go to the trash, if all of them were copied.
 */
export async function carryAnswers(which, earlier, tidy) {
  const {
    earlier_key: key,
    origins,
    changes,
  } = await ask("lessons.compare", { source: which.source, earlier });
  const [stored, document] = await Promise.all([readAnswers(key), loadAnswers(which)]);
  if (!stored) return { changes, answered: false };
  const { label, parts } = stored;
  const carried = origins.flatMap((origin, index) => {
    if (!origin || !parts[origin.index] || document.parts.value[index]) return [];
    const work = workIn(parts[origin.index]);
    return [[index, origin.reworded ? { draft: work.draft ?? work.answer } : work]];
  });
  if (carried.length) await write(which, Object.fromEntries(carried));
  const all = carried.length === Object.keys(parts).filter((name) => name !== "lesson").length;
  if (tidy && all) await store.trash(label.id);
  return { changes, answered: true };
}
