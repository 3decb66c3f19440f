/** The Lessons tab: the list, and the open lesson with its tasks and its hand-in. */

import { address, embedded } from "../page/address.js";
import { writeClipboard } from "../page/clipboard.js";
import { button, field, folded, hint, iconButton, input, row } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el, owned, set, show } from "../page/dom.js";
import { download, fileName, filePicker } from "../page/files.js";
import { ICONS } from "../page/icons.js";
import { joined, phrase, say } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { Signal, computed } from "../page/signal.js";
import { latestOnly } from "../session/queue.js";
import { poster } from "../session/readings.js";
import { ask, status } from "../session/session.js";
import { store } from "../store/index.js";
import { answered, loadAnswers, onChangeElsewhere, passedIn, storedAnswers } from "./answers.js";
import { clearAnswers } from "./clearing.js";
import { keepDrawing, resumeTask } from "./drawings.js";
import { closeEditor, editKept, editLesson, editing, editorView } from "./editor.js";
import { showHandIn } from "./handing-in.js";
import {
  DRAFT,
  factsOf,
  keepLesson,
  keptLessons,
  labelFor,
  listings,
  readKept,
} from "./kept-lessons.js";
import { ownBoardButton, setOwnBoardAside } from "./own-board.js";
import { isSetUp, lesson, noteUse, placeIn, setUp, showLesson } from "./progress.js";
import { taskView } from "./task.js";
import { lessonText } from "./text.js";

/** @import { ShownLesson } from "../runtime/commands.js" */
/** @import { Child } from "../page/dom.js" */
/** @import { Stored } from "../store/store.js" */

const LONGEST_PREVIEW = 400;

/** The lesson that the student was in, when a link has led to another. */
const lastLesson = new Signal(/** @type {ShownLesson | null} */ (null));

/**
 * Show a lesson at the task where it was left.
 * @param {ShownLesson} which
 * @param {{keepBoard?: boolean, last?: ShownLesson | null}} [options] Whether to keep a board that
 *   is that task's already, and a lesson to offer the way back to.
 */
export async function openLesson(which, { keepBoard = false, last = null } = {}) {
  await loadAnswers(which);
  const [index, inLesson] = [placeIn(which), lesson.value];
  if (inLesson && inLesson.key !== which.key) keepDrawing(inLesson).catch(complain);
  const revised = last && factsOf(await labelFor(which.key)).keys.includes(last.key);
  lastLesson.value = last?.key === which.key || revised ? null : last;
  noteUse(which);
  showLesson(which);
  closeEditor();
  if (keepBoard && isSetUp(which, index)) return;
  if (!inLesson) setOwnBoardAside();
  await resumeTask(which, index);
}

/** @param {string} id Of a document. A draft opens in the editor. */
export async function openKept(id) {
  const { draft, file } = (await store.read(id))?.parts ?? {};
  if (draft || typeof file !== "string") return editKept(id);
  return openLesson(await ask("lessons.read", { data: file }));
}

/** The lesson that is open, or else the one in the editor as it now stands, if it is whole. */
export const lessonInHand = async () =>
  lesson.value ?? (await editing.value?.finish().catch(() => null))?.lesson ?? null;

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

/** @param {ShownLesson} which Says so if the list has gone on to another revision, or a draft. */
function revisionNote(which) {
  const note = el("div", { class: "caution last-lesson", hidden: true });
  const update = async () => {
    const label = await labelFor(which.key);
    const outdated = factsOf(label).keys[0] !== which.key;
    note.hidden = !label || !(outdated || (await store.read(label.id))?.parts.draft);
    if (note.hidden) return;
    const words = phrase("You have a later revision of this lesson.", "本课在你这里有更新的版本。");
    show(
      note,
      el("p", {}, words),
      button(phrase("Open it", "打开它"), () => openKept(label.id)),
    );
  };
  const updateOnce = latestOnly(() => update().catch(complain));
  listings.subscribe(() => void updateOnce());
  return note;
}

