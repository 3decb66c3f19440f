/** What New offers: a blank script, short models and example scripts. Some bring data files. */

import { attach, dataFiles } from "../data/index.js";
import { button } from "../page/controls.js";
import { confirmed } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { language, phrase } from "../page/language.js";
import { ask, status } from "../session/session.js";
import { attachCode, openAsFile } from "./arrivals.js";
import { addFile } from "./files.js";
import formula from "./formula.py";
import { menu } from "./menu.js";

/** @import { Example } from "../runtime/commands.js" */

/** @param {string} name */
const read = async (name) => ({
  name,
  bytes: await ask("examples.read", { name, language: language.value }),
});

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

/**
 * Give the run an example's data files. It says whether the user let it.
 * @param {{name: string, bytes: Uint8Array<ArrayBuffer>}[]} files
 */
export async function bringData(files) {
  for (const { name, bytes } of files) {
    const other = dataFiles.value.some((own) => own.name === name && own.size !== bytes.length);
    if (other && !(await mayReplace(name))) return false;
  }
  return !files.length || attach(files);
}

/** @param {Example} example */
async function openExample({ file, data }) {
  if (await bringData(await Promise.all(data.map(read))))
    await openAsFile(file, new TextDecoder().decode((await read(file)).bytes));
}

/** @param {() => void} opened */
export function newMenu(opened) {
  const blank = () => addFile("script.py", "").then(attachCode).then(opened);
  const life = () => openAsFile("life.py", formula).then(opened);
  /** @param {Example} example */
  const choice = (example) => {
    const about = example.model && el("small", { "aria-hidden": true }, example.about);
    const open = () => openExample(example).then(opened);
    return button([example.title, about], open, { title: example.about });
  };
  return menu(phrase("New", "新建"), async () => {
    const all = status.value === "ready" ? await ask("examples.catalogue") : [];
    return [
      button(phrase("Blank script", "空白脚本"), blank),
      el("h2", {}, phrase("Short models", "简短的模型")),
      ...all.filter(({ model }) => model).map(choice),
      button(phrase("Life's formula", "生命游戏的公式"), life),
      all.length > 0 && el("h2", {}, phrase("Example scripts", "示例脚本")),
      ...all.filter(({ model }) => !model).map(choice),
    ];
  });
}
