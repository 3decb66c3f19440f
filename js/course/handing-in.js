/** The Hand in dialog. A page cannot tell whether a download worked, so it offers text too. */

import { references } from "../data/index.js";
import { filesToSend } from "../data/sending.js";
import { field, form, hint, input, row, submit } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el, show } from "../page/dom.js";
import { download, fileName } from "../page/files.js";
import { phrase, say } from "../page/language.js";
import { copyable } from "../saves/links.js";
import { halt } from "../session/actions.js";
import { ask } from "../session/session.js";
import { answersTo, passedIn } from "./answers.js";
import { keepDrawing } from "./drawings.js";

/** @import { ShownLesson } from "../runtime/commands.js" */

const AS_TEXT = phrase(
  "Copy this text and send it to your teacher. It holds the whole hand-in.",
  "请复制这段文本并发给老师。它包含完整的作业。",
);
const ONLY_AS_FILE = phrase(
  "With its data files the hand-in is too long for a text. Send your teacher the file that “Download hand-in” gives.",
  "带上数据文件后，作业太长，无法显示为文本。请把“下载作业文件”得到的文件交给老师。",
);
const PRIVATE = phrase(
  "These go into the hand-in and nowhere else.",
  "姓名和学号只写入作业，不会发送到任何地方。",
);

/** @param {string} name */
const downloadAsked = (name) =>
  phrase(
    `The browser was asked to download “${name}”. Send that file to your teacher. If no file appeared, send this text instead.`,
    `已请浏览器下载“${name}”，请把它交给老师。如果没有出现文件，请改发下面的文本。`,
  );

/** @param {ShownLesson} which */
export async function showHandIn(which) {
  await halt();
  await keepDrawing(which);
  const answers = answersTo(which);
  const [done, all] = [passedIn(which).filter(Boolean).length, answers.length];
  const result = el("div", { class: "section hand-in-text", role: "status" });
  let asFile = true;
  // The lesson's own files go along within it.
  const own = Object.entries(references.value).filter(([name, reference]) =>
    which.tasks.every(({ files }) => files[name] !== reference),
  );
  let sent = Object.fromEntries(own);
  const files = filesToSend(sent, (without) => {
    sent = Object.fromEntries(own.filter(([name]) => !without.includes(name)));
  });
  /** @param {Record<string, string>} who */
  const handIn = async ({ name = "", number = "" }) => {
    const args = { source: which.source, answers, name, number, references: sent };
    const file = asFile && `${fileName(number, name, say(which.title))}.json`;
    const packed = await ask("lessons.hand_in", { ...args, packed: true });
    if (file) download(file, `${await ask("lessons.hand_in", args)}`, "application/json");
    const box = el("textarea", { rows: 3 }, packed);
    const text = copyable(phrase("The hand-in as text", "作业文本"), box);
    if (packed) show(result, el("p", {}, file ? downloadAsked(file) : AS_TEXT), text);
    else show(result, el("p", {}, ONLY_AS_FILE));
    result.scrollIntoView({ block: "nearest" });
  };
  const fields = form(
    handIn,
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
    hint(PRIVATE),
    files,
    row(
      submit(phrase("Download hand-in", "下载作业文件"), {
        class: "primary",
        onclick: () => (asFile = true),
      }),
      submit(phrase("Show as text", "显示为文本"), { onclick: () => (asFile = false) }),
    ),
  );
  fields.addEventListener("input", () => show(result)); // It has the name as it was.
  openDialog(phrase("Hand in", "交作业"), fields, result);
}
