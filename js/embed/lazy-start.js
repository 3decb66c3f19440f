/** An embed shows a poster until it is wanted, and does no work while it is off screen. */

import { showPoster } from "../board/poster.js";
import { canvas } from "../board/view.js";
import { address, embedded } from "../page/address.js";
import { button } from "../page/controls.js";
import { byId } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { notify } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { gunzip } from "../runtime/unpack.js";
import { mayAutoplay } from "../session/first-run.js";
import { hold } from "../session/player.js";
import { status } from "../session/session.js";

/** Its bounds also bound what the poster can unpack to. */
const POSTER = /^(\d{1,3})x(\d{1,3})\.([\w-]{1,2000})((?:\.\w{3,20}){2})?$/;

const SIDEWAYS_PX = 8;

export const awake = new Signal(!embedded);
export const wake = () => void (awake.value = true);

/** Resolves when Python should be loaded. */
export function whenWanted() {
  return new Promise((resolve) => awake.subscribe((now) => now && resolve(undefined)));
}

/** @param {string} text */
async function showLinkedPoster(text) {
  const [, width, height, packed, named = ""] = /** @type {string[]} */ (POSTER.exec(text));
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = await gunzip(Uint8Array.from(binary, (letter) => letter.charCodeAt(0)));
  const bits = btoa(String.fromCharCode(...bytes));
  const colours = named.match(/\w+/g)?.map((one) => (/^[\da-f]+$/i.test(one) ? `#${one}` : one));
  if (status.value !== "ready")
    showPoster({ width: Number(width), height: Number(height), bits }, colours);
}

/** A click is a tap that did not become a scroll. */
function wakeOnTap() {
  const invitation = button(phrase("Tap to load", "点击载入"), wake, { id: "wake" });
  byId("stage").append(invitation);
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.addEventListener("click", wake, { capture: true });
  main.addEventListener("input", wake);
  addEventListener("keydown", (event) => {
    const acted = event.defaultPrevented; // by a shortcut, or by the board
    if (acted) wake();
  });
  // The poster is only a picture, so a press on it must not draw.
  /** @param {Event} event */
  const spare = (event) =>
    event.target === canvas && status.value !== "ready" && event.stopPropagation();
  main.addEventListener("pointerdown", spare, { capture: true });
  awake.subscribe((now) => {
    document.documentElement.classList.toggle("asleep", !now);
    if (!now) return;
    if (document.activeElement === invitation) canvas.focus({ preventScroll: true });
    invitation.remove();
  });
}

/** A finger moves a little before the browser takes it for scrolling, and that must not draw. */
function drawOnlySideways() {
  /** @type {PointerEvent | null} A lone finger that may yet be scrolling. */
  let touch = null;
  const [stage, first] = [byId("stage"), { capture: true }];
  stage.addEventListener(
    "pointerdown",
    (event) => (touch = event.pointerType === "touch" && event.isPrimary ? event : null),
    first,
  );
  stage.addEventListener(
    "pointermove",
    (event) => {
      if (event.pointerId !== touch?.pointerId) return;
      const [dx, dy] = [Math.abs(event.x - touch.x), Math.abs(event.y - touch.y)];
      if (dx > Math.max(dy, SIDEWAYS_PX)) touch = null;
      else event.stopPropagation();
    },
    first,
  );
}

function restOffScreen() {
  const autoplay = mayAutoplay && /^(1|true)$/i.test(address.autoplay ?? "");
  let release = () => {};
  new IntersectionObserver((entries) => {
    release();
    if (!entries.at(-1)?.isIntersecting) release = hold();
    else if (autoplay) wake();
  }).observe(document.body);
}

export function startLazily() {
  wakeOnTap();
  drawOnlySideways();
  restOffScreen();
  if (address.poster === undefined) return;
  const damaged = phrase(
    "The address's poster= is damaged, and was left out.",
    "网址中的 poster= 已损坏，已忽略。",
  );
  showLinkedPoster(address.poster).catch(() => notify(damaged, { error: true }));
}
