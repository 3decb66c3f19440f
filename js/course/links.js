/** The lesson that a visit begins with: the one that a link names, or the one that was open. */

import { embedded, readAddress } from "../page/address.js";
import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { currentPanel } from "../page/panels.js";
import { fetchFile } from "../patterns/fetch.js";
import { firstRun } from "../session/first-run.js";
import { reading } from "../session/readings.js";
import { ask, status } from "../session/session.js";
import { goToLesson } from "./files.js";
import { lastLesson } from "./lessons.js";
import { followBoard, lesson as open, readKept, storedLessons, showLesson } from "./progress.js";
import { recall, store } from "./stored.js";

/**
 * @param {string} address Of a lesson file. It is fetched only after a click.
 * @param {boolean} resumed
 */
async function offerToFetch(address, resumed) {
  const fetchIt = async () => {
    const lesson = await ask("lessons.read", { data: (await fetchFile(address)).bytes });
    store("fetched-lesson", { address, source: lesson.source });
    await goToLesson(lesson, { keepBoard: true });
  };
  // After a reload the student goes on with the copy that they have, even offline.
  const fetched = recall("fetched-lesson", { address: "", source: "" });
  const had = fetched.address === address && fetched.source === storedLessons().open;
  const [lesson] = had ? await readKept([fetched.source]) : [];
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
  const [linked, [last]] = await Promise.all([
    ask("lessons.from_link", { value }),
    readKept([storedLessons().open]),
  ]);
  if (!linked) return offerToFetch(value, resumed);
  if (resumed) {
    // Embeds share their storage, so the lesson that was open last may be another frame's.
    if (embedded || (!open.value && reading.value.task)) showLesson(linked);
    return;
  }
  const shown = goToLesson(linked, { keepBoard: true });
  if (last && last.key !== linked.key && !embedded) lastLesson.value = last;
  await shown;
}

/** @param {string | undefined} value What the address says. */
async function beginVisit(value) {
  const resumed = "origin" in (firstRun.value?.offer ?? {});
  if (storedLessons().open && (resumed || value === undefined)) {
    const [last = null] = await readKept([storedLessons().open]);
    open.value ??= last;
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
  if ("lesson" in readAddress()) currentPanel.value = "lessons";
  status.subscribe(follow);
  addEventListener("hashchange", follow);
}
