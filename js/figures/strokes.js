/** The colour and dashes of each series, on a dark or a light surface. */

import { channels, css } from "../board/palette.js";

/** @import { Drawing } from "../runtime/commands.js" */
/** @typedef {typeof import("../libraries/chart.js")} Library */
/** @typedef {{ink: string, ruled: string, surface: string, colours: string[], letters: number}} Look */
/** @typedef {{colour: string, dashes: number[]}} Stroke */

/** Each `surface` is, of those that a chart may lie on, the one that is hardest to read on. */
export const ON_DARK = {
  ink: "#b4b4be",
  ruled: "#2c2c33",
  surface: "#17171b",
  colours: ["#ff5a52", "#5cb8ff", "#ffd166", "#e8e8ec", "#6fdc8c", "#c792ff", "#ff9a3c"],
  letters: 13,
};
export const ON_WHITE = {
  ink: "#33333c",
  ruled: "#e2e2e8",
  surface: "#f1f1f4",
  colours: ["#cf1d1d", "#0a63b8", "#a66a00", "#33333c", "#17803d", "#7b3fc4", "#d1560a"],
  letters: 13,
};
/** Series differ in dashes and point shapes as well as in colour. */
export const DASHES = [[], [6, 3], [2, 3], [9, 3, 2, 3]];

/** A live chart asks for the same again and again. */
let last = { key: "", colours: /** @type {string[]} */ ([]) };

/** @type {(library: Library, wishes: string[], surface: string) => string[]} */
function readable({ curveColours }, wishes, surface) {
  const key = [surface, ...wishes].join();
  if (key !== last.key)
    last = { key, colours: curveColours(wishes.map(channels), channels(surface)).map(css) };
  return last.colours;
}

/** @type {(library: Library, drawing: Drawing, look: Look) => Stroke[]} */
export function strokesOf(library, { series }, { colours, surface }) {
  const own = series.filter((one) => !one.twin);
  const wishes = own.map(({ colour }, place) =>
    typeof colour === "string" ? colour : colours[(colour ?? place) % colours.length],
  );
  // Squares are a map, and not curves. A map's few marks are the page's colours, as they are.
  const found = own.some(({ style }) => style === "squares")
    ? wishes
    : readable(library, wishes, surface);
  let place = -1;
  return series.map((one) => {
    if (!one.twin) place++;
    return { colour: found[place], dashes: DASHES[(one.dashes ?? place) % DASHES.length] };
  });
}
