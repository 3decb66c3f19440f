/** The slider that travels along the run, and the way to its end. */

import { field, folded, form, input, section, submit, tickBox } from "../page/controls.js";
import { chartPlace } from "../page/dock.js";
import { el, set } from "../page/dom.js";
import { grouped, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { goTo } from "../session/actions.js";
import { pauseOnSettling } from "../session/player.js";
import { reading } from "../session/readings.js";
import { USUAL_LIMIT, runToTheEnd } from "./run-data.js";

/** @import { Signal } from "../page/signal.js" */

/** Up to this many generations, each has its own notch on the slider. */
const MOST_NOTCHES = 100_000n;

export function timelineSlider() {
  const label = phrase("Go back to a generation", "回到某一代");
  const control = el("input", { type: "range", min: 0, "aria-label": label, title: label });
  const extent = () => {
    const first = BigInt(reading.value.first);
    const span = BigInt(reading.value.reached) - first;
    return { first, span, notches: span < MOST_NOTCHES ? span : MOST_NOTCHES };
  };
  let journeys = 0;
  const follow = () => {
    const { first, span, notches } = extent();
    const { generation } = reading.value;
    set(control, { max: `${notches}`, "aria-valuetext": grouped(generation) });
    if (!journeys) control.value = `${span && ((BigInt(generation) - first) * notches) / span}`;
  };
  control.addEventListener("input", async () => {
    const { first, span, notches } = extent();
    journeys += 1;
    await goTo(`${first + (BigInt(control.value) * span) / notches}`).catch(complain);
    journeys -= 1;
  });
  reading.subscribe(follow);
  return control;
}

/** @param {Signal<boolean>} visible */
export function timelineSections(visible) {
  const limit = input("limit", USUAL_LIMIT, { inputmode: "numeric" });
  const toTheEnd = form(
    (values) => runToTheEnd(values.limit),
    submit(phrase("Run to the end", "运行到结局"), { class: "primary" }),
    folded(
      phrase("More settings", "更多设置"),
      field(phrase("Search limit", "最多演算代数"), limit),
      tickBox(phrase("Pause when it settles", "稳定时自动暂停"), pauseOnSettling),
    ),
  );
  return [section(phrase("How does it end?", "结局会怎样？"), toTheEnd, chartPlace(visible))];
}
