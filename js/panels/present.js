/** Present: the board, its counters, its fate and the current chart, for a hall and a clicker. */

import { embedded } from "../page/address.js";
import { presenting, switchTheme } from "../page/appearance.js";
import { iconButton } from "../page/controls.js";
import { byId, el } from "../page/dom.js";
import { openDrawer } from "../page/drawer.js";
import { ICONS } from "../page/icons.js";
import { phrase } from "../page/language.js";
import { mastheadActions } from "../page/masthead.js";
import { complain } from "../page/notices.js";
import { addShortcut, isTyping, listShortcut } from "../page/shortcuts.js";
import { backToStart, step } from "../session/actions.js";
import { toggle } from "../session/player.js";

export const THEME = phrase("Light or dark", "浅色或深色");

/** @type {Record<string, () => unknown>} A clicker sends the first two. */
const KEYS = {
  PageDown: toggle,
  PageUp: backToStart,
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  Escape: leave,
};

function enter() {
  openDrawer.value = "";
  presenting.value = true;
  // Where it is refused, as on an iPhone, the window is all there is.
  document.documentElement.requestFullscreen?.().catch(() => {});
}

function leave() {
  presenting.value = false;
  if (document.fullscreenElement) document.exitFullscreen();
}

export function installPresent() {
  const label = phrase("Present", "演示");
  const opener = Object.assign(iconButton(ICONS.present, label, enter), { id: "present" });
  if (!embedded) mastheadActions.append(opener);
  addShortcut(["Shift+P"], label, () => (presenting.value ? leave() : enter()));
  listShortcut(
    "PageDown / PageUp",
    phrase("When presenting: start or pause; back to start", "演示时：开始或暂停；回到起点"),
  );
  listShortcut("→ / ←", phrase("When presenting: step; step back", "演示时：单步；后退一代"));
  byId("controls").append(
    el(
      "div",
      { class: "presenter" },
      iconButton(ICONS.theme, THEME, switchTheme),
      iconButton(ICONS.close, phrase("Stop presenting", "退出演示"), leave),
    ),
  );
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave());
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    // A clicker's “start the show” button, which to a browser means Reload.
    if (presenting.value && event.key === "F5") return (event.preventDefault(), enter());
    const act = presenting.value && !isTyping(event) && KEYS[event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation(); // The board has other uses for the arrows.
    Promise.resolve(act()).catch(complain);
  };
  document.addEventListener("keydown", press, { capture: true });
}
