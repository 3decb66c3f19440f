/** The Export dialog: the board as a pattern file, as a picture, or as a film for slides. */

import { canvas } from "../board/view.js";
import { writeClipboard } from "../editing/clipboard.js";
import {
  button,
  field,
  form,
  hint,
  input,
  row,
  section,
  select,
  submit,
} from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el, show } from "../page/dom.js";
import { download } from "../page/files.js";
import { phrase } from "../page/language.js";
import { ask } from "../session/session.js";
import { film } from "./gif.js";

/** @import { Words } from "../page/language.js" */
/** @typedef {{signal: AbortSignal, onProgress: (fraction: number) => void}} Progress */

/** @type {[suffix: string, label: Words][]} */
const FORMATS = [
  [".rle", phrase("RLE (.rle), the usual one", "RLE（.rle），最常用")],
  [".cells", phrase("Plaintext (.cells)", "纯文本（.cells）")],
  [".lif", phrase("Life 1.06 (.lif)", "Life 1.06（.lif）")],
  [".mc", phrase("Macrocell (.mc), for vast patterns", "Macrocell（.mc），适合巨型图案")],
];

/**
 * @param {string} suffix
 * @param {BlobPart} content
 * @param {string} type
 */
async function save(suffix, content, type) {
  download((await ask("export.name")) + suffix, content, type);
}

/**
 * A form whose work shows its progress and Cancel in place: a dialog would hide the page's notices.
 * @param {AbortSignal} closed
 * @param {(values: Record<string, string>, progress: Progress) => Promise<Words[]>} work Gives what
 *   to tell the user.
 * @param {...Node} children
 */
function patientForm(closed, work, ...children) {
  /** @type {AbortController | undefined} */
  let control;
  const bar = el("progress", { "aria-label": phrase("Progress", "进度") });
  const cancel = button(phrase("Cancel", "取消"), () => control?.abort());
  const waiting = el("div", { class: "waiting", hidden: true }, bar, cancel);
  const outcome = el("div", { class: "outcome", role: "status" });
  closed.addEventListener("abort", () => control?.abort());
  /** @param {Record<string, string>} values */
  const act = async (values) => {
    if (control) return;
    const { signal } = (control = new AbortController());
    [bar.value, waiting.hidden] = [0, false];
    show(outcome);
    try {
      const said = await work(values, { signal, onProgress: (fraction) => (bar.value = fraction) });
      show(outcome, ...said.map((words) => hint(words)));
    } finally {
      [control, waiting.hidden] = [undefined, true];
    }
  };
  return form(act, ...children, waiting, outcome);
}

/** @param {AbortSignal} closed */
function patternForms(closed) {
  /** @type {Parameters<typeof patientForm>[1]} */
  const saveFile = async ({ suffix = "" }, progress) => {
    const { data, losses } = await ask("export.pattern", { suffix }, progress);
    await save(suffix, data, "application/octet-stream"); // as text, phones would add ".txt"
    return losses;
  };
  /** @type {Parameters<typeof patientForm>[1]} */
  const copyText = async (_, progress) => {
    const rle = ask("export.pattern", { suffix: ".rle" }, progress);
    const copied = await writeClipboard(rle.then(({ data }) => new TextDecoder().decode(data)));
    const refusal = phrase(
      "The browser does not allow the clipboard. Save the file instead.",
      "浏览器不允许使用剪贴板。请改为保存文件。",
    );
    return [copied ? phrase("Copied as RLE.", "已复制为 RLE。") : refusal];
  };
  const format = field(phrase("Format", "格式"), select("suffix", FORMATS));
  return [
    patientForm(
      closed,
      saveFile,
      row(format, submit(phrase("Save file", "保存文件"), { class: "primary" })),
    ),
    patientForm(closed, copyText, row(submit(phrase("Copy RLE", "复制 RLE")))),
  ];
}

/** @param {AbortSignal} closed */
function pictureForm(closed) {
  const saveView = async () => {
    /** @type {Blob | null} */
    const image = await new Promise((resolve) => canvas.toBlob(resolve));
    if (image) await save(".png", image, image.type);
    return [];
  };
  return patientForm(closed, saveView, row(submit(phrase("Save PNG", "保存 PNG"))));
}

/** @param {AbortSignal} closed */
function filmForm(closed) {
  /** @type {(label: Words, name: string, value: number) => HTMLElement} */
  const number = (label, name, value) => field(label, input(name, value, { inputmode: "numeric" }));
  return patientForm(
    closed,
    async (values, progress) => {
      await save(".gif", await film(values, progress), "image/gif");
      return [];
    },
    hint(
      phrase(
        "What is in view, from this generation on: up to 600 frames, about 720 pixels wide.",
        "从当前这一代起，录下视野中的部分：最多 600 帧，宽约 720 像素。",
      ),
    ),
    row(
      number(phrase("Frames", "帧数"), "frames", 60),
      number(phrase("Gens a frame", "每帧代数"), "step", 1),
      number(phrase("Frames a second", "每秒帧数"), "speed", 10),
    ),
    row(submit(phrase("Save GIF", "保存 GIF"))),
  );
}

export function showExport() {
  const closing = new AbortController();
  const dialog = openDialog(
    phrase("Export", "导出"),
    el(
      "div",
      { class: "export" },
      section(phrase("The cells as they are now", "当前的细胞"), ...patternForms(closing.signal)),
      section(phrase("A picture of the view", "视野截图"), pictureForm(closing.signal)),
      section(phrase("An animation for slides", "用于幻灯片的动图"), filmForm(closing.signal)),
    ),
  );
  dialog.addEventListener("close", () => closing.abort());
}
