/** Saves: name the run on the board, find any document, and back all of them up. */

import { references } from "../data/index.js";
import { filesToSend } from "../data/sending.js";
import { field, form, hint, input, row, submit } from "../page/controls.js";
import { addHelp, openDialog } from "../page/dialog.js";
import { el, remove, show } from "../page/dom.js";
import { filePicker } from "../page/files.js";
import { phrase } from "../page/language.js";
import { announce, complain } from "../page/notices.js";
import { halt } from "../session/actions.js";
import { logged, saveNow } from "../session/log.js";
import { backupButtons } from "./backup.js";
import { keepFiles } from "./kinds.js";
import { downloadButton, heldBack, withCode } from "./links.js";
import { LONGEST_NAME, documentList } from "./list.js";
import { storeNamed } from "./runs.js";

export const SAVES = phrase("Saves", "存档");
const NOT_STORED = phrase(
  "Not saving: this browser's storage is full or blocked, so this lasts only until you leave the page. Download the run file, or make room.",
  "未在保存：浏览器的存储空间已满或被禁用，这份存档只能保留到你离开本页为止。请下载运行文件，或腾出空间。",
);
const WHERE = phrase(
  "Saves stay in this browser, which may clear them. A backup is one zip that opens on any computer.",
  "存档只保存在此浏览器中，可能会被浏览器清除。备份是一个 zip 文件，可以在任何电脑上打开。",
);

const IN_THE_RUN_FILE = phrase("The run file holds these data files", "运行文件包含的数据文件");

function namingForm() {
  const box = input("name", "", { maxlength: LONGEST_NAME });
  const save = async () => {
    const name = box.value.trim();
    if (!name)
      throw { field: "name", phrase: phrase("Give the save a name.", "请给存档起个名字。") };
    await saveNow();
    const { text, summary } = /** @type {import("../session/log.js").Logged} */ (logged.value)
      .current;
    box.value = "";
    if (!(await storeNamed(name, summary, text))) throw { phrase: NOT_STORED };
    announce(phrase("Saved", "已保存"));
  };
  return form(
    save,
    row(
      field(phrase("Name for the run on the board", "给棋盘上的运行起名"), box),
      submit(phrase("Save", "保存"), { class: "primary" }),
    ),
  );
}

export async function openSaves() {
  withCode.value = false; // Nothing here says that the run file would take it along.
  heldBack.value = [];
  const keep = (/** @type {File[]} */ files) => keepFiles(files).catch(complain);
  const picker = filePicker(phrase("Keep a data file…", "存入数据文件…"), keep, { multiple: true });
  const list = el("div", {}, hint(phrase("One moment…", "请稍候…")));
  const files = el(
    "footer",
    { class: "section" },
    hint(WHERE),
    backupButtons(),
    row(downloadButton(), picker),
    filesToSend(references.value, (names) => (heldBack.value = names), IN_THE_RUN_FILE),
  );
  const dialog = openDialog(SAVES, el("div", { class: "section" }, namingForm(), list), files);
  dialog.classList.add("sharing", "all-saves");
  addHelp(dialog, "saves");
  void halt();
  const documents = await documentList(() => dialog.close());
  show(list, documents);
  if (!dialog.open) remove(documents);
}
