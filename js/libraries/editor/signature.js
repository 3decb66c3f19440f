/** The signature of the call whose arguments are being typed, with the present one in bold. */

import { syntaxTree } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { EditorView, showTooltip } from "@codemirror/view";

import { Meanings, commasIn } from "./meaning.js";

/** @import { EditorState } from "@codemirror/state" */
/** @import { Tooltip } from "@codemirror/view" */
/** @import { Node } from "./meaning.js" */

export const hideSignature = StateEffect.define();

/** @type {(parameters: string[], place: number, typed: string) => number} */
function present(parameters, place, typed) {
  const keyword = /^\s*(\w+)\s*=(?!=)/.exec(typed)?.[1];
  if (keyword) return parameters.findIndex((one) => /^\w+/.exec(one)?.[0] === keyword);
  const star = parameters.findIndex((one) => one.startsWith("*"));
  if (star < 0 || place < star) return place;
  return /^\*\w/.test(parameters[star]) ? star : -1;
}

/** @type {(state: EditorState) => Tooltip | null} */
function signatureAt(state) {
  const { head } = state.selection.main;
  // The parser ends a call that has no ")" yet before the spaces after it.
  const end =
    state.doc.lineAt(head).from +
    state.sliceDoc(state.doc.lineAt(head).from, head).trimEnd().length;
  /** @type {Node | null} */
  let list = syntaxTree(state).resolveInner(end, -1);
  while (list && (list.name !== "ArgList" || (list.lastChild?.name === ")" && list.to <= head)))
    list = list.parent;
  if (!list) return null;
  const meanings = new Meanings(state);
  const callee = list.prevSibling;
  const parameters = meanings.of(callee)?.parameters;
  if (!parameters) return null;
  const commas = commasIn(list).filter(({ to }) => to <= head);
  const typed = state.sliceDoc(commas.at(-1)?.to ?? list.from + 1, head);
  const bold = present(parameters, commas.length, typed);
  const dom = Object.assign(document.createElement("div"), { className: "cm-signature" });
  dom.append(`${meanings.text(callee?.getChild("PropertyName") ?? callee)}(`);
  parameters.forEach((text, place) => {
    const tag = place === bold ? "b" : "span";
    dom.append(
      place ? ", " : "",
      Object.assign(document.createElement(tag), { textContent: text }),
    );
  });
  dom.append(")");
  const pos = Math.max(list.from, state.doc.lineAt(head).from);
  return { pos, above: true, create: () => ({ dom }) };
}

/** It comes with typing, and not with a cursor that only passes through. */
const shown = StateField.define({
  create: () => /** @type {Tooltip | null} */ (null),
  update(tooltip, change) {
    if (change.effects.some((one) => one.is(hideSignature))) return null;
    if (change.isUserEvent("input") || change.isUserEvent("delete"))
      return signatureAt(change.state);
    if (change.docChanged) return null;
    if (!tooltip || !change.selection) return tooltip;
    const moved = signatureAt(change.state);
    return moved?.pos === tooltip.pos ? moved : null;
  },
  provide: (field) => showTooltip.from(field),
});

export const signatures = [
  shown,
  EditorView.focusChangeEffect.of((_, focused) => (focused ? null : hideSignature.of(null))),
];
