/** The list of names that could finish the one being typed. */

import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { EditorView } from "@codemirror/view";

import { Meanings } from "./meaning.js";

/** @import { Entry } from "./meaning.js" */

const WORD = /[\p{L}\p{N}_]*$/u;
const FROM_IMPORT = /^\s*from\s+(\S+)\s+import[\s(](?:[^#]*,)?\s*$/;
/** A phone's keyboard composes every word, and has no list of its own for this one to cover. */
const byTouch = matchMedia("(pointer: coarse)");

/** @type {(label: string, entry?: Entry, boost?: number) => import("@codemirror/autocomplete").Completion} */
const option = (label, entry, boost = 0) => ({
  label,
  detail: entry?.parameters && `(${entry.parameters.join(", ")})`,
  boost: boost - Number(/^[A-Z]/.test(label)),
});

/** @type {import("@codemirror/autocomplete").CompletionSource} */
function source({ state, pos, explicit, view }) {
  const line = state.doc.lineAt(pos);
  const typed = WORD.exec(state.sliceDoc(line.from, pos))?.[0] ?? "";
  const from = pos - typed.length;
  const before = state.sliceDoc(line.from, from);
  const node = syntaxTree(state).resolveInner(pos, -1);
  if (/String|Comment|Number|Escape/.test(node.name) || /^\d/.test(typed)) return null;
  if (/\b(def|class|as|for)\s+$/.test(before) || (view?.composing && !byTouch.matches)) return null;

  const meanings = new Meanings(state);
  /** @param {string} scope */
  const members = (scope) => [...meanings.members(scope)].map((pair) => option(...pair));
  /** @param {import("@codemirror/autocomplete").Completion[]} all */
  const offer = (all) => {
    const once = new Map(all.map((one) => [one.label, one]));
    // A name that is whole needs no list, which would take the arrow keys.
    return once.has(typed) && !explicit ? null : { from, options: [...once.values()] };
  };

  const imported = FROM_IMPORT.exec(before);
  if (imported) return offer(members(imported[1]));
  if (/^\s*(from|import)\b/.test(before)) return null;
  if (before.endsWith(".")) {
    const member = syntaxTree(state).resolveInner(from, -1).parent;
    if (member?.name !== "MemberExpression") return null;
    const scope = meanings.of(member.firstChild)?.gives;
    const own = [...meanings.attributes].map((name) => option(name));
    return offer(scope ? members(scope) : [...own, ...members("ndarray")]);
  }
  if (!typed && !explicit) return null;
  const call = /[(,]\s*$|^\s*$/.test(before) && node.parent?.name === "ArgList" && node.parent;
  const parameters = (call && meanings.of(call.prevSibling)?.parameters) || [];
  return offer([
    ...members("builtins"),
    ...parameters.flatMap((one) => /^\w+=/.exec(one) ?? []).map((one) => option(one, {}, 2)),
    ...[...meanings.variables].map((name) => option(name, meanings.named(name), 3)),
  ]);
}

/** Nothing is chosen until an arrow key chooses it, so Enter makes a new line. */
export const completion = [
  autocompletion({ override: [source], selectOnOpen: false, icons: false }),
  // The list scrolls, so it has to be able to take the focus.
  EditorView.updateListener.of(({ view }) =>
    view.dom.querySelector("[role=listbox]")?.setAttribute("tabindex", "0"),
  ),
];

/** @type {import("@codemirror/view").Command} Take the chosen name, or else the first. */
export const complete = (view) =>
  Boolean(selectedCompletion(view.state) || moveCompletionSelection(true)(view)) &&
  acceptCompletion(view);
