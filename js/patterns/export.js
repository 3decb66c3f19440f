/** The Export dialog: the board as a pattern file, as a picture, or as an animation for slides. */

import { boxOf } from "../board/camera.js";
import { difference, fitTo } from "../board/view.js";
import { ADD_TO_REPORT, report } from "../figures/bar.js";
import { boardFigure } from "../figures/board-picture.js";
import { imageOf } from "../figures/image.js";
import { writeClipboard } from "../page/clipboard.js";
import { button, field, hint, input, row, section, select, submit } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el, set } from "../page/dom.js";
import { download } from "../page/files.js";
import { phrase } from "../page/language.js";
import { ask } from "../session/session.js";
import { animation } from "./gif.js";
import { progressForm } from "./progress-form.js";

/** @import { Words } from "../page/language.js" */
/** @import { Task } from "./progress-form.js" */

/** @type {[suffix: string, label: Words][]} */
const FORMATS = [
  [".rle", phrase("RLE (.rle)", "RLE（.rle）")],
  [".cells", phrase("Plaintext (.cells)", "纯文本（.cells）")],
  [".lif", phrase("Life 1.06 (.lif)", "Life 1.06（.lif）")],
  [".mc", phrase("Macrocell (.mc)", "Macrocell（.mc）")],
];

/**
 * @param {string} suffix
 * @param {BlobPart} content
 * @param {string} type
 */
async function save(suffix, content, type) {
  download((await ask("export.name")) + suffix, content, type);
}

/** @param {import("../figures/bar.js").Drawn} drawn */
async function savePicture({ drawing, picture }) {
  await save(".png", await imageOf(drawing, "png", picture), "image/png");
}

function patternForms() {
  /** @type {Task} */
  const saveFile = async ({ suffix = "" }, progress) => {
    const { data, losses } = await ask("export.pattern", { suffix }, progress);
    await save(suffix, data, "application/octet-stream"); // as text, phones would add ".txt"
    return losses;
  };
  /** @type {Task} */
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
    progressForm(
      saveFile,
      row(format, submit(phrase("Save file", "保存文件"), { class: "primary" })),
    ),
    progressForm(copyText, row(submit(phrase("Copy RLE", "复制 RLE")))),
  ];
}

function pictureForm() {
  let forReport = false;
  /** @type {Task} */
  const take = async ({ generations = "" }, progress) => {
    const drawn = await boardFigure(generations, progress);
    if (!forReport) return savePicture(drawn);
    await report(drawn);
    return [phrase("It is in the report.", "已加入报告。")];
  };
  return progressForm(
    take,
    field(
      phrase("For a strip, list some generations", "如需并排多代，请列出代数"),
      input("generations", "", { placeholder: "0, 10, 100" }),
    ),
    row(
      submit(phrase("Save PNG", "保存 PNG"), { onclick: () => (forReport = false) }),
      submit(ADD_TO_REPORT, { onclick: () => (forReport = true) }),
    ),
  );
}

function animationForm() {
  /** @type {(label: Words, name: string, value: number) => HTMLElement} */
  const number = (label, name, value) => field(label, input(name, value, { inputmode: "numeric" }));
  return progressForm(
    async (values, progress) => {
      await save(".gif", await animation(values, progress), "image/gif");
    },
    hint(
      phrase(
        "What is in view, from this generation on: up to 600 frames, about 720 pixels wide.",
        "从当前这一代起，录下视野中的部分：最多 600 帧，宽约 720 像素。",
      ),
    ),
    row(
      number(phrase("Frames", "帧数"), "frames", 60),
      number(phrase("Generations a frame", "每帧代数"), "step", 1),
      number(phrase("Frames a second", "每秒帧数"), "speed", 10),
    ),
    row(submit(phrase("Save GIF", "保存 GIF"))),
  );
}

/** @param {import("../runtime/commands.js").Figure} figure A picture of the board, or a strip. */
export async function showBoardFigure({ view }) {
  const area = [view.area].flat().map(String);
  const [x, y, width, height] = area;
  difference.value = Boolean(view.difference);
  fitTo(boxOf({ x, y, width, height }));
  if (!view.generations) return;
  const drawn = await boardFigure(`${view.generations}`, { area });
  const { drawing, picture } = drawn;
  if (picture) set(picture, { class: "strip", role: "img", "aria-label": drawing.title });
  const buttons = [
    button(phrase("Save PNG", "保存 PNG"), () => savePicture(drawn)),
    button(ADD_TO_REPORT, () => report(drawn)),
  ];
  openDialog(drawing.title, picture, hint(drawing.caption), row(...buttons));
}

export function showExport() {
  openDialog(
    phrase("Export", "导出"),
    el(
      "div",
      { class: "export" },
      section(phrase("The cells as they are now", "当前的细胞"), ...patternForms()),
      section(phrase("A picture of the view", "视野截图"), pictureForm()),
      section(phrase("An animation for slides", "用于幻灯片的动图"), animationForm()),
    ),
  );
}
