/** Making and editing a lesson in the page. Each change goes into the lesson's document at once. */

import { button, folded, form, hint, iconButton, row, select, submit } from "../page/controls.js";
import { el, set, show } from "../page/dom.js";
import { ICONS } from "../page/icons.js";
import { joined, language, phrase, rounded } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { Signal, partOf } from "../page/signal.js";
import { tabChoice } from "../page/storage.js";
import { ask, inTurn } from "../session/session.js";
import { editedDocument, newDocument, store } from "../store/index.js";
import { draftField } from "./draft-fields.js";
import { keepDrawing } from "./drawings.js";
import {
  LESSON,
  aboutDraft,
  factsOf,
  keepApart,
  labelFor,
  readKept,
  revise,
  revisionsIn,
} from "./kept-lessons.js";
import { lesson, showLesson } from "./progress.js";

/** @import { DraftForm, DraftKind, DraftField, ShownLesson } from "../runtime/commands.js" */
/** @import { EditedDocument } from "../store/open-documents.js" */
/** @import { Facts } from "./kept-lessons.js" */

/** The fields that describe a board, whose place a run file takes. */
const OF_THE_BOARD = ["size", "edges", "rule", "pattern", "soup", "seed", "model", "parameters"];
const ABOUT = phrase(
  "You are writing the English text; switch the page's language to add Chinese. Students can read a lesson's file, answers and all.",
  "现在编辑的是中文文本；切换页面语言即可添加英文。学生可以读到课程文件，包括其中的答案。",
);

const UNFINISHED = phrase(
  "Your lesson is not finished, so it waits in the list as a draft.",
  "你的课程还没有完成，已作为草稿留在列表里。",
);

/** A lesson in the editor. */
class Draft {
  /** Whether leaving the editor leads back to the lesson, and not to the list. */
  fromLesson = lesson.value !== null;
  #changes = 0;

  /**
   * @param {EditedDocument} document
   * @param {Facts} facts
   * @param {DraftForm} form
   * @param {Record<string, any>} fields Those of the lesson's file, as they were typed.
   * @param {string} [source] What the fields say until they are changed.
   */
  constructor(document, facts, form, fields, source) {
    this.document = document;
    this.facts = facts;
    this.form = form;
    this.fields = fields;
    this.source = source;
  }

  keep = () => {
    this.#changes += 1;
    this.source = undefined;
    this.facts = { ...this.facts, own: true };
    const draft = structuredClone(this.fields);
    void this.document.write({ draft }, aboutDraft(draft, this.facts));
  };

