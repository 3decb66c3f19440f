/** The Hand-ins tab: a table for each lesson, and the files that got no marks. */

import { bytesOf } from "../data/bytes.js";
import { verdictView } from "../code/verdict.js";
import {
  button,
  field,
  form,
  hint,
  iconButton,
  input,
  row,
  section,
  submit,
} from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el, show } from "../page/dom.js";
import { download, filePicker } from "../page/files.js";
import { ICONS } from "../page/icons.js";
import { language, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { openFiles, openText } from "../patterns/open.js";
import { loadLibrary } from "../runtime/assets.js";
import { change } from "../session/actions.js";
import { ask } from "../session/session.js";
import {
  clearHandIns,
  codeWaits,
  markBy,
  markWhatWaits,
  runCode,
  score,
  table,
  takeHandIns,
} from "./marking.js";

/** @import { Mark, MarkTable, MarkedHandIn, Marking } from "../runtime/commands.js" */

const STATES = {
  passed: { sign: "✓", words: phrase("passed", "通过") },
  failed: { sign: "✗", words: phrase("not passed", "未通过") },
  missing: { sign: "–", words: phrase("no answer", "未作答") },
  written: { sign: "✎", words: phrase("written, for you to score", "问答题，由你评分") },
  waiting: { sign: "?", words: phrase("code not run yet", "代码尚未运行") },
};
const NO_TIME = phrase("no time recorded", "未记录时间");
const UNVERIFIED = phrase(
  "Unverified: this lesson is only the students' own copy, which they could have changed. Drop your lesson file here to compare.",
  "未经核对：这节课只有学生手中的副本，可能被改动过。请把你的课程文件拖到这里进行核对。",
);

/** @type {(student: MarkedHandIn, mark: Mark, index: number) => void} */
function showAnswer(student, { kind, answer, state, verdict, points }, index) {
  const { name, lesson } = student;
  /** @param {string | null} given */
  const give = (given) => score(student, index, given).then(() => dialog.close());
  const source = table.value.lessons[lesson]?.source;
  const onBoard = ["build", "event", "soup"].includes(kind);
  const replay = async () => {
    dialog.close();
    await change("lessons.set_up", { source, index, answer, own: false }, { stop: true });
  };
  const dialog = openDialog(
    phrase(`${name}, task ${index + 1}`, `${name}，第 ${index + 1} 题`),
    verdict ? verdictView(verdict) : hint(STATES[state].words),
    el("pre", { class: `printed ${kind}`, tabindex: 0 }, answer),
    state === "written" &&
      form(
        (values) => give(values.points ?? ""),
        row(
          field(
            phrase("Score, from 0 to 1", "分数（0 到 1）"),
            input("points", points ?? "", { inputmode: "decimal", autofocus: true }),
          ),
          submit(phrase("Keep the score", "保存分数"), { class: "primary" }),
        ),
        points !== null &&
          el(
            "div",
            { class: "links" },
            button(phrase("Take the score back", "撤回分数"), () => give(null), { class: "link" }),
          ),
      ),
    onBoard &&
      row(button(phrase("Show on the board", "在棋盘上查看"), replay, { class: "primary" })),
  );
}

/** @type {(row: string, name: string, reference: string) => HTMLElement} */
function dataLink(row, name, reference) {
  const save = async () => {
    await ask("marking.unpack", { row });
    download(name, (await bytesOf(reference)) ?? "");
  };
  return el("small", {}, button(name, save, { class: "link" }));
}

/** @param {MarkedHandIn} student */
function linesOf(student) {
  const { name, number, file, time, marks, score, notes } = student;
  const cells = marks.map((mark, index) => {
    const { sign, words } = STATES[mark.state];
    const label = phrase(`Task ${index + 1}: ${words.en}`, `第 ${index + 1} 题：${words.zh}`);
    const attributes = {
      "aria-label": label,
      title: words,
      disabled: !mark.answer,
      class: "icon-button",
    };
    return el(
      "td",
      { "data-state": mark.state },
      button(
        mark.state === "written" && mark.points !== null ? `${mark.points}` : sign,
        () => showAnswer(student, mark, index),
        attributes,
      ),
    );
  });
  const who = el(
    "th",
    { scope: "row" },
    el("b", {}, name),
    " ",
    el("span", {}, number),
    ...[notes.corrected, notes.twice].map((note) => note && el("small", {}, note)),
    ...Object.entries(student.files).map((one) => dataLink(student.key, ...one)),
    notes.twice && el("small", { class: "origin" }, file, " · ", time || NO_TIME),
  );
  return el("tr", {}, who, el("td", {}, `${score}/${marks.length}`), ...cells);
}

/** @type {(lesson: string, marking: Marking) => import("../page/dom.js").Child[]} */
function markedBy(lesson, { by, standing, differences, others }) {
  const cautions = [standing === "unknown" && UNVERIFIED, ...differences].filter(Boolean);
  const choices = Object.entries(others).map(([key, { en, zh }]) =>
    button(phrase(`Mark by ${en}`, `改按“${zh}”批改`), () => markBy(lesson, key)),
  );
  const chosen = standing === "chosen" ? phrase(", as you chose", "（由你选定）") : phrase("", "");
  return [
    hint(phrase(`Marked by ${by.en}${chosen.en}.`, `批改依据：${by.zh}${chosen.zh}。`)),
    cautions.length > 0 &&
      el("div", { class: "caution" }, ...cautions.map((one) => el("p", {}, one))),
    choices.length > 0 && row(...choices),
  ];
}

/** @type {(lesson: string, marking: Marking, students: MarkedHandIn[]) => HTMLElement} */
function tableOf(lesson, marking, students) {
  const { marks } = /** @type {MarkedHandIn} */ (students[0]);
  const headings = [
    phrase("Student", "学生"),
    phrase("Passed", "通过"),
    ...marks.map((_, index) => `${index + 1}`),
  ];
  const grid = el(
    "table",
    { class: "marks" },
    el("thead", {}, el("tr", {}, ...headings.map((words) => el("th", { scope: "col" }, words)))),
    el("tbody", {}, ...students.map(linesOf)),
  );
  return section(
    marking.title,
    ...markedBy(lesson, marking),
    el("div", { class: "scrolls" }, grid),
  );
}

/** @param {MarkTable} table */
function tables({ rows, lessons, unmarked }) {
  const broken = unmarked.map(({ file, problem }) => el("li", {}, el("b", {}, file), " ", problem));
  return [
    ...Object.entries(lessons).map(([key, marking]) =>
      tableOf(
        key,
        marking,
        rows.filter(({ lesson }) => lesson === key),
      ),
    ),
    broken.length > 0 &&
      section(phrase("Without marks", "没有成绩的文件"), el("ul", { class: "unread" }, ...broken)),
  ];
}

async function saveCsv() {
  const bytes = await ask("marking.csv", { language: language.value });
  download("life-lab-marks.csv", bytes, "text/csv");
}

async function saveXlsx() {
  const [{ writeXlsx }, lines] = await Promise.all([
    loadLibrary("xlsx"),
    ask("marking.sheet", { language: language.value }),
  ]);
  // With the format for text, 007 stays as it is even when its cell is edited.
  const cells = lines.map((line) =>
    line.map((value) => (typeof value === "string" ? { value, type: String, format: "@" } : value)),
  );
  const columns = [{ width: 16 }, { width: 16 }, { width: 24 }];
  const file = await writeXlsx(cells, { columns, stickyRowsCount: 1 }).toBlob();
  download("life-lab-marks.xlsx", file, file.type);
}

/** For phones, which cannot paste outside a text box. */
function showPasteBox() {
  const box = el("textarea", { name: "text", rows: 6, autofocus: true });
  const take = () => (dialog.close(), openText(box.value).catch(complain));
  const label = phrase(
    "One hand-in's text, or a chat with many",
    "一份作业文本，或含有多份的聊天记录",
  );
  const dialog = openDialog(
    phrase("Paste hand-ins", "粘贴作业"),
    form(take, field(label, box), row(submit(phrase("Mark", "批改"), { class: "primary" }))),
  );
}

/** @param {[key: string, file: import("../page/language.js").Phrase]} lessonFile */
function givenView([key, { en, zh }]) {
  const withdraw = () => ask("marking.withdraw", { lesson: key }).then(markWhatWaits);
  return el(
    "div",
    { class: "given" },
    hint(phrase(`Taken as your own lesson file: ${en}`, `已作为你自己的课程文件：${zh}`)),
    iconButton(ICONS.close, phrase(`Remove ${en}`, `移除 ${zh}`), withdraw),
  );
}

export function buildHandIns() {
  const open = (/** @type {File[]} */ files) => openFiles(files).catch(complain);
  const run = button(phrase("Run students' code", "运行学生的代码"), runCode, { class: "primary" });
  const rest = button("", () => takeHandIns([]), { class: "primary next" });
  const downloads = row(
    button(phrase("Download for Excel", "下载 Excel 表格"), saveXlsx),
    button(phrase("Download CSV", "下载 CSV"), saveCsv),
  );
  const clear = button(phrase("Clear the table", "清空表格"), clearHandIns, { class: "link" });
  const body = el("div", { class: "classwork" });
  const trusted = el("div");
  table.subscribe((now) => {
    const { rows, unmarked, left, given } = now;
    run.hidden = !rows.some(codeWaits);
    downloads.hidden = clear.hidden = !rows.length && !unmarked.length;
    rest.hidden = !left;
    show(rest, phrase(`Mark the other ${left}`, `批改其余 ${left} 份`));
    show(body, ...tables(now));
    trusted.hidden = !Object.keys(given).length;
    show(trusted, ...Object.entries(given).map(givenView));
  });
  const how = phrase(
    "For teachers: open or drop a class's hand-ins, or a zip of them. No file leaves this computer.",
    "供教师使用：打开或拖入全班的作业文件（或 zip 压缩包）。文件不会上传。",
  );
  const picker = filePicker(phrase("Open hand-ins…", "打开作业文件…"), open, { multiple: true });
  const paste = button(phrase("Paste…", "粘贴…"), showPasteBox);
  return [
    el("div", { class: "section" }, hint(how), row(picker, paste, rest, run), downloads, trusted),
    body,
    row(clear),
  ];
}
