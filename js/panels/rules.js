/** The rules panel: the active rule's cases or its sliders, the way to another, and how to play. */

import { stateColours } from "../board/legend.js";
import { tints } from "../board/view.js";
import { switchTheme } from "../page/appearance.js";
import { button, hint, section, tickBox } from "../page/controls.js";
import { chartPlace } from "../page/dock.js";
import { el, set, show } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { addPanel } from "../page/panels.js";
import { REPEATS } from "../page/presses.js";
import { showShortcuts } from "../page/shortcuts.js";
import { computed, partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { galleryEntries, modelCard, modelControls, restoreSaves } from "./model.js";
import { THEME } from "./present.js";
import { ruleChooser } from "./rule-chooser.js";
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

/** The button that unfolds the ways to another rule, and the place where they appear. */
function chooser() {
  const place = el("div", { class: "chooser", hidden: true });
  const unfold = (open = place.hidden === true) => {
    if (!place.firstChild) show(place, ...ruleChooser(() => unfold(false)));
    place.hidden = !open;
    set(opener, { "aria-expanded": open });
  };
  const attributes = { class: "link", "aria-expanded": false };
  const opener = button(
    phrase("Other rules and models", "其他规则与模型"),
    () => unfold(),
    attributes,
  );
  return { opener, place, fold: () => place.hidden || unfold(false) };
}

/** @param {Readable<boolean>} visible */
function build(visible) {
  const [title, cards, notes] = [
    el("h2"),
    el("ul", { class: "rule-cards" }),
    el("div", { class: "section" }),
  ];
  const { opener, place, fold } = chooser();
  const explain = async () => {
    const { name, rule, model, ...now } = explanation.value;
    const entry = model ? (await galleryEntries()).find(({ id }) => id === rule) : undefined;
    const unnamed = model ? phrase("Your model", "你的模型") : phrase("This rule", "当前规则");
    const cases = now.cards[0]?.before.length === 3;
    if (cases) fold(); // They are the way to choose, and must not be pushed out of view.
    const focused = [...cards.querySelectorAll("button")].findIndex((one) => one.matches(":focus"));
    show(title, entry?.name ?? name ?? unnamed, " ", !model && el("code", {}, rule));
    show(
      cards,
      ...now.cards.map((card) => (cases ? caseOf(card) : cardOf(card, reading.value.hexagonal))),
    );
    show(
      notes,
      ...(model ? modelCard(entry) : now.notes.map((note) => hint(note))),
      cases && lineStarts(),
    );
    cards.classList.toggle("cases", cases);
    cards.querySelectorAll("button")[focused]?.focus();
  };
  partOf(explanation, ({ key, model }) => model?.source ?? key).subscribe(() =>
    explain().catch(complain),
  );
  const charted = computed(() => visible.value && Boolean(explanation.value.model));
  why.subscribe((now) => {
    for (const card of cards.querySelectorAll("li")) {
      card.classList.toggle("lit", card.dataset.rule === now?.case);
    }
  });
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
  return [
    el(
      "section",
      { class: "section" },
      el("header", { class: "rule-title" }, title, opener),
      place,
      cards,
      ...modelControls(),
      chartPlace(charted),
      notes,
      el("div", {}, ...aids),
    ),
    section(
      phrase("How to play", "游戏说明"),
      steps,
      el("div", { class: "links" }, keys, button(THEME, switchTheme, { class: "link" })),
    ),
    smallPrint,
  ];
}

export function installRules() {
  addPanel({ id: "rules", tab: "rules", build });
  installWhy();
  restoreSaves();
}