/** @param {ShownLesson} which */
function lessonView(which) {
  const body = el("div");
  const current = () => placeIn(which);
  /** @param {number} index */
  const goTo = (index) => {
    if (index === current() && isSetUp(which, index)) return;
    keepDrawing(which).catch(complain);
    noteUse(which, index);
    showTask();
    steps[index]?.focus({ preventScroll: true });
    element.parentElement?.scrollIntoView({ block: "start" });
    return resumeTask(which, index);
  };
  const steps = which.tasks.map((_, index) => button("", () => goTo(index)));
  const next = button(phrase("Next task", "下一题"), () => goTo(current() + 1), { class: "next" });
  const handIn = button(phrase("Hand in…", "交作业…"), () => showHandIn(which), { class: "next" });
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
  // A board that is set up again is autosaved, so a tab in the background waits for its turn.
  let behind = false;
  const catchUp = () => {
    if (!behind || !element.isConnected || !document.hasFocus()) return;
    behind = false;
    if (isSetUp(which, current())) resumeTask(which, current()).catch(complain);
  };
  const follow = () => {
    behind = which.tasks[current()].drawn;
    showTask();
    addEventListener("focus", catchUp, { once: true });
    catchUp();
  };
  const showTask = () => {
    const build = () => {
      onChangeElsewhere(which, current(), follow);
      return el("div", { class: "section task" }, ...taskView(which, current()));
    };
    show(body, owned(build));
    showSteps();
  };
  showTask();
  answered.subscribe(showSteps);
  const leave = () => (keepDrawing(which).catch(complain), showLesson(null));
  const back = { class: "icon-button", "aria-label": phrase("All lessons", "全部课程") };
  const element = el(
    "div",
    { class: "section" },
    el("div", { class: "lesson-title" }, button("←", leave, back), el("h2", {}, which.title)),
    !which.name && revisionNote(which),
    !which.name && which.intro && lessonText(which.intro, which, "hint"),
    el("div", { class: "task-steps" }, ...steps),
    body,
    row(next, again, handIn),
    folded(
      phrase("More", "更多"),
      row(
        button(phrase("Share this lesson…", "分享本课…"), () => showSharing(which)),
        button(phrase("Edit this lesson", "编辑本课"), () => editLesson(which)),
        button(phrase("Clear my answers…", "清除我的答案…"), () => clearAnswers(which)),
      ),
    ),
  );
  return element;
}

/** @type {(words: Child[], score: Element, open: () => unknown) => HTMLElement} */
const card = (words, score, open) => el("li", {}, button([el("span", {}, ...words), score], open));

/** @type {(which: ShownLesson, name?: string) => Promise<HTMLElement>} */
async function lessonCard(which, name) {
  const passed = passedIn(which, await storedAnswers(which));
  const [done, all] = [passed.filter(Boolean).length, passed.length];
  const score = el(
    "span",
    { class: "score", "data-passed": done === all },
    done === all ? "✓" : `${done}/${all}`,
  );
  // The built-in introductions have no marks, and so need no library.
  const style = { markdown: which.markdown && !which.name, links: false };
  const intro = which.intro && lessonText(which.intro, style, "hint");
  return card([el("b", {}, name ?? which.title), intro], score, () => openLesson(which));
}

/** @param {Stored} kept */
async function keptCard({ label: { id, name, title }, parts }) {
  const which = parts.draft ? null : await readKept(parts.file);
  const element = which
    ? await lessonCard(which, name)
    : card([el("b", {}, name ?? title)], el("span", { class: "score" }, DRAFT), () => openKept(id));
  const { en, zh } = joined(name ?? title);
  const remove = async () => {
    await store.trash(id);
    notify(phrase(`“${en}” is in the trash, under Saves.`, `“${zh}”已移到“存档”的回收站。`), {
      actions: [{ label: phrase("Put it back", "放回去"), act: () => store.restore(id) }],
    });
  };
  element.append(iconButton(ICONS.close, phrase(`Remove “${en}”`, `移除“${zh}”`), remove));
  return element;
}

/** @param {File[]} files */
async function openFile([file]) {
  if (!file) return;
  await ask("patterns.check_size", { size: file.size });
  const which = await ask("lessons.read", { data: new Uint8Array(await file.arrayBuffer()) });
  await keepLesson(which);
  await openLesson(which);
}

function listView() {
  const list = el("ol", { class: "lesson-list" });
  const update = async () => {
    const [builtIn, kept] = await Promise.all([ask("lessons.listing"), keptLessons()]);
    const cards = [...builtIn.map((which) => lessonCard(which)), ...kept.map(keptCard)];
    show(list, ...(await Promise.all(cards)));
  };
  const updateOnce = latestOnly(() => update().catch(complain));
  listings.subscribe(() => void updateOnce());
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
  computed(() => editing.value ?? lesson.value).subscribe(() => {
    const [draft, which] = [editing.value, lesson.value];
    const focused = body.contains(document.activeElement);
    const view = () =>
      draft ? editorView(draft, openLesson, showSharing) : which ? lessonView(which) : listView();
    show(body, owned(view));
    if (!focused) return;
    body.querySelector("button")?.focus({ preventScroll: true });
    body.scrollIntoView({ block: "start" });
  });
  const offer = el("div", { class: "caution last-lesson" });
  lesson.subscribe((which) => which?.key === lastLesson.value?.key && (lastLesson.value = null));
  lastLesson.subscribe((which) => {
    offer.hidden = !which;
    if (!which) return;
    const { en, zh } = which.title;
    const back = button(phrase("Go back to it", "回到那一课"), () => openLesson(which));
    show(offer, el("p", {}, phrase(`You were last in “${en}”.`, `你上次在学“${zh}”。`)), back);
  });
  const builtIn = new Map(Object.entries(poster.tasks)).get(address.lesson?.toLowerCase() ?? "");
  const first = address.task?.slice(0, LONGEST_PREVIEW) ?? builtIn ?? "";
  // An embed shows its task while Python is not yet loaded.
  const preview = el("p", { class: "task-text task-preview" }, first);
  status.subscribe((now) => now === "ready" && preview.remove());
  return [embedded && preview, offer, body];
}
