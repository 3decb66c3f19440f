/** The rules panel: the active rule's cases or the model, the way to another rule, and how to play. */

import { stateColours } from "../board/legend.js";
import { tints } from "../board/view.js";
import { switchTheme } from "../page/appearance.js";
import { button, hint, section, tickBox } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { addPanel } from "../page/panels.js";
import { REPEATS } from "../page/presses.js";
import { showShortcuts } from "../page/shortcuts.js";
import { partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { modelView } from "./model-view.js";
import { restoreSaves } from "./model.js";
import { THEME } from "./present.js";
import { foldedChooser } from "./rule-chooser.js";
import { installWhy, why, whyMode } from "./why.js";
import { lineStarts } from "./world.js";

/** @import { Readable } from "../page/signal.js" */
/** @import { Card } from "../runtime/commands.js" */
/** @typedef {(number | null)[]} Square States by row; null is a cell that is no neighbour. */

/** Features may add links to the foot of the panel. */
export const smallPrint = el("div", { class: "small-print" });

const HOW_TO_PLAY = [
  phrase(
    "Click or drag on the board to draw; start on a live cell to erase.",
    "点击或拖动棋盘来绘制；从活细胞上开始拖动则是擦除。",
  ),
  phrase(
    "Press Start. Every cell follows the rules at once, generation after generation.",
    "按“开始”，所有细胞同时按规则一代代演化。",
  ),
  phrase(
    "Zoom with the wheel or two fingers. Reset starts afresh; Undo brings your board back.",
    "用滚轮或双指缩放。“重置”会从头再来，“撤销”可以找回棋盘。",
  ),
  phrase(
    "Open the Lab to see how it ends, and what one sudden event changes.",
    "打开“实验室”，看看结局如何，以及一次突发事件会改变什么。",
  ),
];

/**
 * @param {Square} square
 * @param {boolean} hexagonal
 */
function picture(square, hexagonal) {
  const cells = square.map((state) => el("i", { "data-state": state ?? "none" }));
  if (!explanation.value.lifeLike && !reading.value.sheet) {
    const colours = stateColours();
    square.forEach((state, at) => (cells[at].style.background = colours[state ?? 0] ?? ""));
  }
  return el("span", { class: hexagonal ? "square hexagonal" : "square" }, ...cells);
}

/**
 * @param {Card} card
 * @param {boolean} hexagonal
 */
function cardOf({ id, title, text, before, after }, hexagonal) {
  const label = phrase(`${title.en}: before and after`, `${title.zh}：前后对比`);
  const pictures = [picture(before, hexagonal), "→", picture(after, hexagonal)];
  return el(
    "li",
    { class: "rule-card", "data-rule": id },
    el("div", { class: "before-after", role: "img", "aria-label": label }, ...pictures),
    el("div", {}, el("h3", {}, title), el("p", {}, text)),
  );
}

/** @param {Card} card One of an elementary rule's eight, which a press gives the other result. */
function caseOf({ id, title, before, after }) {
  const toggle = () => change("rules.toggle", { case: Number(id) });
  const face = picture([...before, null, ...after, null], false);
  return el(
    "li",
    { class: "rule-case", "data-rule": id },
    button(face, toggle, { "aria-label": title, ...REPEATS }),
  );
}

function ruleView() {
  const [title, cards, notes] = [
    el("h2"),
    el("ul", { class: "rule-cards" }),
    el("div", { class: "section" }),
  ];
  const { opener, place, fold } = foldedChooser();
  const header = el("header", { class: "rule-title" }, title, opener);
  const element = el("section", { class: "section" }, header, place, cards, notes);
  const explain = () => {
    const { name, rule, model, ...now } = explanation.value;
    const cases = now.cards[0]?.before.length === 3;
    if (cases || model) fold(); // Cases are the way to choose, and must not be pushed out of view.
    if ((element.hidden = Boolean(model))) return;
    const focused = [...cards.querySelectorAll("button")].findIndex((one) => one.matches(":focus"));
    show(title, name ?? phrase("This rule", "当前规则"), " ", el("code", {}, rule));
    show(
      cards,
      ...now.cards.map((card) => (cases ? caseOf(card) : cardOf(card, reading.value.hexagonal))),
    );
    show(notes, ...now.notes.map((note) => hint(note)), cases && lineStarts());
    cards.classList.toggle("cases", cases);
    cards.querySelectorAll("button")[focused]?.focus();
  };
  partOf(explanation, ({ key }) => key).subscribe(explain);
  why.subscribe((now) => {
    for (const card of cards.querySelectorAll("li")) {
      card.classList.toggle("lit", card.dataset.rule === now?.case);
    }
  });
  return element;
}

/** @param {Readable<boolean>} visible */
function build(visible) {
  const aids = [
    tickBox(
      phrase("Why? Point at a cell to see its rule", "为什么？指向细胞，查看它适用的规则"),
      whyMode,
    ),
    tickBox(
      phrase(
        "Tint cells about to be born (blue) or die (dark)",
        "标出即将诞生（蓝）和死亡（暗红）的细胞",
      ),
      tints,
    ),
  ];
  partOf(reading, ({ tinted }) => tinted).subscribe((tinted) => (aids[1].hidden = !tinted));
  const steps = el("ol", { class: "steps" }, ...HOW_TO_PLAY.map((step) => el("li", {}, step)));
  const keys = button(phrase("Keyboard shortcuts", "键盘快捷键"), showShortcuts, { class: "link" });
  const howToPlay = section(phrase("How to play", "游戏说明"), steps);
  partOf(reading, ({ model }) => Boolean(model)).subscribe((model) => (howToPlay.hidden = model));
  return [
    el("div", { class: "section" }, ruleView(), modelView(visible), el("div", {}, ...aids)),
    howToPlay,
    el("div", { class: "links" }, keys, button(THEME, switchTheme, { class: "link" })),
    smallPrint,
  ];
}

export function installRules() {
  addPanel({ id: "rules", tab: "rules", build });
  partOf(reading, ({ model }) => Boolean(model)).subscribe((model) =>
    document.documentElement.classList.toggle("modelled", model),
  );
  installWhy();
  restoreSaves();
}
