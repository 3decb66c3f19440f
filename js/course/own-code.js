/**
 * The code in the Python tab. It travels in the run's settings, so opening a run may bring other
 * code. What the visitor typed is therefore kept apart too, and set aside, never overwritten.
 */

import { Signal, partOf } from "../page/signal.js";
import { settings } from "../session/log.js";
import formula from "./formula.py";
import { recall, store } from "./stored.js";

const MOST_SET_ASIDE = 10;

const kept = () => recall("code", { typed: "", earlier: /** @type {string[]} */ ([]) });

export const code = new Signal(kept().typed || formula);
/** Whether the code came with a run, and has not been edited here. */
export const foreign = new Signal(false);
/** The visitor's own code that is not in the editor, the latest first. */
export const earlier = new Signal(kept().earlier);

/** @param {string} text The code that takes its place. */
function setAside(text) {
  const { typed, earlier: before } = kept();
  const others = [...new Set([typed, ...before])].filter(
    (one) => one && one !== formula && one !== text,
  );
  earlier.value = others.slice(0, MOST_SET_ASIDE);
  store("code", { typed, earlier: earlier.value });
}

/** @param {string} text */
export function edit(text) {
  if (kept().typed !== code.value) setAside(text); // another tab's, or from before a run was opened
  store("code", { ...kept(), typed: text });
  [code.value, foreign.value] = [text, false];
  settings.value = { ...settings.value, code: text };
}

/** @param {string} text */
export function replaceWith(text) {
  setAside(text);
  edit(text);
}

/** @param {string} text Somebody else's code, or a file's. */
export function receive(text) {
  setAside(text);
  code.value = text;
  foreign.value = text !== kept().typed && text !== formula;
}

export const startAgain = () => replaceWith(formula);

/** Have the run carry the code as it stands, typed or not. */
export function attachCode() {
  if (settings.value.code !== code.value) settings.value = { ...settings.value, code: code.value };
}

export function followSettings() {
  partOf(settings, (now) => now.code).subscribe((text) => {
    if (typeof text === "string" && text !== code.value) receive(text);
  });
}
