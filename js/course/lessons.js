/** The Lessons tab: the list, and the open lesson with its tasks and its hand-in. */

import { address, embedded } from "../page/address.js";
import { writeClipboard } from "../page/clipboard.js";
import { button, field, hint, iconButton, input, row } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el, set, show } from "../page/dom.js";
import { download, fileName, filePicker } from "../page/files.js";
import { ICONS } from "../page/icons.js";
import { phrase, say } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { poster } from "../session/readings.js";
import { ask, status } from "../session/session.js";
import { clearAnswers } from "./clearing.js";
import { keepDrawing, resumeTask } from "./drawings.js";
import { editLesson, editing, editorView } from "./editor.js";
import { showHandIn } from "./handing-in.js";
import { ownBoardButton, setOwnBoardAside } from "./own-board.js";
import {
  changeBrought,
  checks,
  isSetUp,
  knownLessons,
  lesson,
  noteProgress,
  passedIn,
  progressOf,
  setUp,
  storedLessons,
  showLesson,
} from "./progress.js";
import { taskView } from "./task.js";
import { lessonText } from "./text.js";

/** @import { ShownLesson } from "../runtime/commands.js" */
/** @import { Phrase } from "../page/language.js" */

export const LONGEST_PREVIEW = 400;

/** The lesson that the student was in, when a link has led to another. */
export const lastLesson = new Signal(/** @type {ShownLesson | null} */ (null));
/** Changes when a lesson leaves the list, or comes back. */
const listings = new Signal(0);

/**
 * Take lessons off the list, and offer to put them back. Their answers stay.
 * @param {string[]} sources
 * @param {Phrase} words
 * @param {Phrase} label
 */
function unlist(sources, words, label) {
  /** @type {typeof changeBrought} */
  const relist = (revise) => (changeBrought(revise), void (listings.value += 1));
  relist((all) => all.filter((source) => !sources.includes(source)));
  notify(words, { actions: [{ label, act: () => relist((all) => [...all, ...sources]) }] });
}

/**
 * @param {ShownLesson} which
 * @param {string[]} among The lessons in the list.
 */
async function replaceRevisions({ name, source, title }, among) {
  if (name || among.includes(source)) return;
  const earlier = await ask("lessons.revisions", { source, among });
  const words = phrase(
    `In your list, this takes the place of the earlier “${title.en}”.`,
    `它已在课程列表中取代了之前的“${title.zh}”。`,
  );
  if (earlier.length) unlist(earlier, words, phrase("Keep both", "两个都保留"));
}

/**
 * Show a lesson at the task where it was left.
 * @param {ShownLesson} which
 * @param {{keepBoard?: boolean}} [options] Whether to keep a board that is that task's already.
 */
export async function openLesson(which, { keepBoard = false } = {}) {
  const [{ index }, inLesson] = [progressOf(which), lesson.value];
  if (inLesson && inLesson.key !== which.key) keepDrawing(inLesson).catch(complain);
  lastLesson.value = null;
  editing.value = false;
  replaceRevisions(which, storedLessons().brought).catch(complain);
  showLesson(which);
  if (keepBoard && isSetUp(which, index)) return;
  if (!inLesson) setOwnBoardAside();
  await resumeTask(which, index);
}

/** @param {ShownLesson} which */
export function lessonFileButton({ title, source }) {
  const save = () => download(`${fileName(say(title))}.toml`, source, "application/toml");
  return button(phrase("Download lesson file", "下载课程文件"), save);
}

/** @param {ShownLesson} which */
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
  openDialog(
    phrase("Share this lesson", "分享本课"),
    value
      ? row(field(label, input("link", link, { readonly: true })), copier)
      : el(
          "p",
          {},
          phrase("It is too long for a link. Send its file.", "本课太长，放不进链接。请发送文件。"),
        ),
    row(lessonFileButton(which)),
    hint(
      phrase(
        "Whoever has the link or the file can read all of it, answers included. Keep the file: hand-ins are checked against it.",
        "拿到链接或文件的人可以读到全部内容，包括答案。请保留这个文件：批改作业时要用它核对。",
      ),
    ),
  );
}

