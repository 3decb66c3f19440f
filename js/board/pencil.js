/** Drawing. The board holds still during a stroke, so the line is not eaten as it is drawn. */

import { complain } from "../page/notices.js";
import { hold } from "../session/player.js";
import { queueAction } from "../session/session.js";

/** @import { Cell } from "./camera.js" */

class Stroke {
  /** @type {Cell[]} Not yet sent. */
  #cells = [];
  #sent = Promise.resolve();
  #fresh = true;
  #erase;
  #release = hold();

  /** @param {boolean} erase */
  constructor(erase) {
    this.#erase = erase;
  }

  /** @param {Cell} cell */
  reach(cell) {
    if (this.#cells.push(cell) > 1) return;
    // One piece at most waits in the queue, and takes along the cells passed meanwhile.
    this.#sent = queueAction((perform) => {
      const points = this.#cells.splice(0).map(({ x, y }) => [`${x}`, `${y}`]);
      const piece = { points, fresh: this.#fresh, erase: this.#erase };
      this.#fresh = false;
      return perform("board.draw", piece);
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
    stroke = new Stroke(erase);
    stroke.reach(cell);
  },
  drag: (cell) => stroke?.reach(cell),
  up: () => stroke?.end(),
};
