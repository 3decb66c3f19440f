/** The buttons under a figure: add it to the report, or export it as CSV, PNG or SVG. */

import { button } from "../page/controls.js";
import { el, set } from "../page/dom.js";
import { download } from "../page/files.js";
import { language, phrase } from "../page/language.js";
import { ask } from "../session/session.js";
import { bareImage, captionOf, imageOf } from "./image.js";
import { addToReport } from "./report.js";

/** @import { Drawing, Figure } from "../runtime/commands.js" */
/**
 * @typedef {object} Drawn A figure, and what Python made of it.
 * @property {Figure} figure
 * @property {Drawing} drawing
 * @property {HTMLCanvasElement} [picture] Of the board, which is shown in place of a chart.
 */

export const ADD_TO_REPORT = phrase("Add to report", "加入报告");

/** @type {(name: string, bytes: BlobPart) => void} */
export const downloadCsv = (name, bytes) =>
  download(`life-lab-${name}.csv`, bytes, "text/csv;charset=utf-8");

/** @param {Drawing} drawing Save the very numbers that are drawn. */
export async function saveDrawnCsv(drawing) {
  downloadCsv(drawing.name, await ask("figures.csv", { drawing, language: language.value }));
}

/** @param {Drawn} drawn */
export async function report({ figure, drawing, picture }) {
  const table = await ask("figures.numbers", { drawing });
  const entry = { figure, title: drawing.title, caption: captionOf(drawing), table };
  await addToReport(entry, await bareImage(drawing, picture));
}

/**
 * @param {() => Promise<Drawn>} drawn The figure as it is at the moment of a click.
 * @param {() => unknown} [onCsv] For a figure that offers more than its own numbers.
 */
export function figureBar(drawn, onCsv = async () => saveDrawnCsv((await drawn()).drawing)) {
  /** @param {"png" | "svg"} format */
  const save = async (format) => {
    const { drawing } = await drawn();
    const image = await imageOf(drawing, format);
    download(`life-lab-${drawing.name}.${format}`, image, image.type);
  };
  /** @type {(format: string, act: () => unknown) => HTMLElement} */
  const saver = (format, act) =>
    button(format, act, { "aria-label": phrase(`Export ${format}`, `导出 ${format}`) });
  const savers = [
    saver("CSV", onCsv),
    saver("PNG", () => save("png")),
    saver("SVG", () => save("svg")),
  ];
  /** @param {boolean} open */
  const unfold = (open) => {
    set(opener, { "aria-expanded": open });
    for (const one of savers) one.hidden = !open;
  };
  const opener = button(phrase("Export", "导出"), () => unfold(Boolean(savers[0].hidden)));
  unfold(false);
  const adder = button(ADD_TO_REPORT, async () => report(await drawn()));
  return el("div", { class: "figure-actions" }, adder, opener, ...savers);
}
