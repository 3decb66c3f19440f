/**
 * The lessons that were opened or written here. A lesson is one document, whose parts are its
 * `file`, the files of its `earlier` revisions, and the editor's `draft` while that is unfinished.
 * (One of version 1 may have a part `own`, until that is among its facts.)
 */

import { joined, phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { ask } from "../session/session.js";
import { editedDocument, newDocument, newId, store } from "../store/index.js";
import { ANSWERS, carryAnswers, storedAnswers } from "./answers.js";

/** @import { Phrase } from "../page/language.js" */
/** @import { ShownLesson } from "../runtime/commands.js" */
/** @import { EditedDocument } from "../store/open-documents.js" */
/** @import { About, Label, Parts } from "../store/store.js" */

/**
 * @typedef {object} Facts
 * @property {string[]} keys Of its revisions, the latest first.
 * @property {boolean} own Whether it was written here, so that no opened file may take its place.
 */

export const LESSON = "lesson";
export const UNTITLED = phrase("Untitled lesson", "未命名的课程");
export const DRAFT = phrase("Draft", "草稿");

/** Changes whenever a lesson or an answer does, in any tab. */
export const listings = store.changesOf(LESSON, ANSWERS);

/** @type {(label?: About) => Facts} */
export const factsOf = (label) => ({
  keys: [label?.facts?.keys ?? []].flat(),
  own: label?.facts?.own === true,
});

/** @type {(parts?: Parts) => string[]} The latest first. */
export const revisionsIn = ({ file, earlier } = {}) =>
  [file, earlier].flat().filter((source) => typeof source === "string");

/** @type {(data: unknown) => Promise<ShownLesson | null>} Null if it does not read. */
export const readKept = async (data) =>
  typeof data === "string" ? ask("lessons.read", { data }).catch(() => null) : null;

/** @type {(which: ShownLesson, facts: Facts) => About} */
function aboutLesson({ title, tasks: { length } }, facts) {
  const detail = phrase(`${length} ${length === 1 ? "task" : "tasks"}`, `${length} 道题`);
  return { title, detail, facts };
}

/** @type {(draft: any, facts: Facts) => About} */
export function aboutDraft(draft, facts) {
  const words = typeof draft?.title === "string" ? { en: draft.title } : draft?.title;
  const [en, zh] = [words?.en, words?.zh].map((text) => `${text ?? ""}`.trim());
  return { title: en || zh ? phrase(en || zh, zh || en) : UNTITLED, detail: DRAFT, facts };
}

/** The latest first. What version 1 stored has no facts until Python has read it, here. */
export async function lessonLabels() {
  const completed = async (/** @type {Label} */ label) => {
    if (label.facts) return label;
    const parts = (await store.read(label.id))?.parts ?? {};
    const which = await readKept(parts.file);
    if (!which) return label;
    // A built-in lesson that was in the editor, and was not changed.
    if (which.name) return (await store.erase(label), []);
    const about = aboutLesson(which, { keys: [which.key], own: parts.own === true });
    await store.describe(label.id, about);
    return { ...label, ...about };
  };
  return (await Promise.all((await store.list(LESSON)).map(completed))).flat();
}

/** @returns {Promise<{label: Label, parts: Parts}[]>} */
export async function keptLessons() {
  const read = await Promise.all((await lessonLabels()).map(({ id }) => store.read(id)));
  return read.flatMap((one) => one ?? []);
}

/** @param {string} key The document whose present revision has this key, or else an earlier one. */
export async function labelFor(key) {
  const labels = (await lessonLabels()).filter((label) => factsOf(label).keys.includes(key));
  return labels.find((label) => factsOf(label).keys[0] === key) ?? labels[0];
}

/** @type {(key: string | null) => Promise<ShownLesson | null>} */
export async function lessonByKey(key) {
  if (!key) return null;
  const builtIn = (await ask("lessons.listing")).find((which) => which.key === key);
  if (builtIn) return builtIn;
  const [label, answers] = await Promise.all([labelFor(key), storedAnswers({ key })]);
  const kept = revisionsIn(label && (await store.read(label.id))?.parts);
  for (const source of [answers.lesson, ...kept]) {
    const which = await readKept(source);
    if (which?.key === key) return which;
  }
  return null;
}

/**
 * Give an earlier revision a place of its own in the list.
 * @param {string} source
 * @param {boolean} own
 */
export async function keepApart(source, own) {
  const which = await ask("lessons.read", { data: source });
  const before = await labelFor(which.key);
  if (factsOf(before).keys[0] === which.key) return;
  const about = aboutLesson(which, { keys: [which.key], own });
  await store.put(LESSON, newId(), { ...about, time: before && before.time - 1 }, { file: source });
}

/** @type {(one: any, other: Phrase) => boolean} A translation makes no other lesson. */
const namesakes = (one, other) => one?.en === other.en || one?.zh === other.zh;

/**
 * Make a lesson the present revision of a document, and let the answers follow.
 * @param {EditedDocument} document
 * @param {Facts} before
 * @param {ShownLesson} which
 */
export async function revise(document, { keys, own }, which) {
  const revisions = revisionsIn(document.parts.value);
  const earlier = revisions.filter((source) => source !== which.source);
  const facts = { keys: [...new Set([which.key, ...keys])], own };
  const about = aboutLesson(which, facts);
  void document.write({ file: which.source, earlier, draft: undefined }, about);
  const old = await readKept(revisions[0]);
  if (!old || old.key === which.key) return;
  // An author knows what changed, but may have meant a new title for a new lesson.
  const expected = own && namesakes(old.title, which.title);
  const { changes, answered } = await carryAnswers(which, old.source, expected);
  if (expected) return;
  const words = joined(
    phrase(
      `This takes the place of the earlier “${old.title.en}”. `,
      `它取代了之前的“${old.title.zh}”。`,
    ),
    changes,
    answered
      ? phrase(
          " Your answers to unchanged tasks are kept, and the others are in Saves.",
          "未改动的题目保留了你的答案，其余答案在“存档”里。",
        )
      : "",
  );
  const act = () => keepApart(old.source, own).catch(complain);
  notify(words, { actions: [{ label: phrase("Keep both", "两个都保留"), act }] });
}

/** @param {ShownLesson} which It came by file or link. It joins the list, or revises a lesson there. */
export async function keepLesson(which) {
  if (which.name) return;
  if (await labelFor(which.key)) return; // An old link must not take the list back.
  const replaceable = (await lessonLabels()).filter((label) => !factsOf(label).own);
  const label = replaceable.find(({ title }) => namesakes(title, which.title));
  const document = label ? await editedDocument(LESSON, label.id) : newDocument(LESSON);
  await revise(document, factsOf(label), which).finally(() => document.close());
}
