/** Making and editing a lesson in the page. The draft is the lesson file's fields, and is kept. */

import { button, folded, form, hint, iconButton, row, select, submit } from "../page/controls.js";
import { confirmed } from "../page/dialog.js";
import { el, set, show } from "../page/dom.js";
import { ICONS } from "../page/icons.js";
import { joined, language, phrase, rounded } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { ask, inTurn } from "../session/session.js";
import { draftField, inLanguage } from "./draft-fields.js";
import { recall, store } from "./stored.js";

/** @import { DraftField, DraftKind, ShownLesson } from "../runtime/commands.js" */
/** @typedef {{task: Record<string, any>[]} & Record<string, any>} Draft */

/** The fields that describe a board, whose place a run file takes. */
const OF_THE_BOARD = ["size", "edges", "rule", "pattern", "soup", "seed", "model", "parameters"];
/** @type {DraftField[]} */
const HEADING = [
  { name: "title", label: phrase("Title", "标题"), type: "text", suggestions: [] },
  { name: "intro", label: phrase("Introduction", "简介"), type: "text", suggestions: [] },
];
const ABOUT = phrase(
  "You are writing the English text; switch the page's language to add Chinese. Students can read a lesson's file, answers and all.",
  "现在编辑的是中文文本；切换页面语言即可添加英文。学生可以读到课程文件，包括其中的答案。",
);

const kept = () =>
  recall("lesson-draft", { open: false, source: "", draft: /** @type {Draft} */ ({ task: [] }) });

/** Whether the Lessons tab shows the editor. */
export const editing = new Signal(kept().open);
editing.subscribe((open) => open !== kept().open && store("lesson-draft", { ...kept(), open }));

/** @param {ShownLesson} [which] Without one, the draft that was last worked on. */
export async function editLesson(which) {
  const { draft, source } = kept();
  if (which && which.source !== source) {
    const unsaved = draft.task.length && !source;
    const question = phrase(
      "Your draft has changes that you have not tried or shared.",
      "你的草稿里有尚未试做或分享的改动。",
    );
    if (
      unsaved &&
      !(await confirmed(
        phrase("Replace your draft?", "要替换草稿吗？"),
        question,
        phrase("Replace it", "替换"),
      ))
    )
      return;
    const fields = await ask("drafts.of_lesson", { source: which.source });
    store("lesson-draft", {
      open: false,
      source: which.source,
      draft: { ...fields, task: [fields.task].flat() },
    });
  }
  editing.value = true;
}

/**
 * @param {Record<string, any>} task
 * @param {DraftKind} kind
 * @param {() => void} onChange
 */
function taskFields(task, kind, onChange) {
  const about = hint();
  const describe = async () =>
    show(
      about,
      task.run
        ? await ask("drafts.describe", { run: task.run })
        : OF_THE_BOARD.some((name) => name in task)
          ? phrase("It has a board.", "本题已有棋盘。")
          : phrase("Its board is empty.", "本题的棋盘是空的。"),
    );
  const useBoard = async () => {
    task.run = await inTurn(() => ask("drafts.board", { kind: task.kind }));
    for (const name of OF_THE_BOARD) delete task[name];
    onChange();
    await describe();
  };
  describe().catch(complain);
  const of = (/** @type {DraftField} */ one) => draftField(task, one, onChange);
  const [text, ...others] = kind.fields;
  const long = others.filter(({ type }) => type !== "word");
  return [
    of(text),
    row(button(phrase("Use this board", "使用当前棋盘"), useBoard)),
    about,
    ...long.filter(({ type }) => type !== "text").map(of),
    el("div", { class: "row roomy" }, ...others.filter(({ type }) => type === "word").map(of)),
    folded(
      phrase("Hint and explanation", "提示与解释"),
      ...long.filter(({ type }) => type === "text").map(of),
    ),
  ];
}

/**
 * @param {(which: ShownLesson) => Promise<void>} open
 * @param {(which: ShownLesson) => Promise<void>} share
 */
