/** The place by the board for the current chart. Without room for it, a chart stays in its panel. */

import { embedded } from "./address.js";
import { presenting } from "./appearance.js";
import { byId, el, retell } from "./dom.js";
import { Signal } from "./signal.js";

/** @typedef {{home: HTMLElement, wanted: Signal<boolean>, chart?: HTMLElement}} Place */

const roomy = matchMedia("(width >= 900px) and (height >= 560px)");
/** @type {Place[]} */
const places = [];

/** The run's own chart, which several panels share. The lab fills it when it is first shown. */
export const runChart = { element: el("div", { class: "figure" }), shown: new Signal(false) };

/**
 * A panel's place for a chart. Of those that are wanted, the one wanted last has the dock.
 * @param {Signal<boolean>} wanted
 * @param {HTMLElement} [chart] By default the run's.
 */
export function chartPlace(wanted, chart) {
  const place = { home: el("div"), wanted, chart };
  places.unshift(place);
  wanted.subscribe((now) => {
    if (now) places.unshift(...places.splice(places.indexOf(place), 1));
    arrange();
  });
  return place.home;
}

function arrange() {
  const dock = byId("dock");
  const current = places.find(({ wanted }) => wanted.value);
  const docked = presenting.value || (current && roomy.matches && !embedded);
  const shown = current?.chart ?? runChart.element;
  /** @type {(parent: HTMLElement, child: HTMLElement) => unknown} */
  const put = (parent, child) =>
    child.parentNode === parent || (parent.replaceChildren(child), retell(parent));
  for (const { home, chart } of places) if (chart && chart !== shown) put(home, chart);
  if (docked) put(dock, shown);
  else if (current) put(current.home, shown);
  dock.hidden = !docked;
  dock.classList.toggle("large", Boolean(current?.chart));
  runChart.shown.value = Boolean(docked || current) && !current?.chart;
}

roomy.addEventListener("change", arrange);
presenting.subscribe(arrange);
