/** The lesson that a visit begins with: the one that a link names, or the one that was open. */

import { embedded, readAddress } from "../page/address.js";
import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { currentPanel } from "../page/panels.js";
import { prefer, preference, tabChoice } from "../page/storage.js";
import { fetchFile } from "../patterns/fetch.js";
import { recallView } from "../saves/tab.js";
import { firstRun } from "../session/first-run.js";
import { reading } from "../session/readings.js";
import { ask, status } from "../session/session.js";
import { loadAnswers } from "./answers.js";
import { finishMigration } from "./earlier.js";
import { editing, resumeEditing } from "./editor.js";
import { goToLesson } from "./files.js";
import { lessonByKey } from "./kept-lessons.js";
import { LAST_LESSON, fetchedFrom, followBoard, lesson as open, showLesson } from "./progress.js";

/** @param {import("../runtime/commands.js").ShownLesson | null} which The board stays as it is. */
async function goOnWith(which) {
  if (which) await loadAnswers(which);
  if (which && !open.value && !editing.value) showLesson(which);
}

/**
 * @param {string} address Of a lesson file. It is fetched only after a click.
 * @param {boolean} resumed
 */
async function offerToFetch(address, resumed) {
  const fetchIt = async () => {
    const lesson = await ask("lessons.read", { data: (await fetchFile(address)).bytes });
    prefer(fetchedFrom(address), lesson.key);
    await goToLesson(lesson, { keepBoard: true });
  };
  // After a reload the student goes on with the copy that they have, even offline.
  const lesson = await lessonByKey(preference(fetchedFrom(address)));
  if (lesson && !resumed) await goToLesson(lesson, { keepBoard: true });
  const words = lesson
    ? phrase(`Fetch the lesson again from ${address}?`, `要从 ${address} 重新获取课程吗？`)
    : phrase(`Open the lesson at ${address}?`, `要打开 ${address} 上的课程吗？`);
  notify(words, {
    actions: [{ label: phrase("Open", "打开"), act: () => fetchIt().catch(complain) }],
  });
}

/**
 * @param {string} value
 * @param {boolean} resumed Whether the tab has its work back after a reload, and is to go on there.
 */
async function openLinked(value, resumed) {
  const [linked, last] = await Promise.all([
    ask("lessons.from_link", { value }),
    lessonByKey(preference(LAST_LESSON)),
  ]);
  if (!linked) return offerToFetch(value, resumed);
  if (resumed) return goOnWith(embedded || reading.value.task ? linked : null);
  await goToLesson(linked, { keepBoard: true, last: embedded ? null : last });
}

/** @param {string | undefined} value What the address says. */
async function beginVisit(value) {
  const resumed = "origin" in (firstRun.value?.offer ?? {});
  await finishMigration();
  if (resumed || value === undefined) {
    await resumeEditing();
    // Embeds share their storage, so the lesson that was used last may be another frame's.
    const last = embedded && value !== undefined ? null : preference(LAST_LESSON);
    await goOnWith(await lessonByKey(tabChoice("lesson") ?? last));
  }
  if (value !== undefined) await openLinked(value, resumed);
  if (resumed) await followBoard();
}

export function followLessonLinks() {
  /** @type {string | undefined | null} */
  let followed = null;
  const follow = () => {
    const [value, first] = [readAddress().lesson, followed === null];
    if (status.value !== "ready" || value === followed) return;
    followed = value;
    if (first) beginVisit(value).catch(complain);
    else if (value !== undefined) openLinked(value, false).catch(complain);
  };
  if ("lesson" in readAddress() && !recallView()) currentPanel.value = "lessons";
  status.subscribe(follow);
  addEventListener("hashchange", follow);
}
