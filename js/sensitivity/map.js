/** A sensitivity map on the board: its overlay, and the tool that opens a cell's twin. */

import { boxOf } from "../board/camera.js";
import { putToolDown, tool } from "../board/tools.js";
import { overlays, repaint } from "../board/view.js";
import { overlaid } from "../figures/board-picture.js";
import { complain } from "../page/notices.js";
import { showPanel } from "../page/panels.js";
import { Signal } from "../page/signal.js";
import { change, goTo } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";
import { paintHeat } from "./heat.js";

/** @import { MappedStart } from "../runtime/commands.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { Job } from "../experiments/job.js" */

/** @typedef {"lifespan" | "final_population"} Measure */

export class SensitivityMap {
  /** The number of the trial for the cell under the pointer or the keyboard's cursor. */
  pointedAt = new Signal(/** @type {number | null} */ (null));
  /** The board's revisions at which it holds the mapped run, and the twin last opened from it. */
  #revisions = { mapped: -1, checked: -1, twin: -1 };
  /** @type {number | null} */
  #pressed = null;
  #measure;
  #steps;

  /** @type {import("../board/tools.js").Tool} */
  #tool = {
    cursor: "pointer",
    hover: (cell) => (this.pointedAt.value = cell && this.#trialAt(cell)),
    down: (cell) => (this.#pressed = this.#trialAt(cell)),
    up: (cell) => {
      const number = this.#trialAt(cell);
      if (number !== null && number === this.#pressed) this.#openTwin(number).catch(complain);
    },
  };

  /** @type {import("../board/view.js").Overlay} */
  #overlay = (context, camera) => {
    const measure = this.#measure.value;
    paintHeat(context, camera, this, (number) => {
      const change = this.cell(number, `${measure}_change`);
      return change && { change, amount: this.cell(number, measure) };
    });
  };

  /** @returns {Promise<import("../figures/bar.js").Drawn>} As far as its trials are done. */
  drawn = async () => {
    const { plan, doneRanges: done, results } = this.job;
    const [{ recipe }, measure] = [plan, this.#measure.value];
    const drawing = await ask("sensitivity.draw", {
      recipe,
      rows: results.flatMap((rows) => rows ?? []),
      measure,
    });
    return { figure: { kind: "map", sources: { recipe, done }, view: { measure } }, drawing };
  };

  /**
   * @param {Job} job
   * @param {MappedStart} start
   * @param {Signal<Measure>} measure
   */
  constructor(job, { area, alive, sentence, steps, fates }, measure) {
    this.job = job;
    this.box = boxOf(area);
    this.alive = alive;
    /** The fate with no flip. */
    this.unflipped = sentence;
    this.fates = fates;
    this.#steps = steps;
    this.#measure = measure;
    this.job.done.subscribe(repaint);
  }

  /** The scale of the measure on show. */
  get steps() {
    return this.#steps[this.#measure.value];
  }

  /** Find out whether the board holds the mapped run, as it may again after Undo or a reload. */
  async compareWithBoard() {
    const { revision } = reading.value;
    if (revision === this.#revisions.checked) return;
    const mapped = await ask("sensitivity.on_board", { recipe: this.job.plan.recipe });
    Object.assign(this.#revisions, { mapped: mapped ?? -1, checked: revision });
  }

  /**
   * @param {number} number
   * @param {string} column
   */
  cell(number, column) {
    return this.job.results[number]?.[0]?.[this.job.plan.columns.indexOf(column)];
  }

  /** Whether the board holds the run that was mapped, at any generation. */
  get isOfBoard() {
    return reading.value.revision === this.#revisions.mapped;
  }

  /** Whether the board shows the start that was mapped. */
  get fitsBoard() {
    const { generation, first, twin } = reading.value;
    return this.isOfBoard && generation === first && !twin;
  }

  /** Whether the board holds a twin from this map, with nothing of the user's own added. */
  get showsTwin() {
    return reading.value.revision === this.#revisions.twin;
  }

  /** @param {boolean} shown */
  show(shown) {
    if (shown === overlays.has(this.#overlay)) return;
    overlays[shown ? "add" : "delete"](this.#overlay);
    overlaid[shown ? "add" : "delete"](this.drawn);
    if (shown) tool.value = this.#tool;
    else if (this.inHand) putToolDown();
    repaint();
  }

  /** Whether pressing on the board chooses a cell. */
  get inHand() {
    return tool.value === this.#tool;
  }

  /** Put the mapped start back on the board, and the map's tool back in hand. */
  async restore() {
    if (this.isOfBoard && !reading.value.twin) await goTo(reading.value.first);
    else await change("sensitivity.restore", { recipe: this.job.plan.recipe }, { stop: true });
    await this.compareWithBoard();
    this.show(false);
  }

  /** @param {number} number */
  async #openTwin(number) {
    await change("sensitivity.open_twin", { recipe: this.job.plan.recipe, number }, { stop: true });
    this.#revisions.twin = reading.value.revision;
    showPanel("events");
  }

  /** @param {Cell} cell */
  #trialAt(cell) {
    const { x, y, width, height } = this.box;
    const [across, down] = [cell.x - x, cell.y - y];
    const inside = across >= 0n && across < width && down >= 0n && down < height;
    return inside ? Number(down * width + across) : null;
  }
}
