/** Scripts to start from. One that reads data gives the run its files. */

import { attach, dataFiles } from "../data/index.js";
import { button } from "../page/controls.js";
import { confirmed, openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { ask } from "../session/session.js";
import { openAsFile } from "./arrivals.js";

/** @param {string} name */
const read = async (name) => ({ name, bytes: await ask("examples.read", { name }) });

/** @param {string} name */
const mayReplace = (name) =>
  confirmed(
    phrase(`Replace your “${name}”?`, `替换你的“${name}”？`),
    phrase(
      "The example brings a data file of that name. Yours stays in Saves.",
      "这个示例带有同名的数据文件。你的文件仍保留在存档中。",
    ),
    phrase("Replace", "替换"),
  );

/** @param {import("../runtime/commands.js").Example} example */
async function openExample({ file, data }) {
  const files = await Promise.all(data.map(read));
  for (const { name, bytes } of files) {
    const other = dataFiles.value.some((own) => own.name === name && own.size !== bytes.length);
    if (other && !(await mayReplace(name))) return;
  }
  if (files.length && !(await attach(files))) return;
  await openAsFile(file, new TextDecoder().decode((await read(file)).bytes));
}

export async function showExamples() {
  const choices = (await ask("examples.catalogue")).map((example) =>
    button([el("b", {}, example.title), el("small", {}, example.about)], () => {
      dialog.close();
      return openExample(example);
    }),
  );
  const dialog = openDialog(
    phrase("Example scripts", "示例脚本"),
    el("div", { class: "examples" }, ...choices),
  );
}
