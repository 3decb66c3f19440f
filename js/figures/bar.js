/** The buttons under a figure: save it as CSV, PNG or SVG, or add it to the report. */

import { button } from "../page/controls.js";
import { el } from "../page/dom.js";
import { download } from "../page/files.js";
import { joined, language, phrase } from "../page/language.js";
import { ask } from "../session/session.js";
import { chartImage } from "./image.js";
import { addToReport } from "./report.js";

/** @import { Drawing, Figure } from "../runtime/commands.js" */
/** @typedef {{figure: Figure, drawing: Drawing}} Drawn A figure, and what Python made of it. */

export const ADD_TO_REPORT = phrase("Add to report", "加入报告");

/** @type {(name: string, bytes: BlobPart) => void} */
export const downloadCsv = (name, bytes) =>
  download(`life-lab-${name}.csv`, bytes, "text/csv;charset=utf-8");

/** @param {Drawing} drawing Save the very numbers that are drawn. */
export async function saveDrawnCsv(drawing) {
  downloadCsv(drawing.name, await ask("figures.csv", { drawing, language: language.value }));
}

/** @param {Drawing} drawing */
const captionOf = ({ notes = [], caption }) =>
  joined(...notes.flatMap((note) => [note, phrase(" ", "")]), caption);

/**
 * @param {() => Promise<Drawn>} drawn The figure as it is at the moment of a click.
 * @param {() => unknown} [onCsv] For a figure that offers more than its own numbers.
 */
export function figureBar(drawn, onCsv = async () => saveDrawnCsv((await drawn()).drawing)) {
  /** @param {"png" | "svg"} format */
  const save = async (format) => {
    const { drawing } = await drawn();
    const image = await chartImage(drawing, drawing.title, captionOf(drawing), format);
    download(`life-lab-${drawing.name}.${format}`, image, image.type);
  };
  const add = async () => {
    const { figure, drawing } = await drawn();
    const source = { caption: captionOf(drawing), code: await ask("figures.link", { figure }) };
    await addToReport(
      { title: drawing.title, source, table: await ask("figures.numbers", { drawing }) },
      await chartImage(drawing, drawing.title, source.caption, "png"),
    );
  };
  /** @type {(format: string, act: () => unknown) => HTMLElement} */
  const saver = (format, act) =>
    button(format, act, { "aria-label": phrase(`Export ${format}`, `导出 ${format}`) });
  return el(
    "div",
    { class: "figure-actions" },
    saver("CSV", onCsv),
    saver("PNG", () => save("png")),
    saver("SVG", () => save("svg")),
    button(ADD_TO_REPORT, add),
  );
}
