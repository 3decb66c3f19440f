/** What code prints. Only the end of a long output is kept, and it is painted now and then. */

import { set } from "../page/dom.js";
import { phrase } from "../page/language.js";

const [MOST_CHARACTERS, MOST_LINES] = [100_000, 2000];
const REST_MS = 100;
/** A terminal's colours and cursor moves. */
const ESCAPES = new RegExp(`${String.fromCharCode(27)}\\[[\\d;?]*[a-zA-Z]`, "g");

/** @param {string} line A carriage return begins it again, as a counter of progress wants. */
const lastOf = (line) => line.slice(line.lastIndexOf("\r", line.length - 2) + 1);

export class Printed {
  #text = "";
  #cut = false;
  #due = false;
  #painted = -REST_MS;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    const label = phrase("What the code printed", "代码的输出");
    set(element, { class: "printed", tabindex: 0, hidden: true, "aria-label": label });
  }

  add(text = "") {
    if (!text) return;
    this.#text += text;
    if (this.#text.length > 2 * MOST_CHARACTERS) this.#shorten();
    if (this.#due) return;
    this.#due = true;
    const wait = this.#painted + REST_MS - performance.now();
    if (wait > 0) setTimeout(() => this.paint(), wait);
    else this.paint();
  }

  /** @param {string} text It begins on a line of its own. */
  addLine(text) {
    this.add(`${!this.#text || this.#text.endsWith("\n") ? "" : "\n"}${text}\n`);
  }

  clear() {
    [this.#text, this.#cut] = ["", false];
    this.paint();
  }

  paint() {
    const { element } = this;
    const following = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
    this.#shorten();
    element.textContent = (this.#cut ? "…\n" : "") + this.#text;
    element.hidden = !this.#text;
    if (following) element.scrollTop = element.scrollHeight;
    [this.#due, this.#painted] = [false, performance.now()];
  }

  #shorten() {
    const lines = this.#text.slice(-MOST_CHARACTERS).replace(ESCAPES, "").split("\n");
    this.#cut ||= this.#text.length > MOST_CHARACTERS || lines.length > MOST_LINES;
    this.#text = lines.slice(-MOST_LINES).map(lastOf).join("\n");
  }
}
