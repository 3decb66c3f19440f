/** Loading a library or another asset for one place on the page, which says so if it cannot be had. */

import { loadLibrary } from "../runtime/assets.js";
import { button, row } from "./controls.js";
import { el } from "./dom.js";
import { phrase } from "./language.js";
import { explain } from "./notices.js";

/**
 * The exports of js/libraries/NAME.js, as `whenLoaded` gives them.
 * @type {(place: Element, name: string) => Promise<any>}
 */
export const libraryFor = (place, name) => whenLoaded(place, () => loadLibrary(name));

/**
 * It never rejects: after a failure it shows the cause and Try again in `place`, and waits.
 * @template Loaded
 * @param {Element} place
 * @param {() => Promise<Loaded>} load
 */
export async function whenLoaded(place, load) {
  for (;;) {
    try {
      return await load();
    } catch (error) {
      const cause = el("p", { class: "problem", role: "alert" }, explain(error));
      const failure = el("div", { class: "section" }, cause);
      await new Promise((resolve) => {
        failure.append(row(button(phrase("Try again", "重试"), () => resolve(undefined))));
        place.prepend(failure);
      });
      failure.remove();
    }
  }
}
