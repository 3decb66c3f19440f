/** Buttons, fields and forms. A form shows Python's complaint at the field that it names. */

import { el, set, show } from "./dom.js";
import { helpFor } from "./help.js";
import { icon } from "./icons.js";
import { complain, explain, isCancellation } from "./notices.js";
import { waitFor } from "./presses.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Words } from "./language.js" */

let lastId = 0;
export const uniqueId = () => `id-${++lastId}`;

/**
 * A button. If its action fails, the user is told why. It acts once for a double click, unless it
 * or its group has `REPEATS`.
 * @param {Child | Child[]} label
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function button(label, act, attributes = {}) {
  const onclick = () => waitFor((async () => act())()).catch(complain);
  return el("button", { type: "button", onclick, ...attributes }, ...[label].flat());
}

/**
 * @param {string} outline The icon's SVG path data.
 * @param {Words} label
 * @param {() => unknown} act
 */
export function iconButton(outline, label, act) {
  return button(icon(outline), act, { class: "icon-button", "aria-label": label, title: label });
}

/**
 * A labelled control, with room for a complaint under it.
 * @param {Words} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  const [id, problem] = [uniqueId(), uniqueId()];
  set(control, { id, "aria-describedby": problem });
  const complaint = el("p", { id: problem, class: "problem", role: "alert" });
  return el("div", { class: "field" }, el("label", { for: id }, label), control, complaint);
}

/**
 * A text box. Numbers are typed as text too, so that Python can judge and name them.
 * @param {string} name
 * @param {string | number} [value]
 * @param {Attributes} [attributes]
 */
export function input(name, value = "", attributes = {}) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return el("input", { type: "text", name, value, ...plain, ...attributes });
}

/**
 * @param {string} name
 * @param {[value: string, label: Words][]} choices
 * @param {Attributes} [attributes]
 */
export function select(name, choices, attributes = {}) {
  const options = choices.map(([value, label]) => el("option", { value }, label));
  return el("select", { name, ...attributes }, ...options);
}

/**
 * A tick box that shows and sets a signal.
 * @param {Words} label
 * @param {import("./signal.js").Signal<boolean>} signal
 */
export function tickBox(label, signal) {
  const box = el("input", { type: "checkbox" });
  box.addEventListener("change", () => (signal.value = box.checked));
  signal.subscribe((ticked) => (box.checked = ticked));
  return el("label", { class: "tick" }, box, label);
}

/**
 * @param {Words} label
 * @param {Attributes} [attributes]
 */
export function submit(label, attributes = {}) {
  return el("button", { type: "submit", ...attributes }, label);
}

/**
 * @param {(values: Record<string, string>) => unknown} act Gets the named controls' values.
 * @param {...Child} children
 */
export function form(act, ...children) {
  const general = el("p", { class: "problem", role: "alert" });
  const element = el("form", { novalidate: true }, ...children, general);
  const forgive = () => {
    for (const problem of element.querySelectorAll(".problem")) show(problem);
    for (const control of element.elements) control.removeAttribute("aria-invalid");
  };
  element.addEventListener("input", forgive);
  const send = async () => {
    forgive();
    try {
      await act(valuesOf(element));
    } catch (error) {
      if (!isCancellation(error)) blame(element, error, general);
    }
  };
  // A sandboxed iframe forbids submitting, so the form acts on the click (which Enter also makes).
  element.addEventListener("click", (event) => {
    if (!(event.target instanceof Element && event.target.closest("[type=submit]"))) return;
    event.preventDefault();
    waitFor(send());
  });
  element.addEventListener("submit", (event) => (event.preventDefault(), send()));
  return element;
}

/** @param {HTMLFormElement} element */
function valuesOf(element) {
  return Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, `${value}`]));
}

/**
 * @param {HTMLFormElement} element
 * @param {any} error
 * @param {HTMLElement} general Where a complaint goes that names none of the form's fields.
 */
function blame(element, error, general) {
  const control = element.elements.namedItem(error?.field ?? "");
  const known = control instanceof HTMLElement;
  const place = known && control.closest(".field")?.querySelector(".problem");
  show(place || general, (place && error.brief) || explain(error), helpFor(error));
  if (!known) return;
  control.setAttribute("aria-invalid", "true");
  control.closest("details")?.toggleAttribute("open", true);
  control.focus();
}

/**
 * A titled part of a panel.
 * @param {Words} title
 * @param {...Child} children
 */
export function section(title, ...children) {
  return el("section", { class: "section" }, el("h2", {}, title), ...children);
}

/** @param {...Child} children Laid side by side, wrapping when there is no room. */
export function row(...children) {
  return el("div", { class: "row" }, ...children);
}

/** @param {...Child} children Quiet explanatory text. */
export function hint(...children) {
  return el("p", { class: "hint" }, ...children);
}

/**
 * A part that opens under its title.
 * @param {Words} title
 * @param {...Child} children
 */
export function folded(title, ...children) {
  return el("details", {}, el("summary", {}, title), el("div", { class: "section" }, ...children));
}

/**
 * A row of buttons of which one is pressed.
 * @template T
 * @param {import("./signal.js").Signal<T>} signal
 * @param {[value: NoInfer<T>, label: Words][]} choices
 */
export function switches(signal, choices) {
  const buttons = choices.map(([value, label]) => {
    const choose = button(label, () => (signal.value = value), { name: `${value}` });
    signal.subscribe((now) => set(choose, { "aria-pressed": now === value }));
    return choose;
  });
  return el("div", { class: "switches" }, ...buttons);
}
