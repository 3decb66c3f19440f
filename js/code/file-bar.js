/** The row of the user's files, and what can be done with the open one. */

import { button, field, form, input, row, submit } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el, show } from "../page/dom.js";
import { download, filePicker } from "../page/files.js";
import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { partOf, computed } from "../page/signal.js";
import { openFiles } from "../patterns/open.js";
import { PythonError } from "../runtime/errors.js";
import { store } from "../store/index.js";
import { attachCode } from "./arrivals.js";
import { baseOf, code, discard, names, openFile, openName, openStored, rename } from "./files.js";

/** In a folder or not. Python itself says so if it cannot import the name. */
const NAME = /^([\p{L}\p{N}_-]+\/)?[^\\/:*?"<>|.][^\\/:*?"<>|]*\.py$/u;
const ILL_FORMED = phrase(
  "Give it a name of letters, digits and _, such as helper.py.",
  "请用字母、数字和 _ 命名，例如 helper.py。",
);

function askForName() {
  const now = openName.value;
  const box = input("name", now, { maxlength: 100, autofocus: true, placeholder: "helper.py" });
  const accept = async () => {
    const name = `${box.value.normalize("NFKC").trim().replace(/\.py$/i, "")}.py`;
    const taken = phrase(`There is a file ${name} already.`, `已经有名为 ${name} 的文件。`);
    const objection = NAME.test(name)
      ? name !== now && names.value.includes(name) && taken
      : ILL_FORMED;
    if (objection) throw new PythonError("file-name", objection, { field: "name" });
    await rename(name);
    attachCode();
    dialog.close();
  };
  const fields = row(
    field(phrase("File name", "文件名"), box),
    submit(phrase("OK", "确定"), { class: "primary" }),
  );
  const dialog = openDialog(phrase("Rename", "重命名"), form(accept, fields));
  box.setSelectionRange(0, Math.max(0, now.length - ".py".length));
}

export function fileNames() {
  const label = phrase("Your files", "你的文件");
  const files = el("div", { class: "file-names", role: "group", "aria-label": label });
  const state = computed(() => ({ all: names.value, open: openName.value }));
  partOf(state, (now) => now).subscribe(({ all, open }) => {
    const focused = files.contains(document.activeElement);
    const buttons = all.map((name) =>
      button(name, () => openFile(name).then(attachCode), { "aria-pressed": name === open }),
    );
    show(files, ...buttons);
    const current = buttons[all.indexOf(open)];
    if (focused) current?.focus();
    requestAnimationFrame(() => (files.scrollLeft = current?.offsetLeft - files.clientWidth / 3));
  });
  return files;
}

async function trash() {
  const name = openName.value;
  const id = await discard();
  attachCode();
  if (!id) return;
  const act = () => store.restore(id).then(() => openStored(id).then(attachCode));
  notify(phrase(`${name} is in the trash, under Saves.`, `${name} 已移到“存档”的回收站。`), {
    actions: [{ label: phrase("Put it back", "放回去"), act }],
  });
}

export function fileActions() {
  const open = (/** @type {File[]} */ files) => openFiles(files).catch(complain);
  const save = () => download(baseOf(openName.value), code.value, "text/x-python");
  return [
    filePicker(phrase("Open .py…", "打开 .py…"), open, { multiple: true }),
    button(phrase("Save .py", "保存 .py"), save),
    button(phrase("Rename…", "重命名…"), askForName),
    button(phrase("Delete", "删除"), trash),
  ];
}
