/**
 * A button acts once for a double click, and not again while it is still at work. The second press
 * is stopped before anything hears it, since the first may have put something else in that place.
 */

/** Attributes for a button, or a group of them, that is meant to be pressed again and again. */
export const REPEATS = { "data-repeats": true };

/** iOS does not count taps, and no browser counts `pointerdown`s. */
const DOUBLE_MS = 400;
const SAME_SPOT = 12;

/**
 * The latest press, until the user does something else.
 * @type {{button: Element, click: MouseEvent, working: boolean} | null}
 */
let latest = null;
let tappedAgain = false;

/**
 * Have the button that was just pressed wait for what it began.
 * @param {Promise<unknown>} work
 */
export function waitFor(work) {
  const press = latest;
  if (press) press.working = true;
  return work.finally(() => press && (press.working = false));
}

/** @param {Event} event */
const buttonOf = ({ target }) =>
  target instanceof Element ? target.closest("button, a[download]") : null;

/** @type {(one: MouseEvent, other: MouseEvent) => boolean} */
const onOneSpot = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) <= SAME_SPOT;

/** @param {PointerEvent} event */
function pointerDown(event) {
  if (!latest) return;
  const again = buttonOf(event) === latest.button || onOneSpot(event, latest.click);
  const quick = again && event.timeStamp - latest.click.timeStamp < DOUBLE_MS;
  tappedAgain = quick && event.pointerType === "touch";
  if (quick) event.stopPropagation(); // or the board would be drawn on, where a notice was
  if (!again) latest = null;
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const around = latest?.button.closest("form") ?? latest?.button;
  const presses = ["Enter", " "].includes(event.key) && event.target instanceof Node;
  if (!presses || !around?.contains(event.target)) latest = null;
  else if (event.repeat) event.preventDefault();
}

/** @param {MouseEvent} click */
function clicked(click) {
  const button = buttonOf(click);
  const doubled = click.detail > 1 || (click.detail === 1 && tappedAgain);
  if (latest && (doubled || (latest.working && button === latest.button))) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else if (button) {
    latest = button.closest("[data-repeats]") ? null : { button, click, working: false };
    tappedAgain = false;
  }
}

const first = { capture: true };
addEventListener("pointerdown", pointerDown, first);
addEventListener("keydown", keyDown, first);
addEventListener("click", clicked, first);
addEventListener("input", () => (latest = null), first);
