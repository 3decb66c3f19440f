/** The form for one sudden event, and the tool that fills in its place by pointing. */

import { inks } from "../board/palette.js";
import { putToolDown, tool } from "../board/tools.js";
import { canvas, overlays, repaint } from "../board/view.js";
import {
  button,
  field,
  form,
  hint,
  input,
  row,
  select,
  submit,
  tickBox,
} from "../page/controls.js";
import { byId, el, set, show } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { announce, complain } from "../page/notices.js";
import { Signal, partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { ask } from "../session/session.js";
import { EVENT_KINDS, SUDDEN, events } from "./run-data.js";

/** @import { Camera, Cell } from "../board/camera.js" */
/** @import { Words } from "../page/language.js" */
/** @import { LabEvent } from "./run-data.js" */

/** @type {[string, Words][]} */
const DIRECTIONS = [
  ["se", "↘", "→"],
  ["sw", "↙", "↓"],
  ["nw", "↖", "←"],
  ["ne", "↗", "↑"],
].map(([name, diagonal, straight]) => [
  `${name}`,
  phrase(`${diagonal} (straight ships ${straight})`, `${diagonal}（直行的飞船 ${straight}）`),
]);
const HOW_TO_PLACE = phrase("Click or tap where it strikes.", "请点击事件发生的位置。");
const HOW_TO_AIM = phrase("Press where it starts, and drag to aim.", "按住起点，拖动以瞄准。");

/**
 * A dashed ring where an event strikes.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Cell} cell
 * @param {number} radius In cells.
 */
export function paintTarget(context, camera, cell, radius) {
  const { x, y } = camera.pointOf(cell, 0.5, 0.5);
  Object.assign(context, { strokeStyle: inks().mark, lineWidth: 2 });
  context.setLineDash([5, 4]);
  context.beginPath();
  context.arc(x, y, Math.max((Math.abs(radius) + 0.7) * camera.scale, 7), 0, 2 * Math.PI);
  context.stroke();
}

/**
 * The state that an event writes. Where there is only life and death, there is nothing to choose.
 * @param {Words} label
 * @param {string} value
 */
function stateField(label, value, amount = value) {
  const { states, model } = explanation.value;
  if (model?.numeric) return field(label, input("amount", amount, { inputmode: "decimal" }));
  const control = select(
    "state",
    states.map((name, state) => [`${state}`, name]),
  );
  control.value = value;
  return states.length > 0 && field(label, control);
}

export class EventForm {
  /** @type {{id: string, run: number} | undefined} The event being edited, and its run's number. */
  #editing;
  #twin = new Signal(true);
  #kind = select("kind", SUDDEN);
  #when = input("generation", "", { inputmode: "numeric", placeholder: phrase("now", "现在") });
  #about = hint();
  #fields = row();
  #send = submit("");
  #aim = button(phrase("Place on the board", "在棋盘上放置"), () => this.#takeAim(), {
    class: "primary",
  });
  #cancel = button(phrase("Cancel", "取消"), () => this.fill());
  #invaders = el("datalist", { id: "invaders" });
  #tool = this.#aimingTool();

  constructor() {
    this.element = form(
      (values) => this.#put(values),
      row(
        field(phrase("Event", "事件"), this.#kind),
        field(phrase("At generation", "发生在第几代"), this.#when),
      ),
      this.#about,
      this.#fields,
      row(this.#aim, this.#send, this.#cancel),
      tickBox(
        phrase("Compare with a twin that is spared", "与没有这一事件的孪生世界对比"),
        this.#twin,
      ),
      this.#invaders,
    );
    this.#kind.addEventListener("change", () => this.#showFields({}));
    const prompt = byId("stage").appendChild(el("p", { class: "caption" }));
    tool.subscribe((now) => {
      set(this.#aim, { "aria-pressed": now === this.#tool });
      show(prompt, now === this.#tool && (this.#control("direction") ? HOW_TO_AIM : HOW_TO_PLACE));
    });
    ask("events.invaders").then((ships) => {
      show(
        this.#invaders,
        ...Object.entries(ships).map(([id, name]) => el("option", { value: id }, name)),
      );
    }, complain);
    partOf(explanation, ({ states, model }) => [states, model?.drawnOn, model?.numeric]).subscribe(
      () => this.fill(),
    );
    for (const signal of [events, partOf(reading, ({ number }) => number)]) {
      signal.subscribe(() => this.#editing && !this.#stillThere(this.#editing) && this.fill());
    }
  }

  /** @param {{id: string, run: number}} event */
  #stillThere({ id, run }) {
    return run === reading.value.number && events.value.some((event) => event.id === id);
  }

  /** @param {LabEvent} event The form writes the layer that is shown, so that becomes the event's. */
  async edit(event) {
    if (event.layer && event.layer !== explanation.value.model?.drawnOn) {
      await change("models.show", { layer: event.layer });
      explanation.value = await ask("rules.explain");
    }
    this.fill(event);
  }

  /** @param {LabEvent} [event] One to edit; without it the form is for a new event. */
  fill(event) {
    this.#editing = event && { id: event.id, run: reading.value.number };
    this.#kind.value = event?.kind ?? this.#kind.value;
    this.#when.value = event?.generation ?? "";
    this.#cancel.hidden = !event;
    show(this.#send, event ? phrase("Save", "保存") : phrase("Add", "添加"));
    this.#showFields(event ?? {});
    if (event) this.#when.focus();
  }

  /** @param {Record<string, string>} values */
  #showFields(values) {
    const { about, fields: declared } = EVENT_KINDS[this.#kind.value];
    const fields = declared.map(({ name, label, value }) => {
      if (name === "state") return stateField(label, values[name] ?? value, values.amount);
      const list = name === "invader" && this.#invaders.id;
      const control = name === "direction" ? select(name, DIRECTIONS) : input(name, "", { list });
      control.value = values[name] ?? value;
      return field(label, control);
    });
    show(this.#about, about);
    show(this.#fields, ...fields);
    this.#aim.hidden = !this.#control("x");
    this.#send.classList.toggle("primary", this.#aim.hidden);
    if (tool.value === this.#tool) putToolDown();
  }

  /** @param {Record<string, string>} values */
  async #put(values) {
    const { id, run } = this.#editing ?? {};
    await change("events.put", {
      event: { ...values, ...(id && { id }) },
      run,
      twin: this.#twin.value,
    });
    announce(phrase("The event is in the list.", "事件已加入列表。"));
    if (this.#editing) this.fill();
  }

  /** @param {string} name */
  #control(name) {
    return /** @type {HTMLInputElement | null} */ (this.#fields.querySelector(`[name=${name}]`));
  }

  #takeAim() {
    if (tool.value === this.#tool) return putToolDown();
    tool.value = this.#tool;
    canvas.focus({ preventScroll: true });
  }

  /** @returns {import("../board/tools.js").Tool} */
  #aimingTool() {
    /** @type {Cell | null} */
    let target = null;
    let pressed = false;
    /** @type {(name: string, value: unknown) => void} */
    const enter = (name, value) => {
      const control = this.#control(name);
      if (control) control.value = `${value}`;
    };
    overlays.add((context, camera) => {
      if (target) paintTarget(context, camera, target, Number(this.#control("radius")?.value) || 0);
    });
    return {
      cursor: "crosshair",
      hover: (cell) => pressed || ((target = cell), repaint()),
      down: (cell) => (([target, pressed] = [cell, true]), repaint()),
      up: (cell) => {
        const { x, y } = target ?? cell;
        const turn = Math.atan2(Number(cell.y - y), Number(cell.x - x)) / (Math.PI / 2);
        if (cell.x !== x || cell.y !== y)
          enter("direction", DIRECTIONS.at(Math.floor(turn + 0.25))?.[0]);
        enter("x", x);
        enter("y", y);
        putToolDown();
        this.#send.click();
      },
      leave: () => (([target, pressed] = [null, false]), repaint()),
    };
  }
}
