/** Choosing another rule for the board at hand: a well-known one, by ticks or by its spelling. */

import { embedded } from "../page/address.js";
import { button, field, form, input, row, select, submit } from "../page/controls.js";
import { el, set, show } from "../page/dom.js";
import { openDrawer } from "../page/drawer.js";
import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { ask } from "../session/session.js";
import { changeWithCare, keepInForce } from "./in-force.js";

/** @import { Phrase } from "../page/language.js" */

export const [GALLERY, MODELS] = ["gallery", phrase("Models", "模型库")];

/** @param {string} rule */
const chooseRule = (rule) =>
  changeWithCare((confirmed) => change("rules.choose", { rule, confirmed }));

/** Tick boxes for the neighbour counts that give birth and survival. */
function countBoxes() {
  const boxes = el("div", { class: "counts" });
  /** @param {Event} event */
  const onchange = (event) => {
    const { dataset, value, checked } = /** @type {HTMLInputElement} */ (event.target);
    const args = { part: `${dataset.part}`, count: Number(value), ticked: checked };
    change("rules.tick", args).catch((error) => (complain(error), tick()));
  };
  const tick = () => {
    const { counts } = explanation.value;
    boxes.hidden = !counts;
    for (const box of boxes.querySelectorAll("input")) {
      const listed = box.dataset.part === "birth" ? counts?.birth : counts?.survival;
      box.checked = listed?.includes(box.value) ?? false;
      // With Hensel letters, only some arrangements of so many neighbours count.
      box.indeterminate = !box.checked && (listed?.some(([count]) => count === box.value) ?? false);
    }
  };
  /** @type {(part: string, legend: Phrase, most: number) => HTMLElement} */
  const line = (part, legend, most) => {
    const labels = Array.from({ length: most + 1 }, (_, value) =>
      el(
        "label",
        {},
        el("input", { type: "checkbox", "data-part": part, value, onchange }),
        `${value}`,
      ),
    );
    return el("fieldset", {}, el("legend", {}, legend), el("div", {}, ...labels));
  };
  partOf(explanation, ({ counts }) => counts?.most ?? 0).subscribe((most) =>
    show(
      boxes,
      line("birth", phrase("Neighbours for birth", "诞生所需的邻居数"), most),
      line("survival", phrase("Neighbours for survival", "存活所需的邻居数"), most),
    ),
  );
  explanation.subscribe(tick);
  return boxes;
}

function ruleForm() {
  const text = input("rule", "", { placeholder: "B36/S23, W30, WireWorld" });
  const presets = select("preset", [["", phrase("Another rule", "别的规则")]]);
  // Keys change a closed list at every step, so with them a rule is only named until Enter.
  let browsing = false;
  set(presets, {
    onkeydown(/** @type {KeyboardEvent} */ event) {
      browsing = event.key.length === 1 || /^(Arrow|Page|Home|End)/.test(event.key);
      browsing &&= event.key !== " " && !event.altKey;
      if (event.key !== "Enter" || !presets.value || presets.value === reading.value.rule) return;
      event.preventDefault();
      chooseRule(presets.value).catch(complain);
    },
    onkeyup: () => (browsing = false),
    onchange() {
      if (!presets.value) return;
      text.value = presets.value;
      if (!browsing) chooseRule(presets.value).catch(complain);
    },
  });
  const display = () => {
    const { rule, model } = explanation.value;
    text.value = presets.value = model ? "" : rule;
    presets.value ||= "";
  };
  ask("rules.presets").then((known) => {
    presets.prepend(...known.map(([rule, name]) => el("option", { value: rule }, name)));
    presets.value = text.value; // What was typed meanwhile stays.
    presets.value ||= "";
  }, complain);
  explanation.subscribe(display);
  keepInForce(display);
  return form(
    ({ rule = "" }) => chooseRule(rule),
    field(phrase("Well-known rules", "著名规则"), presets),
    countBoxes(),
    row(field(phrase("Or type one", "或直接输入"), text), submit(phrase("Use rule", "使用规则"))),
  );
}

/** The button that unfolds the ways to another rule, and the place where they appear. */
export function foldedChooser() {
  const place = el("div", { class: "chooser", hidden: true });
  const unfold = (open = place.hidden === true) => {
    // An embed has no room for this button in its masthead.
    const models = embedded && button(MODELS, () => (openDrawer.value = GALLERY));
    if (open && !place.firstChild) show(place, models, ruleForm());
    place.hidden = !open;
    set(opener, { "aria-expanded": open });
  };
  const attributes = { class: "link", "aria-expanded": false };
  const opener = button(phrase("Other rules", "其他规则"), () => unfold(), attributes);
  return { opener, place, fold: () => unfold(false) };
}
