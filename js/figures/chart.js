/** A drawing on the screen, in the page's look. Chart.js is loaded when the first one is needed. */

import { light, presenting } from "../page/appearance.js";
import { el } from "../page/dom.js";
import { language } from "../page/language.js";
import { libraryFor } from "../page/libraries.js";
import { configOf } from "./painter.js";
import { ON_DARK, ON_WHITE, strokesOf } from "./strokes.js";

/** @import { Drawing } from "../runtime/commands.js" */
/** @import { Words } from "../page/language.js" */
/** @typedef {typeof import("../libraries/chart.js")} Library */

export class LiveChart {
  /** @type {InstanceType<Library["Chart"]> | undefined} */
  #chart;
  /** @type {Drawing | undefined} */
  drawing;
  /** @type {Promise<Library> | undefined} */
  #library;
  #canvas;
  #keys;

  /**
   * @param {Words} description What the chart shows, for those who cannot see it.
   * @param {ReturnType<typeof import("./keys.js").curveKeys>} [keys] In place of its own legend.
   */
  constructor(description, keys) {
    this.#keys = keys;
    this.#canvas = el("canvas", { role: "img", "aria-label": description, hidden: true });
    this.element = el("div", { class: "chart" }, this.#canvas);
    for (const signal of [language, light, presenting]) {
      signal.subscribe(() => this.drawing && this.draw(this.drawing));
    }
  }

  /** @param {Drawing} drawing */
  async draw(drawing) {
    this.drawing = drawing;
    this.#library ??= /** @type {Promise<Library>} */ (libraryFor(this.element, "chart"));
    const library = await this.#library;
    this.#canvas.hidden = false;
    const look = {
      ...(light.value ? ON_WHITE : ON_DARK),
      ...(presenting.value && { letters: 20 }),
    };
    const strokes = strokesOf(library, this.drawing, look);
    const config = configOf(this.drawing, look, strokes);
    config.options.plugins.legend.display = !this.#keys;
    this.#keys?.update(this.drawing.series, strokes);
    const chart = (this.#chart ??= new library.Chart(this.#canvas, config));
    // A curve that the user has switched off in the chart's own legend stays off.
    const off = chart.data.datasets.filter((_, index) => !chart.isDatasetVisible(index));
    for (const one of this.#keys ? [] : config.data.datasets)
      one.hidden = off.some(({ label }) => label === one.label);
    chart.data.datasets = config.data.datasets;
    chart.options = config.options;
    chart.update();
  }
}
