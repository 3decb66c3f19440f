/** Lessons, answers and marks in Saves, and how each is opened from there. */

import { hint } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { showPanel } from "../page/panels.js";
import { kinds, store } from "../store/index.js";
import { ANSWERS, loadAnswers, workIn } from "./answers.js";
import { LESSON, lessonByKey } from "./kept-lessons.js";
import { openKept, openLesson } from "./lessons.js";
import { MARKS, openMarks } from "./marking.js";

/** @import { Label } from "../store/store.js" */

const NO_LESSON = phrase(
  "This browser no longer has the lesson. Open its link or file, and these answers are in it again.",
  "这个浏览器里已经没有这节课了。打开它的链接或文件，这些答案就会回到课程里。",
);

/** @param {Label} label */
async function openAnswers(label) {
  await store.restore(label.id);
  const [which, document] = await Promise.all([lessonByKey(label.key), loadAnswers(label)]);
  await document.refresh();
  if (which) return (showPanel("lessons"), openLesson(which));
  const texts = Object.entries(document.parts.value).flatMap(([index, part]) => {
    const [{ draft, answer }, n] = [workIn(part), Number(index) + 1];
    if (!draft && !answer) return [];
    const text = el("pre", { class: "printed", tabindex: 0 }, draft || answer);
    return [el("h3", {}, phrase(`Task ${n}`, `第 ${n} 题`)), text];
  });
  openDialog(label.name ?? label.title, hint(NO_LESSON), ...texts);
}

export function declareKinds() {
  kinds.set(LESSON, {
    name: phrase("Lessons", "课程"),
    suffix: ".toml",
    open: ({ id }) => (showPanel("lessons"), openKept(id)),
  });
  kinds.set(ANSWERS, { name: phrase("Answers", "答案"), open: openAnswers });
  kinds.set(MARKS, {
    name: phrase("Marks", "成绩"),
    open: (label) => (showPanel("hand-ins"), openMarks(label)),
  });
}
