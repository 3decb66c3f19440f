/** The board's colours, as lookup tables from a picture's values to pixels. */

import { light } from "../page/appearance.js";

/** @import { Frame } from "../runtime/commands.js" */

export const CELL_COLOURS = {
  dead: "#000000",
  alive: "#ff2a2a",
  dying: "#ff9a3c",
  born: "#2f8fe0",
  doomed: "#7d1616",
  shared: "#4a4a55",
  twin: "#5cb8ff",
};
const ON_DARK = { grid: "#d0d0d8", offBoard: "#0f0f12", pointer: "#ffffff", mark: "#ffd166" };
const ON_LIGHT = { grid: "#55555f", offBoard: "#f1f1f4", pointer: "#000000", mark: "#a66a00" };

/** The colours of what is not a cell, in the present theme. */
export const inks = () => (light.value ? ON_LIGHT : ON_DARK);

const probe = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);
/** @type {Map<string, number[]>} */
const known = new Map();

/** @param {string} colour Any that CSS knows; one that it does not is grey. */
export function channels(colour) {
  if (!known.has(colour)) {
    probe.clearRect(0, 0, 1, 1);
    probe.fillStyle = "grey";
    probe.fillStyle = colour;
    probe.fillRect(0, 0, 1, 1);
    known.set(colour, [...probe.getImageData(0, 0, 1, 1).data.subarray(0, 3)]);
  }
  return /** @type {number[]} */ (known.get(colour));
}

/**
 * The colour for each value of a picture.
 * @param {Frame["colouring"]} colouring
 * @param {string[]} states The rule's own colours.
 * @returns {number[][]} Red, green and blue.
 */
export function colourTable(colouring, states) {
  const { dead, alive, dying, born, doomed, shared, twin } = CELL_COLOURS;
  const named = {
    difference: [dead, alive, twin, light.value ? "#c9c9d4" : shared],
    tints: [dead, alive, born, doomed, dying],
    states,
  };
  const table = named[colouring].map(channels);
  if (!light.value || table[0]?.some(Boolean)) return table;
  // On a light page a black board is white, and so its whitish states are dark.
  const neutral = (/** @type {number[]} */ rgb) => Math.min(...rgb) > 190 || !rgb.some(Boolean);
  return table.map((rgb) => (neutral(rgb) ? rgb.map((value) => 255 - value) : rgb));
}

/** @param {number[]} colour */
export const css = (colour) => `rgb(${colour.join(" ")})`;
