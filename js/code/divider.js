/** The divider between the board and the editor. Its value is the board's share of the width, in %. */

import { el, set } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { prefer, preference } from "../page/storage.js";

const KEPT_AS = "code-divider";
const [LEAST, USUAL, MOST, STEP] = [25, 47, 70, 2];

export function divider() {
  let share = USUAL;
  /** @param {number} wanted */
  const place = (wanted) => {
    share = Math.max(LEAST, Math.min(MOST, Math.round(10 * wanted) / 10));
    document.documentElement.style.setProperty("--editor-width", `${100 - share}vw`);
    set(element, { "aria-valuenow": share });
  };
  /** @param {number} wanted */
  const move = (wanted) => (place(wanted), prefer(KEPT_AS, `${share}`));
  /** @type {HTMLElement} */
  const element = el("div", {
    id: "divider",
    role: "separator",
    tabindex: 0,
    "aria-label": phrase("Width of the board", "棋盘的宽度"),
    "aria-orientation": "vertical",
    "aria-controls": "work",
    "aria-valuemin": LEAST,
    "aria-valuemax": MOST,
    onpointerdown: ({ pointerId }) => element.setPointerCapture(pointerId),
    onpointermove: ({ pointerId, clientX }) =>
      element.hasPointerCapture(pointerId) && move((100 * clientX) / innerWidth),
    ondblclick: () => move(USUAL),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const steps = { ArrowLeft: share - STEP, ArrowRight: share + STEP };
      const wanted = { ...steps, Home: LEAST, End: MOST, Enter: USUAL }[event.key];
      if (wanted) (event.preventDefault(), move(wanted));
    },
  });
  place(Number(preference(KEPT_AS)) || USUAL);
  return element;
}
