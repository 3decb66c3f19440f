/** A chart's legend as buttons, each of which shows or hides its curve. */

import { button } from "../page/controls.js";
import { el, set, show } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { REPEATS } from "../page/presses.js";
import { DASHES } from "./strokes.js";

/** @import { Series } from "../runtime/commands.js" */
/** @import { Stroke } from "./strokes.js" */

/** @type {(stroke: Stroke, dotted?: boolean) => HTMLElement} A short piece of the curve. */
function sample({ colour, dashes }, dotted = false) {
  let end = 0;
  const stops = dashes.map((length, at) => `${at % 2 ? "#0000" : colour} 0 ${(end += length)}px`);
  const element = el("i", { class: dotted && "dot" });
  element.style.background =
    end && !dotted ? `repeating-linear-gradient(90deg, ${stops.join()})` : colour;
  return element;
}

/** @param {(column: string, shown: boolean) => unknown} choose */
export function curveKeys(choose) {
  const named = { role: "group", "aria-label": phrase("Curves shown", "显示的曲线") };
  const element = el("div", { class: "curve-keys", ...named, ...REPEATS });
  let [built, buttons] = ["", /** @type {HTMLElement[]} */ ([])];

  /** @type {(series: Series[], strokes: Stroke[]) => void} */
  const update = (series, strokes) => {
    const own = series.flatMap((one, at) => (one.twin ? [] : { ...one, stroke: strokes[at] }));
    const twin = series.find((one) => one.twin)?.twin;
    // They are built only when they differ, so that a finger or the focus stays on its button.
    const key = JSON.stringify([twin, own.map((one) => [one.column, one.label, one.stroke])]);
    if (key !== built) {
      built = key;
      buttons = own.map(({ column, label, style, stroke }, at) =>
        button([sample(stroke, style === "dots"), label], () =>
          choose(column, buttons[at].ariaPressed === "false"),
        ),
      );
      const dashed = sample({ colour: "currentcolor", dashes: DASHES[1] });
      show(element, ...buttons, twin && el("span", {}, dashed, twin));
    }
    own.forEach(({ hidden }, at) => set(buttons[at], { "aria-pressed": !hidden }));
  };
  return { element, update };
}
