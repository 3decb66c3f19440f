/** The Lessons tab: the list, and the open lesson with its tasks and its hand-in. */

import { writeClipboard } from "../editing/clipboard.js";
import { address } from "../page/address.js";
import { button, field, form, hint, input, row, submit } from "../page/controls.js";
import { confirmed, openDialog } from "../page/dialog.js";
import { el, set, show } from "../page/dom.js";
import { download, filePicker } from "../page/files.js";
import { phrase, say } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { halt } from "../session/actions.js";
import { ask } from "../session/session.js";
import { keepDrawing, resumeTask } from "./drawings.js";
import { ownBoardButton, setOwnBoardAside } from "./own-board.js";
import {
  answersTo,
  checks,
  isSetUp,
  lesson,
  noteProgress,
  passedIn,
  progressOf,
  setUp,
  shelf,
  showLesson,
} from "./progress.js";
import { taskView } from "./task.js";

/** @import { Lesson } from "./progress.js" */

/**
 * Show a lesson at the task where it was left.
 * @param {Lesson} which
 * @param {{keepBoard?: boolean}} [options] Whether to keep a board that is that task's already.
 */
export async function openLesson(which, { keepBoard = false } = {}) {
  const [{ index }, inLesson] = [progressOf(which), lesson.value];
  if (inLesson && inLesson.fingerprint !== which.fingerprint) keepDrawing(inLesson).catch(complain);
  showLesson(which);
  if (keepBoard && isSetUp(which, index)) return;
  if (!inLesson) setOwnBoardAside();
  await resumeTask(which, index);
}

/** @param {string[]} parts */
const fileName = (...parts) =>
  parts
    .join("-")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 100);

/** @param {Lesson} which */
async function showHandIn(which) {
  await halt();
  await keepDrawing(which);
  const answers = answersTo(which);
  const [done, all] = [passedIn(which).filter(Boolean).length, answers.length];
  /** @param {Record<string, string>} who */
  const save = async (who) => {
    const text = await ask("lessons.hand_in", { source: which.source, answers, ...who });
    download(
      `${fileName(`${who.number}`, `${who.name}`, say(which.title))}.json`,
      text,
      "application/json",
    );
    dialog.close();
    notify(phrase("Saved. Send that file to your teacher.", "已保存。请把这个文件交给老师。"));
  };
  const dialog = openDialog(
    phrase("Hand in", "交作业"),
    form(
      save,
      el(
        "p",
        {},
        which.title,
        phrase(`: ${done} of ${all} passed.`, `：已通过 ${done} / ${all} 题。`),
        done < all &&
          phrase(" For the rest, your latest try goes in.", "其余各题将提交你最近一次的作答。"),
      ),
      field(phrase("Name", "姓名"), input("name", "", { autofocus: true })),
      field(phrase("Student number", "学号"), input("number")),
      hint(
        phrase(
          "These go into the file and nowhere else.",
          "姓名和学号只写入文件，不会发送到任何地方。",
        ),
      ),
      row(submit(phrase("Download hand-in", "下载作业文件"), { class: "primary" })),
    ),
  );
}

/** @param {Lesson} which */
async function showSharing(which) {
  const value = await ask("lessons.to_link", { source: which.source });
  const served = location.protocol.startsWith("http");
  const link = `${served ? location.href.replace(/[?#].*/, "") : ""}#lesson=${value}`;
  const copy = async () =>
    (await writeClipboard(Promise.resolve(link))) && show(copier, phrase("Copied", "已复制"));
  const copier = button(phrase("Copy", "复制"), copy, { "aria-live": "polite" });
  const label = served
    ? phrase("Link to this lesson", "本课的链接")
    : phrase("Add this to the address of a Life Lab site", "把它加在生命实验室网站的网址之后");
  const save = () =>
    download(`${fileName(say(which.title))}.toml`, which.source, "application/toml");
  openDialog(
    phrase("Share this lesson", "分享本课"),
    value
      ? row(field(label, input("link", link, { readonly: true })), copier)
      : el(
          "p",
          {},
          phrase("It is too long for a link. Send its file.", "本课太长，放不进链接。请发送文件。"),
        ),
    row(button(phrase("Download lesson file", "下载课程文件"), save)),
    hint(
      phrase(
        "The file is plain text. Change it in any editor and drop it on this page, and it is a lesson of your own.",
        "课程文件是纯文本。用任何编辑器修改后拖到本页面，就成了你自己的课程。",
      ),
    ),
  );
}

/** @param {Lesson} which */
async function clearAnswers(which) {
  const label = phrase("Clear my answers", "清除我的答案");
  const question = phrase("Your answers to this lesson will be gone.", "你在本课的答案将被删除。");
  if (!(await confirmed(label, question, label))) return;
  noteProgress(which, { index: 0, work: {} });
  await openLesson({ ...which });
}

