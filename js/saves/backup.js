/** One zip of every document, and taking such a zip in. Python writes and reads it. */

import { button, hint, row } from "../page/controls.js";
import { confirmed } from "../page/dialog.js";
import { el, show } from "../page/dom.js";
import { download, filePicker } from "../page/files.js";
import { grouped, phrase } from "../page/language.js";
import { explain, isCancellation, notify } from "../page/notices.js";
import { ask } from "../session/session.js";
import { store } from "../store/index.js";
import { fileNameOf } from "./list.js";

const NO_BACKUP = phrase(
  "This file is not a backup. Choose the zip that “Back up everything” made.",
  "这个文件不是备份。请选择由“备份全部内容”生成的 zip 文件。",
);

async function backUp() {
  const stored = await Promise.all((await store.listAll()).map(({ id }) => store.read(id)));
  const documents = stored.flatMap((one) =>
    one ? { label: one.label, parts: one.parts, file: fileNameOf(one.label) } : [],
  );
  const zip = await ask(
    "backup.write",
    { documents },
    { title: phrase("Backing up…", "正在备份…") },
  );
  download(`life-lab-backup-${new Date().toLocaleDateString("sv")}.zip`, zip, "application/zip");
}

/**
 * @param {Uint8Array} data
 * @param {(words: import("../page/language.js").Words) => unknown} tell
 * @returns {Promise<boolean>} Whether it is a backup.
 */
async function restore(data, tell) {
  const title = phrase("Reading…", "正在读取…");
  const documents = await ask("backup.read", { data }, { title });
  if (!documents) return false;
  const count = grouped(documents.length);
  const question = phrase(
    `Documents in it: ${count}. They are added to your saves, and nothing here is overwritten.`,
    `其中有 ${count} 份文档。它们会加入你的存档，不会覆盖这里的任何内容。`,
  );
  const RESTORE = phrase("Restore the backup", "恢复备份");
  if (!(await confirmed(RESTORE, question, RESTORE))) return true;
  const added = await store.mergeAll(/** @type {any[]} */ (documents));
  const [fresh, known] = [grouped(added), grouped(documents.length - added)];
  tell(
    phrase(
      `Added to Saves: ${fresh}. Here already: ${known}.`,
      `已加入存档 ${fresh} 份，原本已有 ${known} 份。`,
    ),
  );
  return true;
}

/** @type {import("../patterns/open.js").Opener} */
export async function openBackup([file, ...others]) {
  return !others.length && /\.zip$/i.test(file.name) && restore(file.bytes, notify);
}

/** They are in a dialog, which would cover a notice, so they have their own lines for words. */
export function backupButtons() {
  const [result, problem] = [hint(), el("p", { class: "problem", role: "alert" })];
  result.role = "status";
  /** @param {() => Promise<unknown>} act */
  const attempt = (act) => {
    for (const line of [result, problem]) show(line);
    return act().catch((error) => isCancellation(error) || show(problem, explain(error)));
  };
  /** @param {File} file */
  const pick = async (file) => {
    await ask("backup.check_size", { size: file.size });
    const data = new Uint8Array(await file.arrayBuffer());
    if (!(await restore(data, (words) => show(result, words)))) throw { phrase: NO_BACKUP };
  };
  const buttons = row(
    button(phrase("Back up everything", "备份全部内容"), () => attempt(backUp)),
    filePicker(
      phrase("Restore a backup…", "恢复备份…"),
      ([file]) => file && attempt(() => pick(file)),
    ),
  );
  return el("div", { class: "backup" }, buttons, result, problem);
}