/** @param {ShownLesson} which */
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
  // On the task's own board it starts again; from any other it leads back to the student's draft.
  const again = button(phrase("Set up the board", "布置棋盘"), () =>
    isSetUp(which, current()) ? setUp(which, current()) : resumeTask(which, current()),
  );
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
    !which.name && which.intro && lessonText(which.intro, which, "hint"),
    el("div", { class: "task-steps" }, ...steps),
    body,
    row(next, again, handIn),
    el(
      "div",
      { class: "links" },
      button(phrase("Share this lesson…", "分享本课…"), () => showSharing(which), {
        class: "link",
      }),
      button(phrase("Edit this lesson", "编辑本课"), () => editLesson(which), { class: "link" }),
      button(phrase("Clear my answers…", "清除我的答案…"), () => clearAnswers(which), {
        class: "link",
      }),
    ),
  );
  return { element, showSteps };
}

/** @param {ShownLesson} which */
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
  const { en, zh } = which.title;
  const removed = phrase(`“${en}” is off the list.`, `已从列表中移除“${zh}”。`);
  const remove = () => unlist([which.source], removed, phrase("Put it back", "放回去"));
  return el(
    "li",
    {},
    button([words, score], () => openLesson(which)),
    !which.name && iconButton(ICONS.close, phrase(`Remove “${en}”`, `移除“${zh}”`), remove),
  );
}

/** @param {File[]} files */
async function openFile([file]) {
  if (!file) return;
  await ask("patterns.check_size", { size: file.size });
  await openLesson(await ask("lessons.read", { data: new Uint8Array(await file.arrayBuffer()) }));
}

function listView() {
  const list = el("ol", { class: "lesson-list" });
  knownLessons().then((lessons) => show(list, ...lessons.map(card)), complain);
  const open = (/** @type {File[]} */ files) => openFile(files).catch(complain);
  return el(
    "div",
    { class: "section" },
    list,
    row(
      filePicker(phrase("Open a lesson file…", "打开课程文件…"), open),
      button(phrase("Make a lesson", "制作课程"), () => editLesson()),
      ownBoardButton(),
    ),
  );
}

export function buildLessons() {
  const body = el("div", { class: "lessons" });
  let showSteps = () => {};
  lesson.subscribe((which) => {
    const view = which && lessonView(which);
    const focused = body.contains(document.activeElement);
    showSteps = view?.showSteps ?? (() => {});
    show(body, view?.element ?? listView());
    if (!focused) return;
    body.querySelector("button")?.focus({ preventScroll: true });
    body.scrollIntoView({ block: "start" });
  });
  checks.subscribe(() => showSteps());
  listings.subscribe((count) => count && !lesson.value && show(body, listView()));
  const offer = el("div", { class: "caution last-lesson" });
  lesson.subscribe((which) => which?.key === lastLesson.value?.key && (lastLesson.value = null));
  lastLesson.subscribe((which) => {
    offer.hidden = !which;
    if (!which) return;
    const { en, zh } = which.title;
    const back = button(phrase("Go back to it", "回到那一课"), () => openLesson(which));
    show(offer, el("p", {}, phrase(`You were last in “${en}”.`, `你上次在学“${zh}”。`)), back);
  });
  const editor = el("div");
  editing.subscribe((now) => {
    [body.hidden, editor.hidden] = [now, !now];
    if (!now) return show(editor);
    // What is shared goes into the list, so that its hand-ins are known to be of it.
    const share = (/** @type {ShownLesson} */ which) => {
      changeBrought((sources) => [which.source, ...sources]);
      return showSharing(which);
    };
    editorView(openLesson, share).then(
      (view) => (show(editor, view), view.scrollIntoView()),
      complain,
    );
  });
  const builtIn = new Map(Object.entries(poster.tasks)).get(address.lesson?.toLowerCase() ?? "");
  const first = address.task?.slice(0, LONGEST_PREVIEW) ?? builtIn ?? "";
  // An embed shows its task while Python is not yet loaded.
  const preview = el("p", { class: "task-text task-preview" }, first);
  status.subscribe((now) => now === "ready" && preview.remove());
  return [embedded && preview, offer, body, editor];
}
