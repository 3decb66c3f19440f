/** The list of a run's events, under the form that adds and edits them. */

import { overlays, repaint } from "../board/view.js";
import { button, hint, iconButton, section } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { ICONS } from "../page/icons.js";
import { grouped, phrase } from "../page/language.js";
import { change } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { EventForm, paintTarget } from "./event-form.js";
import { EVENT_KINDS, events, followEvents } from "./run-data.js";

/** @import { Signal } from "../page/signal.js" */
/** @import { LabEvent } from "./run-data.js" */

/**
 * @param {LabEvent} event
 * @param {EventForm} editor
 */
function itemOf(event, editor) {
  const { kind, id, generation } = event;
  const [{ name, about: sudden }, when] = [EVENT_KINDS[kind], grouped(generation)];
  const chance = event.share ?? event.rate;
  const strength = chance === undefined ? "" : `${Number((100 * Number(chance)).toPrecision(6))}%`;
  const moved = event.parameter && `${event.parameter} = ${event.value}`;
  const setting = event.x ? `(${event.x}, ${event.y})` : (event.rule ?? moved ?? strength);
  const { states, model } = explanation.value;
  const ofShown = !event.layer || event.layer === model?.drawnOn;
  const written = event.amount ?? (ofShown && event.state ? states[Number(event.state)] : "");
  const detail = [setting, event.layer, written].flatMap((one) => (one ? [" · ", one] : []));
  const compared = reading.value.twin?.event === id;
  const compare = () => change("events.compare", { event: compared ? "0" : id });
  /** @type {(en: string, zh: string) => import("../page/language.js").Phrase} */
  const named = (en, zh) =>
    phrase(`${en}: ${name.en} at ${when}`, `${zh}：第 ${when} 代的${name.zh}`);
  return el(
    "li",
    {},
    el("div", {}, name, hint(phrase(`generation ${when}`, `第 ${when} 代`), ...detail)),
    (sudden || ["rule_choice", "parameter"].includes(kind)) &&
      button(phrase("What if?", "假如没有？"), compare, { "aria-pressed": compared }),
    sudden && iconButton(ICONS.pencil, named("Edit", "编辑"), () => editor.edit(event)),
    iconButton(ICONS.close, named("Remove", "删除"), () => change("events.remove", { event: id })),
  );
}

/** @param {Signal<boolean>} visible */
export function eventSections(visible) {
  const editor = new EventForm();
  const list = el("ul", { class: "events" });
  const listed = section(phrase("Events in this run", "本次运行中的事件"), list);
  followEvents(visible);
  events.subscribe((all) => {
    const focused = [...list.querySelectorAll("button")].findIndex((one) => one.matches(":focus"));
    show(list, ...all.map((event) => itemOf(event, editor)));
    list.querySelectorAll("button")[focused]?.focus();
    listed.hidden = !all.length;
    repaint();
  });
  // The mark stays with a twin, so that it is in any picture that is taken of them.
  const marked = () =>
    events.value.filter(({ id }) => visible.value || id === reading.value.twin?.event);
  visible.subscribe(repaint);
  overlays.add((context, camera, pane) => {
    for (const { x, y, radius, generation } of pane ? [] : marked()) {
      if (!x) continue;
      const down = reading.value.sheet
        ? BigInt(generation) - BigInt(reading.value.generation)
        : BigInt(y);
      paintTarget(context, camera, { x: BigInt(x), y: down }, Number(radius ?? 0));
    }
  });
  return [section(phrase("A sudden event", "突发事件"), editor.element), listed];
}