/** @param {Lesson} which */
function lessonView(which) {
  const body = el("div", { class: "section task" });
  const current = () => progressOf(which).index;
  /** @param {number} index */
  const goTo = (index) => {
    if (index === current() && isSetUp(which, index)) return;
    keepDrawing(which).catch(complain);
    noteProgress(which, { index });
    showTask();
    steps[index]?.focus({ preventScroll: true });
    element.parentElement?.scrollIntoView({ block: "start" });
    return resumeTask(which, index);
  };
  const steps = which.tasks.map((_, index) => button("", () => goTo(index)));
  const next = button(phrase("Next task", "下一题"), () => goTo(current() + 1));
  const handIn = button(phrase("Hand in…", "交作业…"), () => showHandIn(which));
  const showSteps = () => {
    const passed = passedIn(which);
    steps.forEach((step, index) => {
      const [n, done] = [index + 1, passed[index]];
      const label = phrase(
        `Task ${n}${done ? ", passed" : ""}`,
        `第 ${n} 题${done ? "，已通过" : ""}`,
      );
      show(step, done ? `${n} ✓` : `${n}`);
      set(step, {
        "aria-label": label,
        "aria-current": index === current() && "step",
        "data-passed": done,
      });
    });
    next.hidden = current() === steps.length - 1;
    next.classList.toggle("primary", passed[current()]);
    handIn.classList.toggle("primary", next.hidden && passed.every(Boolean));
  };
  const showTask = () => (show(body, ...taskView(which, current())), showSteps());
  showTask();
  const leave = () => (keepDrawing(which).catch(complain), showLesson(null));
  const back = { class: "icon-button", "aria-label": phrase("All lessons", "全部课程") };
  const element = el(
    "div",
    { class: "section" },
    el("div", { class: "lesson-title" }, button("←", leave, back), el("h2", {}, which.title)),
    !which.name && which.intro && hint(which.intro),
    el("div", { class: "task-steps" }, ...steps),
    body,
    row(
      next,
      button(phrase("Set up the board", "布置棋盘"), () => setUp(which, current())),
      handIn,
    ),
    el(
      "div",
      { class: "links" },
      button(phrase("Share this lesson…", "分享本课…"), () => showSharing(which), {
        class: "link",
      }),
      button(phrase("Clear my answers…", "清除我的答案…"), () => clearAnswers(which), {
        class: "link",
      }),
    ),
  );
  return { element, showSteps };
}

/** @param {Lesson} which */
function card(which) {
  const passed = passedIn(which);
  const [done, all] = [passed.filter(Boolean).length, passed.length];
  const words = el(
    "span",
    {},
    el("b", {}, which.title),
    el("span", { class: "hint" }, which.intro),
  );
  const score = el(
    "span",
    { class: "score", "data-passed": done === all },
    done === all ? "✓" : `${done}/${all}`,
  );
  return el(
    "li",
    {},
    button([words, score], () => openLesson(which)),
  );
}

/** @param {File[]} files */
async function openFile([file]) {
  if (!file) return;
  await ask("patterns.check_size", { size: file.size });
  await openLesson(await ask("lessons.read", { data: new Uint8Array(await file.arrayBuffer()) }));
}

/** @param {string[]} sources Lessons that were kept; one that no longer reads is left out. */
export async function readKept(sources) {
  const read = sources.map((data) => ask("lessons.read", { data }).catch(() => null));
  return /** @type {Lesson[]} */ ((await Promise.all(read)).filter(Boolean));
}

function listView() {
  const list = el("ol", { class: "lesson-list" });
  Promise.all([ask("lessons.listing"), readKept(shelf().brought)]).then(
    (lessons) => show(list, ...lessons.flat().map(card)),
    complain,
  );
  const open = (/** @type {File[]} */ files) => openFile(files).catch(complain);
  return el(
    "div",
    { class: "section" },
    list,
    row(filePicker(phrase("Open a lesson file…", "打开课程文件…"), open), ownBoardButton()),
  );
}

export function buildLessons() {
  const body = el("div", { class: "lessons" });
  let showSteps = () => {};
  lesson.watch((which) => {
    const view = which && lessonView(which);
    const focused = body.contains(document.activeElement);
    showSteps = view?.showSteps ?? (() => {});
    show(body, view?.element ?? listView());
    if (!focused) return;
    body.querySelector("button")?.focus({ preventScroll: true });
    body.scrollIntoView({ block: "start" });
  });
  checks.watch(() => showSteps());
  const { open } = shelf();
  // After a reload the lesson is open again, and the board is left as it is.
  if (open && !("lesson" in address))
    readKept([open]).then(([which]) => (lesson.value ??= which ?? null));
  return [body];
}
