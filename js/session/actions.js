/** What the main buttons do, for keys, panels and host pages to call too. */

import { phrase } from "../page/language.js";
import { settings } from "./log.js";
import { pause, stepper } from "./player.js";
import { change } from "./session.js";

/** @type {AbortController | undefined} */
let journey;

/**
 * Pause, then move along the run. A newer journey, or Pause, cancels this one.
 * @param {string} command
 * @param {object} [args]
 */
export async function travel(command, args = {}) {
  journey?.abort();
  const { signal } = (journey = new AbortController());
  await pause();
  if (stepper.value) return stepper.value.travel(command, args, signal);
  return change(command, args, { signal, title: phrase("Computing generations…", "正在演算…") });
}

/** Stop everything that moves the board. */
export function halt() {
  journey?.abort();
  return pause();
}

/**
 * Stop, then replace the run. Undo brings the old one back.
 * @param {string} command
 * @param {object} [args]
 * @param {import("../page/language.js").Words} [title]
 */
export async function begin(command, args = {}, title = undefined) {
  await halt();
  return change(command, args, { title });
}

/**
 * Open a run file, with the settings that it holds.
 * @param {string} text
 * @param {string} [generation] Where to be, if not where the file had come to.
 */
export async function openRun(text, generation) {
  const reply = await begin(
    "runs.open_file",
    { text, generation },
    phrase("Replaying…", "正在重放…"),
  );
  settings.value = { ...settings.value, ...reply.settings };
}

/** @param {number} generations Negative to go back. */
export async function step(generations = 1) {
  await pause();
  if (!stepper.value) return change("board.step", { generations });
  // Quick steps all count, so this joins a journey instead of cancelling it.
  if (!journey || journey.signal.aborted) journey = new AbortController();
  return stepper.value.travel("board.step", { generations }, journey.signal);
}

/** @param {string} generation */
export const goTo = (generation) => travel("board.go_to", { generation });
export const backToStart = () => travel("board.back_to_start");
export const reset = () => begin("board.reset");
export const undo = () => begin("board.undo");
export const redo = () => begin("board.redo");
