/** A script's plot on the screen, with the buttons of any figure. */

import { button, hint, row } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el, show } from "../page/dom.js";
import { download } from "../page/files.js";
import { phrase } from "../page/language.js";
import { libraryFor } from "../page/libraries.js";
import { explain } from "../page/notices.js";
import { latestOnly } from "../session/queue.js";
import { ask } from "../session/session.js";
import { figureBar } from "./bar.js";
import { plotCanvas, plotImage } from "./image.js";
import { figureKind } from "./opening.js";

/** @import { Figure, PlotDrawing } from "../runtime/commands.js" */

const LONGEST_NAME = 100;

/** @param {Figure} figure Its `rows` are for a table, and not for painting. */
const drawingOf = ({ sources, view }, rows = false) =>
  ask("plots.drawing", { plot: sources.plot ?? null, script: `${view.script ?? ""}`, rows });

/** @type {(place: HTMLElement, drawing: PlotDrawing) => Promise<void>} And again at a new width. */
async function paintIn(place, drawing) {
  const library = await libraryFor(place, "chart");
  let painted = 0;
  const paint = () => {
    const width = place.clientWidth;
    if (!width || Math.abs(width - painted) < 24) return;
    const canvas = plotCanvas(library, drawing, (painted = width));
    canvas.role = "presentation";
    show(place, canvas);
  };
  new ResizeObserver(() => requestAnimationFrame(paint)).observe(place);
}

/** @type {(figure: Figure, name: string) => HTMLElement} For `savefig`, so without a caption. */
function saver(figure, name) {
  const format = /\.svg$/i.test(name) ? "svg" : "png";
  const file = `${name.replace(/\.(png|svg)$/i, "").slice(0, LONGEST_NAME)}.${format}`;
  const save = async () => {
    const image = await plotImage(await drawingOf(figure), format);
    download(file, image, image.type);
  };
  return row(button(phrase(`Download ${file}`, `下载 ${file}`), save));
}

/** @type {(figure: Figure, enlargeable?: boolean) => HTMLElement} */
function figureView(figure, enlargeable = false) {
  const view = el("figure", { class: "plot" });
  /** @param {PlotDrawing} drawing */
  const fill = (drawing) => {
    const paper = el("div", { class: "plot-paper", role: "img", "aria-label": drawing.title });
    const bar = figureBar(async () => ({ figure, drawing: await drawingOf(figure, true) }));
    if (enlargeable) bar.append(button(phrase("Enlarge", "查看大图"), () => openPlot(figure)));
    view.prepend(paper, ...(drawing.notes ?? []).map((note) => hint(note)), bar);
    return paintIn(paper, drawing);
  };
  /** @param {unknown} error */
  const fail = (error) => show(view, el("p", { class: "problem", role: "alert" }, explain(error)));
  drawingOf(figure).then(fill).catch(fail);
  return view;
}

/** @param {Figure} figure */
const openPlot = (figure) =>
  openDialog(phrase("Plot", "图表"), figureView(figure)).classList.add("plot-dialog");

/**
 * What a script showed or saved. One that is saved `again` gets only its button.
 * @param {any} shown `{plot, file, again}`, unread: it comes from the script's worker.
 * @param {string} [script] The name of the script's file.
 */
export function plotFigure(shown, script = "") {
  const figure = { kind: "plot", sources: { plot: shown?.plot }, view: { script } };
  const file = typeof shown?.file === "string" && saver(figure, shown.file);
  if (file && shown.again) return file;
  const view = figureView(figure, true);
  if (file) view.append(file);
  return view;
}

/** The latest picture of a loop that is still drawing. Each takes the place of the last. */
export function framePlace() {
  const label = phrase("The plot so far", "当前的图");
  const element = el("div", {
    class: "plot-paper",
    role: "img",
    "aria-label": label,
    hidden: true,
  });
  element.append(el("canvas")); // What is empty is not laid out, and has no width to measure.
  /** @type {any} Unread: it comes from the script's worker. */
  let latest;
  const paint = latestOnly(async () => {
    if (!latest) return;
    const drawing = await ask("plots.drawing", { plot: latest, script: "", rows: false });
    const library = await libraryFor(element, "chart");
    element.hidden = !latest;
    if (element.clientWidth) show(element, plotCanvas(library, drawing, element.clientWidth));
  });
  /** @param {unknown} [plot] Without one, the place is empty. */
  const put = (plot) => {
    latest = plot;
    if (plot) void paint();
    else element.hidden = true;
  };
  return { element, put };
}

/** A plot from a report or a link opens in a dialog, and no code runs. */
export function installPlots() {
  figureKind("plot").subscribe((figure) => figure && openPlot(figure));
}
