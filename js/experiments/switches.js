/** A row of buttons of which one is pressed. */

import { button } from "../page/controls.js";
import { el, set } from "../page/dom.js";

/**
 * @template T
 * @param {import("../page/signal.js").Signal<T>} signal
 * @param {[value: NoInfer<T>, label: import("../page/language.js").Words][]} choices
 */
export function switches(signal, choices) {
  const buttons = choices.map(([value, label]) => {
    const choose = button(label, () => (signal.value = value));
    signal.watch((now) => set(choose, { "aria-pressed": now === value }));
    return choose;
  });
  return el("div", { class: "switches" }, ...buttons);
}
