/** Under the board: what is shown and what its colours mean, and what the pencil writes. */

import { light } from "../page/appearance.js";
import { button, input, select } from "../page/controls.js";
import { byId, el, set, show } from "../page/dom.js";
import { phrase, rounded } from "../page/language.js";
import { complain } from "../page/notices.js";
import { partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { latestOnly } from "../session/queue.js";
import { frame, reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { ask } from "../session/session.js";
import { plain } from "./camera.js";
import { colourTable, css } from "./palette.js";
import { pencilAmount, pencilState } from "./pencil.js";
import { askForScale } from "./scale.js";
import { camera, canvas, locate } from "./view.js";

/** @import { Phrase } from "../page/language.js" */
/** @import { ModelView } from "../runtime/commands.js" */
/** @typedef {{parts: HTMLElement[], update: () => void}} Part */

/** With more states than this there is a list to choose from. */
export const MOST_CHIPS = 10;

export const stateColours = () => colourTable("states", reading.value.colours).map(css);

/** The frame's colour scale, from its bottom to its top. */
export const scaleColours = () => colourTable("states", frame.value?.colours ?? []).map(css);

/** @param {string | undefined} background */
function swatch(background = "", shape = "") {
  const element = el("i", { class: `swatch ${shape}` });
  element.style.background = background;
  return element;
}

/** @param {number} [end] Of a scale. */
const brief = (end) => (end && Math.abs(end) >= 1e7 ? end.toExponential() : `${end ?? ""}`);

/** @param {string} measure Its count, and how much the event has added to it. */
function counted(measure) {
  const { measures, twin } = reading.value;
  const [count, spared] = [measures[measure], twin?.measures[measure]];
  if (count === undefined) return false;
  if (spared === undefined) return rounded(count);
  return `${rounded(count)} (${count < spared ? "−" : "+"}${rounded(Math.abs(count - spared))})`;
}

/** @type {(states: Phrase[], measures: string[]) => Part} */
function chips(states, measures) {
  const colours = stateColours();
  const counts = states.map(() => el("b", { class: "count" }));
  const buttons = states.map((name, state) =>
    button([swatch(colours[state]), name, counts[state]], () => (pencilState.value = state), {
      title: phrase(`Draw “${name.en}”`, `绘制“${name.zh}”`),
    }),
  );
  const update = () =>
    buttons.forEach((chip, state) => {
      set(chip, { "aria-pressed": state === pencilState.value });
      show(counts[state], counted(measures[state]));
    });
  return { parts: buttons, update };
}

/** @param {Phrase[]} states */
function list(states) {
  const choose = select(
    "pencil",
    states.map((name, state) => [`${state}`, name]),
    {
      "aria-label": phrase("The state that the pencil writes", "画笔写入的状态"),
      onchange: () => (pencilState.value = Number(choose.value)),
    },
  );
  const [sample, colours] = [swatch(), stateColours()];
  const update = () => {
    choose.value = `${pencilState.value}`;
    sample.style.background = colours[pencilState.value] ?? "";
  };
  return { parts: [sample, choose], update };
}

/** @type {(model: ModelView) => Part} */
function layerChoice({ layers, picture }) {
  /** @type {[string, Phrase][]} */
  const choices = [...layers];
  if (picture) choices.unshift(["", phrase("Picture", "图像")]);
  const choose = select("layer", choices, {
    "aria-label": phrase("The layer that is shown and drawn on", "显示和绘制的层"),
    onchange() {
      const layer = picture && !choose.selectedIndex ? null : choose.value;
      change("models.show", { layer }).catch(complain);
    },
  });
  const update = () => {
    const shown = reading.value.model?.layer ?? (picture ? null : explanation.value.model?.drawnOn);
    const index = layers.findIndex(([name]) => name === shown) + Number(picture);
    if (!choose.matches(":focus")) choose.selectedIndex = index;
  };
  return { parts: choices.length > 1 ? [choose] : [], update };
}

/** @returns {Part} */
function scale() {
  const ends = [el("b"), el("b")];
  const bar = swatch(`linear-gradient(to right, ${scaleColours().join()})`, "scale");
  const name = el("span", { class: "visually-hidden" }, phrase("Colour scale", "色标"));
  const opener = button([name, ends[0], bar, ends[1]], askForScale, {
    title: phrase("Fix the colour scale", "固定色标"),
  });
  const update = () => {
    frame.value?.scale?.forEach((end, index) => show(ends[index], brief(end)));
    opener.classList.toggle("fixed", reading.value.model?.fixed);
  };
  return { parts: [opener], update };
}

/** @returns {Part} Until a number is typed, the pencil writes the top of the scale. */
function amount() {
  const box = input("amount", "", {
    inputmode: "decimal",
    oninput: () => (pencilAmount.value = box.value),
  });
  partOf(explanation, ({ model }) => model?.drawnOn).subscribe(
    () => (pencilAmount.value = box.value = ""),
  );
  const update = () => (box.placeholder = brief(frame.value?.scale?.[1]));
  return { parts: [el("label", {}, phrase("Pencil", "画笔"), box)], update };
}

/** @returns {Part} */
function agents() {
  const kinds = reading.value.model?.kinds.slice(0, MOST_CHIPS) ?? [];
  const counts = kinds.map(() => el("b", { class: "count" }));
  const parts = kinds.map(({ title, colour }, index) =>
    el("span", { class: "kind" }, swatch(colour, "round"), title, counts[index]),
  );
  const update = () => kinds.forEach(({ measure }, at) => show(counts[at], counted(measure)));
  return { parts, update };
}

/** @param {HTMLElement} legend */
function pointedValue(legend) {
  const output = el("output", { name: "cell", "aria-live": "off" });
  /** @type {PointerEvent | null} */
  let pointer = null;
  const update = latestOnly(async () => {
    const point = pointer && !legend.hidden && locate(pointer);
    const told =
      point && (await ask("rules.value", { ...plain(camera.cellAt(point)), pane: point.pane }));
    show(output, pointer && told && told);
  });
  /** @param {PointerEvent} event A finger's last place stays. */
  const follow = (event) => {
    pointer = event.type === "pointerleave" && event.pointerType !== "touch" ? null : event;
    update();
  };
  set(canvas, { onpointermove: follow, onpointerdown: follow, onpointerleave: follow });
  reading.subscribe(() => pointer && update());
  return output;
}

export function installLegend() {
  const key = el("div");
  const legend = byId("stage").appendChild(el("div", { id: "legend", hidden: true }, key));
  legend.append(pointedValue(legend));
  const scaled = partOf(frame, (now) => Boolean(now?.scale));
  const typed = amount();
  partOf(explanation, (rule) => rule.pencilState).subscribe((state) => (pencilState.value = state));
  /** @type {Part[]} */
  let parts = [];
  const build = () => {
    const { states, model } = explanation.value;
    const focused = key.querySelector("select:focus")?.getAttribute("name");
    parts = [
      model && layerChoice(model),
      scaled.value && scale(),
      model?.numeric && typed,
      states.length > MOST_CHIPS ? list(states) : chips(states, model?.counts ?? []),
      agents(),
    ].filter((part) => !!part);
    if (pencilState.value >= states.length || !states.length) pencilState.value = 1;
    show(key, ...parts.flatMap((part) => part.parts));
    legend.hidden = !key.firstChild;
    update();
    /** @type {HTMLElement | null} */ (key.querySelector(`select[name=${focused}]`))?.focus();
  };
  const update = () => parts.forEach((part) => part.update());
  const kind = partOf(explanation, ({ states, model }) => [
    states,
    model && [model.layers, model.picture, model.numeric, model.counts],
  ]);
  const keyed = partOf(reading, ({ colours, model }) => [colours, model?.kinds]);
  for (const signal of [kind, light, keyed, scaled]) signal.subscribe(build);
  for (const signal of [frame, pencilState, explanation]) signal.subscribe(update);
}
