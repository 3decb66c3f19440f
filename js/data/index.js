/** The run's data files. docs/data.md says how they behave. */

import "./data.css";

import { button, hint, iconButton } from "../page/controls.js";
import { confirmed } from "../page/dialog.js";
import { el, show } from "../page/dom.js";
import { download, filePicker } from "../page/files.js";
import { ICONS } from "../page/icons.js";
import { phrase, rounded } from "../page/language.js";
import { complain } from "../page/notices.js";
import { computed, partOf } from "../page/signal.js";
import { PythonError, supply } from "../runtime/python.js";
import { change } from "../session/actions.js";
import { unsavedUntil } from "../session/log.js";
import { reading } from "../session/readings.js";
import { ask, inTurn, onChanged } from "../session/session.js";
import { store } from "../store/index.js";
import { bytesOf, keep, keepAll, sizeOf } from "./bytes.js";

/** @typedef {File | {name: string, bytes: Uint8Array<ArrayBuffer>}} Given */

/** By name. A command can be given these in place of the bytes. */
export const references = partOf(reading, ({ files }) => files);

export const dataFiles = computed(() =>
  Object.entries(references.value).map(([name, one]) => ({ name, size: sizeOf(one) })),
);

/** @param {string} name Of one of the run's files. */
export const dataBytes = (name) => bytesOf(references.value[name]);

/** @param {number} bytes */
export const sizeInWords = (bytes) =>
  bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} kB` : `${rounded(bytes / 2 ** 20)} MB`;

/**
 * Keep these files in Saves, and give their references. It rejects if the run may not have them.
 * @param {Given[]} files
 * @returns {Promise<Record<string, string>>}
 */
export async function received(files) {
  const sizes = files.map((file) => [
    file.name,
    file instanceof File ? file.size : file.bytes.length,
  ]);
  await ask("data.check", { sizes: Object.fromEntries(sizes), present: references.value });
  const added = [];
  for (const file of files) {
    const data = file instanceof File ? new Uint8Array(await file.arrayBuffer()) : file.bytes;
    const reference = await ask("data.receive", { data });
    keep(file.name, reference, data);
    added.push([file.name, reference]);
  }
  return Object.fromEntries(added);
}

/**
 * Give the run these files. It rejects if they are refused.
 * @param {Given[]} files
 * @returns {Promise<boolean>} False if the model fails with them, and the user prefers the model.
 */
export const attach = (files) => changeFiles(async () => ({ references: await received(files) }));

/** @param {{name: string}} file */
export const keptWords = ({ name }) =>
  phrase(`“${name}” is now a data file of the run.`, `“${name}”已成为本次运行的数据文件。`);

/** @param {string} name It stays in Saves. */
export const detach = (name) => changeFiles(async () => ({ references: {}, removed: name }));

/** @param {() => Promise<import("../runtime/calls.js").Args<"data.attach">>} prepare */
async function changeFiles(prepare) {
  const refused = await unsavedUntil(
    inTurn(async (perform) => {
      const args = await prepare();
      try {
        await perform("data.attach", args);
      } catch (error) {
        if (!(error instanceof PythonError && error.code === "model_needs_files")) throw error;
        return { args, why: error.phrase };
      }
    }),
  );
  if (!refused) return true;
  const title = phrase("The model would fail", "模型会出错");
  const yes = phrase("Clear the board and go ahead", "清空棋盘并继续");
  if (!(await confirmed(title, refused.why, yes))) return false;
  await change("data.attach_without_model", refused.args, { stop: true });
  return true;
}

/** @param {{name: string, size: number}} file */
function rowOf({ name, size }) {
  const save = async () => {
    const bytes = await dataBytes(name);
    if (bytes) download(name, bytes);
  };
  return el(
    "li",
    {},
    button(name, save, { class: "link", title: phrase(`Download “${name}”`, `下载“${name}”`) }),
    el("small", {}, sizeInWords(size)),
    iconButton(ICONS.close, phrase(`Remove “${name}”`, `移除“${name}”`), () => detach(name)),
  );
}

export function dataList() {
  const list = el("ul");
  dataFiles.subscribe((files) => show(list, ...files.map(rowOf)));
  const add = (/** @type {File[]} */ files) => attach(files).catch(complain);
  return el(
    "div",
    { class: "section data-files" },
    list,
    hint(
      phrase(
        'Code opens a data file by its name, as in read_array("map.csv"). The files are saved and shared with the run.',
        '代码按文件名打开数据文件，例如 read_array("map.csv")。这些文件会随运行一起保存和分享。',
      ),
    ),
    filePicker(phrase("Add data files…", "添加数据文件…"), add, { multiple: true }),
  );
}

export function installData() {
  supply.bytesOf = bytesOf;
  let stored = "{}";
  store.changesOf("data").subscribe(() => (stored = "{}")); // One may have been deleted.
  // Before the run is autosaved with its references.
  onChanged.add(({ files }) => {
    if (stored === (stored = JSON.stringify(files))) return;
    return keepAll(files).catch(complain);
  });
}
