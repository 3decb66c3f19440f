/** What the main buttons do, for keys, panels and host pages to call too. */

import { phrase } from "../page/language.js";
import { dismissOld } from "../page/notices.js";
import { adoptSettings, unsavedUntil } from "./log.js";
import { placeOf } from "./places.js";
import { pause } from "./player.js";
import { inTurn } from "./session.js";

/** @import { Args, Caller } from "../runtime/calls.js" */
/** @typedef {"board.step" | "board.go_to" | "board.back_to_start" | "board.restore" | "timeline.run_to_the_end"} Move */
/**
 * @typedef {object} ChangeOptions
 * @property {import("../page/language.js").Words} [title] For the progress bar.
 * @property {boolean} [stop] Whether to stop the board first, as whatever replaces the run does.
 */

/** @type {AbortController | undefined} */
let moving;

/**
 * Pause, and queue an action for when the board has stopped.
 * @type {typeof inTurn}
 */
function afterPause(action) {
  const stopped = pause();
  return inTurn((perform) => stopped.then(() => action(perform)));
}

/**
 * Pause, then move along the run. A newer move, or Pause, cancels this one.
 * @param {Move} command
 * @param {Args<Move>} [args]
 */
function travel(command, args = {}, title = phrase("Computing generations…", "正在演算…")) {
  moving?.abort();
  const { signal } = (moving = new AbortController());
  return afterPause((perform) => perform(command, args, { signal, title }));
}

/** Stop everything that moves the board. */
export function halt() {
  moving?.abort();
  return pause();
}

/**
 * Queue a change of the run, and show the result.
 * @type {Caller<ChangeOptions>}
 */
export const change = changeUnchecked;

/** @type {(command: any, args?: any, options?: ChangeOptions) => Promise<any>} */
function changeUnchecked(command, args = {}, { title, stop = false } = {}) {
  if (stop) moving?.abort();
  const done = (stop ? afterPause : inTurn)((perform) => perform(command, args, { title }));
  return placeOf(command, args) === "board" ? unsavedUntil(done) : done;
}

/**
 * Open a run file, with the settings that it holds.
 * @param {string} text
 * @param {string} [generation] Where to be, if not where the file had come to.
 */
export async function openRun(text, generation) {
  const reply = await change(
    "saves.open_file",
    { text, generation },
    { stop: true, title: phrase("Replaying…", "正在重放…") },
  );
  adoptSettings(reply.settings);
}

/** @param {number} generations Negative to go back. */
export function step(generations = 1) {
  return afterPause((perform) => perform("board.step", { generations }));
}

/** @param {string} generation */
export const goTo = (generation) => travel("board.go_to", { generation });
/** @param {string} generations Unlike `step`, it takes the place of a move under way. */
export const jump = (generations) => travel("board.step", { generations });
/** @param {string} limit */
export const findEnd = (limit) => travel("timeline.run_to_the_end", { limit });
export const restore = () => travel("board.restore", {}, phrase("Replaying…", "正在重放…"));
export const reset = () => change("board.reset", {}, { stop: true });
export const redo = () => change("board.redo", {}, { stop: true });

export function backToStart() {
  dismissOld(); // They were about a later generation.
  return travel("board.back_to_start");
}

export function undo() {
  dismissOld(); // They were about what is now taken back.
  return change("board.undo", {}, { stop: true });
}
