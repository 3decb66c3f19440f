/** The lessons, answers and scores that version 1 kept in localStorage. */

import { phrase } from "../page/language.js";
import { prefer, preference, preferencesUnder } from "../page/storage.js";
import { store } from "../store/index.js";
import { copyTexts, migrate } from "../store/migration.js";
import { ANSWERS, aboutAnswers } from "./answers.js";
import { LESSON, aboutDraft, lessonByKey, lessonLabels, readKept } from "./kept-lessons.js";
import { MARKS, OLD_SCORES } from "./marking.js";
import { LAST_LESSON, fetchedFrom, taskChoice } from "./progress.js";

const OLD_ANSWERS = "lesson:";
/** Until Python has read its title. */
const A_LESSON = phrase("A lesson", "一节课");

/** @type {(name: string) => any} */
function oldEntry(name) {
  try {
    return JSON.parse(preference(name) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {object} parts */
const oldLesson = (parts, time = Date.now()) => ({
  kind: LESSON,
  about: { title: A_LESSON, time },
  parts,
});
/** @param {unknown} source */
const listed = (source) => [oldEntry("lessons").brought].flat().includes(source);

export function migrateCourse() {
  migrate([LESSON], async () => {
    const [now, written] = [Date.now(), oldEntry("lesson-draft").source];
    await copyTexts("lessons", ({ brought = [] }) =>
      [brought]
        .flat()
        .map((file, place) =>
          oldLesson({ file, ...(file === written && { own: true }) }, now - place),
        ),
    );
    await copyTexts("fetched-lesson", ({ source }) =>
      listed(source) ? [] : [oldLesson({ file: source })],
    );
    // A draft that has a source says just what that does.
    await copyTexts("lesson-draft", ({ source, draft }) => {
      if (source) return listed(source) ? [] : [oldLesson({ file: source, own: true })];
      if (!draft?.title && !draft?.intro && !draft?.task?.length) return [];
      return [
        { kind: LESSON, about: aboutDraft(draft, { keys: [], own: true }), parts: { draft } },
      ];
    });
  });
  migrate([ANSWERS], () =>
    copyTexts(OLD_ANSWERS, ({ index = 0, work }, name) => {
      const key = name.slice(OLD_ANSWERS.length);
      if (!preference(taskChoice(key))) prefer(taskChoice(key), `${index}`);
      const about = { title: A_LESSON, key };
      return Object.keys(work ?? {}).length ? [{ kind: ANSWERS, about, parts: work }] : [];
    }),
  );
  migrate([MARKS], () =>
    copyTexts("scores", ({ scores }) => {
      const parts = Object.entries(scores ?? {}).map(([key, points]) => [`score/${key}`, points]);
      const title = phrase("Earlier scores for written answers", "以前给问答题打的分");
      const about = { title, key: OLD_SCORES };
      return parts.length ? [{ kind: MARKS, about, parts: Object.fromEntries(parts) }] : [];
    }),
  );
}

/** The part that needs Python: titles for Saves, and which lesson was open or fetched. */
export async function finishMigration() {
  if (!preferencesUnder("lesson").length) return;
  await lessonLabels();
  for (const { id, key, facts } of await store.list(ANSWERS)) {
    if (facts) continue;
    const [which, stored] = await Promise.all([lessonByKey(key), store.read(id)]);
    await store.describe(id, which && stored ? aboutAnswers(which, stored.parts) : { facts: {} });
  }
  const { address, source } = oldEntry("fetched-lesson");
  const choices = [
    [LAST_LESSON, oldEntry("lessons").open],
    [fetchedFrom(address), source],
  ];
  for (const [name, text] of choices)
    if (text && !preference(name)) prefer(name, (await readKept(text))?.key ?? null);
}

/** @param {string} key A lesson's. Its old entry outlives the migration, and is still read by version 1. */
export const forgetOldAnswers = (key) => prefer(OLD_ANSWERS + key, null);
