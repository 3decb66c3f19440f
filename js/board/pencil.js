/** Drawing. The board holds still during a stroke, so the line is not eaten as it is drawn. */

import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { change } from "../session/actions.js";
import { hold } from "../session/player.js";
import { frame } from "../session/readings.js";
import { inTurn, status } from "../session/session.js";
import { camera } from "./view.js";

/** @import { Cell } from "./camera.js" */

const STILL_LOADING = phrase(
  "The board is still loading. You can draw in a moment.",
  "棋盘还在加载，稍等片刻即可绘制。",
);
const TOO_SMALL = phrase(
  "The cells are too small to see. Zoom in to draw.",
  "细胞小得看不见。请放大后再绘制。",
);

/** The state that the pencil writes. */
export const pencilState = new Signal(1);
/** What it writes in a layer of numbers, as typed. Blank is the top of the colour scale. */
export const pencilAmount = new Signal("");

class Stroke {
  /** @type {Cell[]} Not yet sent. */
  #cells = [];
  /** @type {Promise<unknown>} */
  #sent = Promise.resolve();
  #fresh = true;
  #erase;
  #release = hold();
  #amount = pencilAmount.value.trim() || `${frame.value?.scale?.[1] ?? 1}`;

  /** @param {boolean} erase */
  constructor(erase) {
    this.#erase = erase;
  }

  /** @param {Cell} cell */
  reach(cell) {
    if (this.#cells.push(cell) > 1) return;
    // One piece at most waits in the queue, and takes along the cells passed meanwhile.
    this.#sent = inTurn((perform) => {
      const points = this.#cells.splice(0).map(({ x, y }) => [`${x}`, `${y}`]);
      const piece = { points, fresh: this.#fresh, erase: this.#erase, state: pencilState.value };
      this.#fresh = false;
      return perform("board.draw", { ...piece, amount: this.#amount });
    }).catch(complain);
  }

  end() {
    this.#sent.then(this.#release);
  }
}

/** @type {Stroke | undefined} */
let stroke;

/** @type {import("./tools.js").Tool} */
export const PENCIL = {
  cursor: "crosshair",
  down(cell, erase) {
    stroke?.end(); // a key can press while the pointer is down
    stroke = undefined;
    if (status.value !== "ready") return void notify(STILL_LOADING);
    if (camera.scale < 1) return void notify(TOO_SMALL);
    stroke = new Stroke(erase);
    stroke.reach(cell);
  },
  drag: (cell) => stroke?.reach(cell),
  up: () => stroke?.end(),
  cancel() {
    if (stroke) change("board.cancel_stroke").catch(complain);
    stroke?.end();
  },
};
