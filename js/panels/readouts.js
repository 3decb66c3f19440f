/** The counters: the generation, and then the population or a model's own numbers. */

import "./readouts.css";

import { colourTable, css } from "../board/palette.js";
import { light } from "../page/appearance.js";
import { el, set, show } from "../page/dom.js";
import { grouped, joined, phrase, rounded } from "../page/language.js";
import { partOf } from "../page/signal.js";
import { reading } from "../session/readings.js";

/** @import { Phrase } from "../page/language.js" */
/** @import { Readout } from "../runtime/commands.js" */

/** Of a counter that is written out. More would not fit on a phone. */
const MOST_DIGITS = 15;
/** An output is a live region by default, which would flood a screen reader. */
const QUIET = { "aria-live": "off" };
const MOST_SPOKEN = 6;

/** @type {(number: bigint | number, decimals: 2 | 5) => string} As 1.26765×10³⁰. */
function scientific(number, decimals) {
  const [digits, power] = number
    .toLocaleString("en", { notation: "scientific", maximumFractionDigits: decimals })
    .split("E");
  return `${digits}×10${power.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])}`;
}

/** @param {number | undefined} value A model returns nothing before its first step. */
const written = (value) =>
  value === undefined ? "–" : Math.abs(value) >= 1e10 ? scientific(value, 2) : rounded(value);

/** @param {string} text Its width in digits, of which a comma or a point is half. */
const widthOf = (text) => (text.length + text.replace(/[,.]/g, "").length) / 2;

/**
 * @param {"generation" | "population"} name
 * @param {Phrase} label
 */
function counter(name, label) {
  const output = el("output", { name, ...QUIET });
  const element = el("label", { class: "readout" }, el("span", {}, label), output);
  partOf(reading, (now) => now[name]).subscribe((value) => {
    output.dataset.value = value;
    const text = value.length > MOST_DIGITS ? scientific(BigInt(value), 5) : grouped(value);
    set(output, { title: value.length > MOST_DIGITS && grouped(value) });
    // The style sheet shrinks it to fit, and for that needs its width in digits.
    output.style.setProperty("--digits", `${widthOf(text)}`);
    element.classList.toggle("long", value.length > 5);
    show(output, text);
  });
  return element;
}

/** @param {Readout} readout Its place has room to grow and never shrinks, so that the others stand still. */
function tally({ measure, title, colour }) {
  const [output, swatch] = [el("output", { "data-measure": measure, ...QUIET }), el("i")];
  const name = el("span", { title }, colour && swatch, el("span", {}, title));
  /** @type {number | undefined | null} */
  let shown = null;
  const { colours, grid } = reading.peek();
  const isState = colour && colours.includes(colour);
  let widest = widthOf(written(isState ? grid.width * grid.height : 1000));
  output.style.minWidth = `${widest}ch`;
  /** @param {number | undefined} value */
  const update = (value) => {
    if (value === shown) return;
    const text = written((shown = value));
    if (widthOf(text) > widest) output.style.minWidth = `${(widest = widthOf(text))}ch`;
    set(output, { "data-value": value });
    show(output, text);
  };
  return { element: el("label", { class: "tally" }, name, output), swatch, colour, update };
}

/** @param {HTMLElement} row Add a model's own numbers to it. */
function addTallies(row) {
  /** @type {Map<string, ReturnType<typeof tally>>} One that comes and goes keeps its place. */
  const tallies = new Map();
  let owner = "";
  const update = () => {
    const { measures } = reading.value;
    for (const [name, one] of tallies) one.update(measures[name] ?? (one.colour ? 0 : undefined));
  };
  // As the board has them, where a light page turns black and white round.
  const paint = () => {
    const { colours } = reading.value;
    const onBoard = colourTable("states", colours).map(css);
    for (const { swatch, colour } of tallies.values())
      if (colour) swatch.style.background = onBoard[colours.indexOf(colour)] ?? colour;
  };
  partOf(reading, ({ model, ruleKey, number }) => ({
    readouts: model?.readouts ?? [],
    run: `${ruleKey} ${number}`,
  })).subscribe(({ readouts, run }) => {
    if (run !== owner) {
      for (const { element } of tallies.values()) element.remove();
      tallies.clear();
      owner = run;
    }
    for (const one of readouts.filter(({ measure }) => !tallies.has(measure))) {
      const made = tally(one);
      tallies.set(one.measure, made);
      row.append(made.element);
    }
    row.classList.toggle("of-model", tallies.size > 0);
    // It may have to be scrolled, and so must take the keyboard's focus.
    set(row, { tabindex: tallies.size > 2 && 0 });
    paint();
    update();
  });
  light.subscribe(paint);
  reading.subscribe(update);
}

export function readouts() {
  const population = counter("population", phrase("Population", "细胞数"));
  const row = el(
    "div",
    { class: "readouts", role: "group", "aria-label": phrase("Counters", "计数") },
    counter("generation", phrase("Generation", "代数")),
    population,
  );
  partOf(reading, ({ model }) => model?.population ?? true).subscribe(
    (said) => (population.hidden = !said),
  );
  addTallies(row);
  return row;
}

/** What a screen reader is told of them when the board stands still. */
export function pausedAt() {
  const { generation, population, model, measures } = reading.value;
  const [when, cells] = [grouped(generation), grouped(population)];
  const known = model?.readouts.filter(({ measure }) => measure in measures) ?? [];
  return joined(
    phrase(`Paused at generation ${when}`, `已暂停：第 ${when} 代`),
    (model?.population ?? true) ? phrase(`, population ${cells}`, `，${cells} 个细胞`) : "",
    ...known
      .slice(0, MOST_SPOKEN)
      .map(({ measure, title }) =>
        joined(phrase(", ", "，"), title, " ", written(measures[measure])),
      ),
  );
}
