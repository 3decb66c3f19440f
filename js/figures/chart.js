/** A drawing on the screen, in the page's look. Chart.js is loaded when the first one is needed. */

import { light, presenting } from "../page/appearance.js";
import { el } from "../page/dom.js";
import { language } from "../page/language.js";
import { libraryFor } from "../page/libraries.js";
import { ON_DARK, ON_WHITE, configOf } from "./painter.js";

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

  /** @param {Words} description What the chart shows, for those who cannot see it. */
  constructor(description) {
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
    const { Chart } = await this.#library;
    this.#canvas.hidden = false;
    const look = {
      ...(light.value ? ON_WHITE : ON_DARK),
      ...(presenting.value && { letters: 20 }),
    };
    const config = configOf(this.drawing, look);
    const chart = (this.#chart ??= new Chart(this.#canvas, config));
    // A curve that the user has switched off in the legend stays off.
    const off = chart.data.datasets.filter((_, index) => !chart.isDatasetVisible(index));
    for (const one of config.data.datasets)
      one.hidden = off.some(({ label }) => label === one.label);
    chart.data.datasets = config.data.datasets;
    chart.options = config.options;
    chart.update();
  }
}