export async function editorView(open, share) {
  const [kinds, { draft }] = [await ask("drafts.kinds"), kept()];
  const keep = (source = "") => store("lesson-draft", { open: true, source, draft });
  const onChange = () => keep();
  const [heading, tasks, numbers] = [
    el("div", { class: "section" }),
    el("ol", { class: "draft-tasks" }),
    hint(),
  ];

  /** @type {(task: Record<string, any>, index: number) => HTMLElement} */
  const taskView = (task, index) => {
    const n = index + 1;
    /** @type {(change: () => unknown) => () => void} */
    const rearrange = (change) => () => (change(), keep(), render());
    const raise = rearrange(
      () => index && draft.task.splice(index - 1, 0, ...draft.task.splice(index, 1)),
    );
    const remove = rearrange(() => {
      draft.task.splice(index, 1);
      const act = rearrange(() => draft.task.splice(index, 0, task));
      notify(phrase(`Task ${n} is removed.`, `已删除第 ${n} 题。`), {
        actions: [{ label: phrase("Put it back", "放回去"), act }],
      });
    });
    const kind = kinds[`${task.kind}`.trim().toLowerCase()];
    const title = el("h3", {}, `${n}. `, kind.name);
    const tools = [
      iconButton(ICONS.up, phrase(`Move task ${n} up`, `上移第 ${n} 题`), raise),
      iconButton(ICONS.close, phrase(`Remove task ${n}`, `删除第 ${n} 题`), remove),
    ];
    return el(
      "li",
      { class: "section" },
      el("header", {}, title, ...tools),
      ...taskFields(task, kind, onChange),
    );
  };
  const render = () => {
    show(heading, ...HEADING.map((one) => draftField(draft, one, onChange)));
    show(tasks, ...draft.task.map(taskView));
  };
  const newKind = select(
    "kind",
    Object.entries(kinds).map(([name, kind]) => [name, kind.name]),
    { "aria-label": phrase("Kind of task", "题目类型") },
  );
  const add = () => {
    draft.task.push({ kind: newKind.value });
    keep();
    tasks.append(taskView(draft.task[draft.task.length - 1], draft.task.length - 1));
    tasks.lastElementChild?.querySelector("textarea")?.focus();
  };
  let then = open;
  const finish = async () => {
    const written = await ask(
      "drafts.write",
      { draft },
      { title: phrase("Checking the lesson…", "正在检查课程…") },
    );
    const found = written.numbers.flatMap((number, index) =>
      number === null ? [] : `${index + 1}: ${rounded(number)}`,
    );
    show(
      numbers,
      found.length > 0 &&
        joined(phrase("The right numbers, by task: ", "各题的正确数值："), found.join("; ")),
    );
    keep(written.source);
    await then(await ask("lessons.read", { data: written.source }));
  };
  const afresh = async () => {
    const title = phrase("Start a new lesson", "新建一节课");
    if (
      !(await confirmed(
        title,
        phrase(
          `It replaces the draft of “${inLanguage(draft.title)}”.`,
          `它会替换“${inLanguage(draft.title)}”的草稿。`,
        ),
        title,
      ))
    )
      return;
    for (const name of Object.keys(draft)) delete draft[name];
    draft.task = [];
    keep();
    render();
  };
  const back = button("←", () => (editing.value = false));
  set(back, { class: "icon-button", "aria-label": phrase("Leave the editor", "退出编辑") });
  const element = el(
    "div",
    { class: "section draft" },
    el("div", { class: "lesson-title" }, back, el("h2", {}, phrase("Your lesson", "你的课程"))),
    hint(ABOUT),
    heading,
    tasks,
    el("div", { class: "add-task" }, newKind, button(phrase("Add a task", "添加题目"), add)),
    form(
      finish,
      row(
        submit(phrase("Try it as a student", "以学生身份试做"), {
          class: "primary",
          onclick: () => (then = open),
        }),
        submit(phrase("Share…", "分享…"), { onclick: () => (then = share) }),
      ),
    ),
    numbers,
    el(
      "div",
      { class: "links" },
      button(phrase("Start a new lesson…", "新建一节课…"), afresh, { class: "link" }),
    ),
  );
  let first = true;
  const stop = language.subscribe(() => (first || element.isConnected ? render() : stop()));
  first = false;
  return element;
}
