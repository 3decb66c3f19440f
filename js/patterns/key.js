/** Saying which of a map's colours or symbols is which state. */

import { field, form, hint, row, select, submit } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { grouped, phrase } from "../page/language.js";
import { ask } from "../session/session.js";

/** @import { Meaning } from "../runtime/commands.js" */

export const CHOOSE_STATES = phrase("Choose states…", "指定状态…");

/** @type {Record<string, import("../page/language.js").Phrase>} */
const UNSEEN = { " ": phrase("blank", "空白"), transparent: phrase("transparent", "透明") };

/** @type {(meaning: Meaning, index: number, states: [string, import("../page/language.js").Phrase][]) => HTMLElement} */
function lineOf({ symbol, count, state }, index, states) {
  const menu = select(`${index}`, states);
  menu.value = `${state}`;
  const line = field(Object.hasOwn(UNSEEN, symbol) ? UNSEEN[symbol] : symbol, menu);
  const cells = grouped(count);
  line.firstElementChild?.after(el("small", {}, phrase(`Cells: ${cells}`, `${cells} 格`)));
  if (/^#[0-9a-f]{6}$/.test(symbol)) {
    const swatch = el("i", { class: "swatch" });
    swatch.style.background = symbol;
    line.firstElementChild?.prepend(swatch);
  }
  return line;
}

/**
 * @param {Meaning[]} guessed To start from.
 * @param {(key: Record<string, string>) => Promise<unknown>} open
 */
export async function chooseStates(guessed, open) {
  // The stray colours of soft edges come last.
  const meanings = [...guessed].sort((one, other) => other.count - one.count);
  const states = Object.entries(await ask("patterns.states"));
  /** @param {Record<string, string>} chosen */
  const act = (chosen) => {
    dialog.close();
    return open(Object.fromEntries(meanings.map(({ symbol }, index) => [symbol, chosen[index]])));
  };
  const dialog = openDialog(
    phrase("Which is which state?", "各自对应哪个状态？"),
    hint(
      phrase(
        "These are the states of the rule or model on the board.",
        "可选的是棋盘上当前规则或模型的状态。",
      ),
    ),
    form(
      act,
      el("div", { class: "map-key" }, ...meanings.map((one, index) => lineOf(one, index, states))),
      row(submit(phrase("Open the map", "打开地图"), { class: "primary" })),
    ),
  );
}
