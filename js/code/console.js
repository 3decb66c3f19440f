/** The one line under a script's output. Up and Down go through what was entered. */

import { button, input } from "../page/controls.js";
import { el } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { REPEATS } from "../page/presses.js";

/** @param {(line: string) => unknown} enter */
export function consoleLine(enter) {
  const box = input("console", "", {
    "aria-label": phrase("Console", "控制台"),
    placeholder: phrase("A line of Python", "输入一行 Python"),
    autocorrect: "off",
    enterkeyhint: "send",
  });
  /** The last is the line that is being typed. */
  const history = [""];
  let place = 0;
  /** @param {number} steps */
  const recall = (steps) => {
    if (place === history.length - 1) history[place] = box.value;
    place = Math.max(0, Math.min(place + steps, history.length - 1));
    box.value = history[place];
    box.focus();
  };
  const send = () => {
    const line = box.value;
    if (!line.trim()) return;
    if (line !== history.at(-2)) history.splice(-1, 0, line);
    [place, box.value] = [history.length - 1, ""];
    enter(line);
  };
  box.addEventListener("keydown", (event) => {
    const act = { Enter: send, ArrowUp: () => recall(-1), ArrowDown: () => recall(1) }[event.key];
    if (!act || event.isComposing) return;
    event.preventDefault();
    act();
  });
  const label = phrase("Earlier line", "上一条命令");
  const earlier = button("↑", () => recall(-1), { ...REPEATS, "aria-label": label });
  return el("div", { class: "console" }, el("span", { "aria-hidden": true }, ">>>"), box, earlier);
}
