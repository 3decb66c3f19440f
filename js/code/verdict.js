/** Showing what a check found, with the first wrong cell among its neighbours. */

import { el } from "../page/dom.js";
import { readMore } from "../page/help.js";
import { phrase } from "../page/language.js";

/** @import { Phrase } from "../page/language.js" */

/**
 * @typedef {object} Verdict
 * @property {boolean} [passed]
 * @property {boolean} [compared] With Life, which the code need not be: to differ is no fault.
 * @property {Phrase} message
 * @property {Phrase} [detail]
 * @property {{x: number, y: number, square: number[], right: number, given: number}} [cell]
 * @property {number | null} [line]
 * @property {string | null} [file] The imported file that has that line.
 * @property {Phrase | false} [warning]
 */

/**
 * @param {(number | "none")[]} states
 * @param {Phrase} caption
 */
function figure(states, caption) {
  const cells = states.map((state) =>
    el("i", { "data-state": state === "none" ? state : Math.min(state, 2) }),
  );
  return el("figure", {}, el("span", { class: "square" }, ...cells), el("figcaption", {}, caption));
}

/** @type {(cell: NonNullable<Verdict["cell"]>, compared?: boolean) => HTMLElement} */
function pictures({ square, right, given }, compared) {
  const alone = (/** @type {number} */ state) => square.map((_, at) => (at === 4 ? state : "none"));
  return el(
    "div",
    { class: "wrong-cell", "aria-hidden": true },
    figure(square, phrase("Now", "现在")),
    el("span", {}, "→"),
    figure(alone(right), compared ? phrase("Life", "生命游戏") : phrase("Should be", "应当是")),
    figure(alone(given), phrase("Yours", "你的结果")),
  );
}

/**
 * @param {Verdict} verdict
 * @param {Node | null} [explanation] Added if it is a pass.
 * @param {string} [topic] The manual's, for a fault.
 */
export function verdictView(verdict, explanation, topic) {
  const { passed = false, compared, message, detail, cell, warning } = verdict;
  const [outcome, sign] = compared && !passed ? ["other", "≠ "] : [passed, passed ? "✓ " : "✗ "];
  const more = passed ? explanation : detail;
  return el(
    "div",
    { class: "verdict", "data-passed": `${outcome}` },
    el("p", {}, el("b", { "aria-hidden": true }, sign), message, topic && readMore(topic)),
    cell && pictures(cell, compared),
    more && el("div", { class: "hint" }, more),
    warning && el("p", { class: "problem" }, warning),
  );
}
