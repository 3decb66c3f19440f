/** Curves that the user has kept, each a document, to be drawn on any chart with the same axes. */

import { joined, phrase } from "../page/language.js";
import { store } from "../store/index.js";
import { digestOf } from "../store/store.js";

/** @import { MeanCurves } from "../runtime/commands.js" */
/** @import { Words } from "../page/language.js" */
/** @typedef {{varied: string, measure: string}} Axes */

/** Changes whenever a kept curve does, in any tab. */
export const keptChanges = store.changesOf("curve");

/** @param {Axes} axes */
export const keyOf = ({ varied, measure }) => `${varied} ${measure}`;

/**
 * Its id comes from its contents, so the same curve is kept once.
 * @param {Axes & {caption: Words}} curve
 * @param {Words} title
 */
export function curveDocument(curve, title) {
  const about = { title, detail: curve.caption, key: keyOf(curve) };
  return { kind: "curve", id: digestOf(JSON.stringify(curve)), about, parts: { curve } };
}

/** @param {MeanCurves} curve */
export function keepCurve(curve) {
  const title = joined(
    curve.y_title,
    phrase(" against ", "随"),
    curve.x_title,
    phrase("", "的变化"),
  );
  const { kind, id, about, parts } = curveDocument(curve, title);
  return store.put(kind, id, about, parts);
}

/** @param {string} id Gives the curve as a figure's source. */
export async function keptCurve(id) {
  const stored = await store.read(id);
  return { ...stored?.parts.curve, name: stored?.label.name };
}

/** @param {string} key Gives the curves with those axes, the earliest first. */
export async function keptCurves(key) {
  const labels = await store.list("curve", { key });
  return Promise.all(labels.reverse().map(({ id }) => keptCurve(id)));
}

/** @param {string} key */
export async function trashCurves(key) {
  await Promise.all((await store.list("curve", { key })).map(({ id }) => store.trash(id)));
}
