/** The controls beside the board: three big buttons, the readouts, speed, and a few small ones. */

import { button, iconButton } from "../page/controls.js";
import { byId, el, set, show } from "../page/dom.js";
import { ICONS, icon } from "../page/icons.js";
import { phrase } from "../page/language.js";
import { announce } from "../page/notices.js";
import { REPEATS } from "../page/presses.js";
import { addShortcut, showShortcuts } from "../page/shortcuts.js";
import { computed, partOf } from "../page/signal.js";
import { backToStart, halt, redo, reset, step, undo } from "../session/actions.js";
import { play, speed, state, toggle } from "../session/player.js";
import { reading } from "../session/readings.js";
import { pausedAt, readouts } from "./readouts.js";
import { offerWaysBack } from "./ways-back.js";
import { fillAfresh } from "./world.js";

/** @import { Phrase } from "../page/language.js" */

const SPEEDS = [1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 250, 500, 1000, 3000, 10_000, Infinity];
const ENGINES = {
  numpy: "NumPy",
  fused: phrase("NumPy, fused", "NumPy 融合加速"),
  hashlife: "HashLife",
};

function mainButtons() {
  const start = button([icon(ICONS.play), phrase("Start", "开始")], play);
  const pause = button([icon(ICONS.pause), phrase("Pause", "暂停")], halt);
  state.subscribe((now) => {
    start.classList.toggle("primary", now !== "running");
    pause.classList.toggle("primary", now === "running");
  });
  const empty = button([icon(ICONS.reset), phrase("Reset", "重置")], reset);
  return el("div", { class: "main-buttons", ...REPEATS }, start, pause, empty);
}

function speedControl() {
  const slider = el("input", { type: "range", id: "speed", min: 0, max: SPEEDS.length - 1 });
  slider.addEventListener("input", () => (speed.value = SPEEDS[slider.valueAsNumber] ?? 1));
  const text = el("span");
  speed.subscribe((rate) => {
    const number = rate.toLocaleString("en");
    const words =
      rate === Infinity ? phrase("max", "最快") : phrase(`${number} / s`, `${number} 代/秒`);
    slider.valueAsNumber = SPEEDS.findIndex((stop) => stop >= rate);
    set(slider, { "aria-valuetext": words });
    show(text, words);
  });
  const engine = el("output", { name: "engine", class: "for-experts", "aria-live": "off" });
  set(engine, { title: phrase("The engine at work", "正在工作的引擎") });
  partOf(reading, (now) => now.engine).subscribe((name) => {
    engine.dataset.value = name;
    show(engine, ENGINES[name]);
  });
  const label = el("label", { for: "speed" }, phrase("Speed", "速度"));
  return el("div", { class: "speed" }, label, slider, el("div", {}, text, engine));
}

function smallButtons() {
  /** @type {(keys: string[], outline: string, label: Phrase, act: () => unknown) => HTMLElement} */
  const small = (keys, outline, label, act) => {
    addShortcut(keys, label, act);
    const choice = iconButton(outline, label, act);
    choice.append(el("span", {}, label));
    return choice;
  };
  const buttons = {
    rewind: small(["0"], ICONS.rewind, phrase("Back to start", "回到起点"), backToStart),
    back: small(["B"], ICONS.stepBack, phrase("Step back", "后退一代"), () => step(-1)),
    step: small(["N"], ICONS.step, phrase("Step", "单步"), () => step(1)),
    fill: small(["G"], ICONS.dice, phrase("Random fill", "随机填充"), () => fillAfresh()),
    undo: small(["Ctrl+Z"], ICONS.undo, phrase("Undo", "撤销"), undo),
    redo: small(["Ctrl+Y", "Ctrl+Shift+Z"], ICONS.redo, phrase("Redo", "重做"), redo),
  };
  partOf(reading, ({ canUndo, canRedo }) => ({ canUndo, canRedo })).subscribe(
    ({ canUndo, canRedo }) => {
      set(buttons.undo, { "aria-disabled": !canUndo });
      set(buttons.redo, { "aria-disabled": !canRedo });
    },
  );
  return el("div", { class: "small-buttons", ...REPEATS }, ...Object.values(buttons));
}

/** Say the state when it changes, and the numbers only while the board stands still. */
function speak() {
  const words = {
    running: phrase("Running", "运行中"),
    reset: phrase("The board is empty.", "棋盘为空。"),
    paused: pausedAt(),
  }[/** @type {string} */ (state.value)];
  if (words) announce(words);
}

export function installTransport() {
  addShortcut(["P"], phrase("Start or pause", "开始或暂停"), toggle);
  addShortcut(["?"], phrase("This list", "本列表"), showShortcuts);
  set(byId("controls"), { "aria-label": phrase("Controls", "控制") });
  const essentials = el("div", { class: "essentials" }, mainButtons(), readouts());
  byId("controls").append(essentials, speedControl(), smallButtons());
  offerWaysBack();
  computed(() => (state.value === "paused" ? reading.value.generation : state.value)).subscribe(
    speak,
  );
}
