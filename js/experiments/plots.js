/** The squares of a map. */

/** @import { Series } from "../page/chart.js" */
/** @import { Words } from "../page/language.js" */

/**
 * Squares on two axes of categories or of whole numbers.
 * @type {(label: Words, colour: string, data: object[], columns: number, rows: number) => Series}
 */
export const squares = (label, colour, data, columns, rows) => ({
  ...{ label, colour, data, type: "matrix", borderWidth: 0, pointStyle: "rect" },
  width: (/** @type {any} */ { chart }) => (chart.chartArea?.width ?? 0) / columns,
  height: (/** @type {any} */ { chart }) => (chart.chartArea?.height ?? 0) / rows,
});