  /** Make it the lesson's present revision. It rejects, and stays a draft, if it is no lesson. */
  async finish() {
    const [changes, title] = [this.#changes, phrase("Checking the lesson…", "正在检查课程…")];
    const { source, numbers } = await ask("drafts.write", { draft: this.fields }, { title });
    const which = await ask("lessons.read", { data: this.source ?? source });
    if (this.source) return { lesson: which, numbers };
    const revised = revise(this.document, this.facts, which);
    this.facts = factsOf(this.document.about);
    if (changes === this.#changes) this.source = source;
    else this.keep(); // They typed on while it was checked.
    await revised;
    return { lesson: which, numbers };
  }
}

/** What the Lessons tab is editing. */
export const editing = new Signal(/** @type {Draft | null} */ (null));

export function closeEditor() {
  editing.value?.document.close();
  editing.value = null;
  tabChoice("draft", "");
}

/** @type {(document: EditedDocument, facts: Facts, source?: string) => Promise<void>} */
async function openEditor(document, facts, source) {
  const [declared, fields] = await Promise.all([
    ask("drafts.form"),
    source
      ? ask("drafts.of_lesson", { source })
      : ask("drafts.resume", { stored: document.parts.value.draft }),
  ]);
  // From now on the board is the author's, and no answer.
  if (lesson.value) keepDrawing(lesson.value).catch(complain);
  editing.value?.document.close();
  editing.value = new Draft(document, facts, declared, fields, source);
  showLesson(null);
}

/** @param {string} id Of a lesson's document. */
export async function editKept(id) {
  if (editing.value?.document.id === id) return;
  const [document, label] = await Promise.all([editedDocument(LESSON, id), store.label(id)]);
  const { draft, file } = document.parts.value;
  return openEditor(document, factsOf(label), draft ? undefined : (await readKept(file))?.source);
}

/** @param {ShownLesson} [which] Any revision of a kept lesson leads to its latest. */
export async function editLesson(which) {
  const label = which && !which.name && (await labelFor(which.key));
  return label ? editKept(label.id) : openEditor(newDocument(LESSON), factsOf(), which?.source);
}

/** After a reload, go on with what this tab was editing. */
export async function resumeEditing() {
  const id = tabChoice("draft");
  if (id && (await store.label(id))?.shelf === LESSON) await editKept(id);
}

/** @param {EditedDocument} document Each of its earlier revisions can be had back. */
function earlierView(document) {
  const list = el("div", { class: "section" });
  const element = folded(phrase("Earlier revisions", "早先的版本"), list);
  /** @type {(source: string, next: string, number: number) => Promise<HTMLElement>} */
  const line = async (source, next, number) => {
    const revised = await ask("lessons.compare", { source: next, earlier: source }).catch(
      () => null,
    );
    const title = el("b", {}, `${number}. `, (await readKept(source))?.title);
    const then =
      revised && joined(phrase("In the next revision: ", "下一个版本："), revised.changes);
    const add = async () => {
      await keepApart(source, true);
      notify(phrase("It is in your list too.", "它也已加入你的列表。"));
    };
    const label = phrase("Add to my list", "加入我的列表");
    return el(
      "div",
      { class: "given" },
      hint(title, el("br"), then),
      button(label, add, { class: "link" }),
    );
  };
  partOf(document.parts, revisionsIn).subscribe(async (all) => {
    const sources = all.slice(1);
    element.hidden = !sources.length;
    const lines = sources.map((source, place) => line(source, all[place], sources.length - place));
    show(list, ...(await Promise.all(lines)));
  });
  return element;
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
  const words = others.filter(({ type }) => type === "word");
  const [plain, rare] = [false, true].map((nested) =>
    words.filter(({ name }) => name.includes(".") === nested),
  );
  const more = folded(
    phrase("More settings", "更多设置"),
    el("div", { class: "row roomy" }, ...rare.map(of)),
  );
  more.open = rare.some(({ name }) => name.split(".")[0] in task);
  return [
    of(text),
    row(button(phrase("Use this board", "使用当前棋盘"), useBoard)),
    about,
    ...long.filter(({ type }) => type !== "text").map(of),
    el("div", { class: "row roomy" }, ...plain.map(of)),
    rare.length > 0 && more,
    folded(
      phrase("Hint and explanation", "提示与解释"),
      ...long.filter(({ type }) => type === "text").map(of),
    ),
  ];
}

/**
 * @param {Draft} inEditor
 * @param {(which: ShownLesson) => Promise<void>} open
 * @param {(which: ShownLesson) => Promise<void>} share
 */
export function editorView(inEditor, open, share) {
  const { keep, fields: draft, document } = inEditor;
  const { kinds } = inEditor.form;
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
    const kind = kinds[task.kind];
    const title = el("h3", {}, `${n}. `, kind.name);
    const tools = [
      iconButton(ICONS.up, phrase(`Move task ${n} up`, `上移第 ${n} 题`), raise),
      iconButton(ICONS.close, phrase(`Remove task ${n}`, `删除第 ${n} 题`), remove),
    ];
    return el(
      "li",
      { class: "section" },
      el("header", {}, title, ...tools),
      ...taskFields(task, kind, keep),
    );
  };
  const render = () => {
    show(heading, ...inEditor.form.heading.map((one) => draftField(draft, one, keep)));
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
    const written = await inEditor.finish();
    const found = written.numbers.flatMap((number, index) =>
      number === null ? [] : `${index + 1}: ${rounded(number)}`,
    );
    show(
      numbers,
      found.length > 0 &&
        joined(phrase("The right numbers, by task: ", "各题的正确数值："), found.join("; ")),
    );
    await then(written.lesson);
  };
  const leave = async () => {
    const changed = "draft" in document.parts.value;
    const written = changed ? await inEditor.finish().catch(() => null) : null;
    const which = written?.lesson ?? (await readKept(inEditor.source));
    if (changed && !written) notify(UNFINISHED);
    return which && inEditor.fromLesson ? open(which) : closeEditor();
  };
  const back = button("←", leave);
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
    earlierView(document),
  );
  language.subscribe(render);
  // If another tab changes the lesson, this one goes on under another id.
  store.changes.subscribe(() => editing.value === inEditor && tabChoice("draft", document.id));
  return element;
}
