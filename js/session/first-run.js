/** Putting the first run on the board: the one that a feature offers, or else the address's. */

import { address } from "../page/address.js";
import { phrase } from "../page/language.js";
import { complain, isCancellation, notify, showProgress } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { PythonError } from "../runtime/errors.js";
import { goTo, openRun } from "./actions.js";
import { adoptSettings } from "./log.js";
import { play, speed } from "./player.js";
import { reading } from "./readings.js";
import { completePython, start } from "./session.js";

/** @import { Pythons } from "./pythons.js" */
/**
 * @typedef {object} Offer
 * @property {string} text A run file.
 * @property {string} [generation] Where in it to be.
 * @property {{text: string, generation: string}} [behind] The run that Undo is to bring back.
 */
/** @typedef {import("../runtime/commands.js").Opened} Opened */
/** @typedef {Opened & {offer?: Offer, behind?: number | void, unfinished?: boolean}} FirstRun */

/** A longer replay goes on once the page is ready, where it can be watched and cancelled. */
const REPLAY_WHILE_LOADING_MS = 3000;

/** @param {Record<string, unknown>} parameters */
export const describesRun = (parameters) =>
  ["size", "edges", "rule", "pattern", "rle", "soup", "model", "run"].some(
    (name) => name in parameters,
  );

/** Whether the address describes a run of its own. */
export const addressHasRun = describesRun(address) || "lesson" in address;
export const mayAutoplay = !matchMedia("(prefers-reduced-motion: reduce)").matches;
/** The first run as it was opened, before anything that the visitor did meanwhile. */
export const firstRun = new Signal(/** @type {FirstRun | null} */ (null));

/**
 * @param {Pythons} python
 * @param {Offer} offer
 */
async function openOffer(python, { text, generation, behind }) {
  const control = new AbortController();
  const { signal } = control;
  const bar = showProgress(phrase("Replaying…", "正在重放…"), () => control.abort());
  const options = { signal, onProgress: bar.update };
  try {
    // First, while the board and its history are still at home.
    const replaced = behind && { text: behind.text, generation: behind.generation };
    const number = replaced && (await python.call("saves.put_behind", replaced).catch(complain));
    /** @type {FirstRun} */
    const reply = await python.call(
      "saves.open_file",
      { text, generation, replay: false },
      options,
    );
    const late = setTimeout(() => control.abort("late"), REPLAY_WHILE_LOADING_MS);
    await python
      .call("board.go_to", { generation: reply.goal }, options)
      .catch((error) => isCancellation(error) || complain(error));
    clearTimeout(late);
    await python.call("board.catch_up");
    reply.behind = number;
    const unfinished = signal.reason === "late";
    return { ...reply, fit: await python.call("board.extent"), notices: [], unfinished };
  } finally {
    bar.close();
  }
}

/**
 * Start Python and open the first run.
 * @param {(python: Pythons) => Promise<Offer | null>} offered
 */
export async function openFirstRun(offered) {
  let tried = false;
  /** @type {Offer | null} One whose code has yet to be shown. */
  let waiting = null;
  const reply = await start(async (python) => {
    // A lesson needs the rest of Python, and its student should not meet another board meanwhile.
    if ("lesson" in address) await python.complete();
    /** @type {FirstRun} */
    let opened = await python.call("address.open_run", { settings: address });
    let offer = null;
    try {
      // An offer that killed the worker must not kill the next one too.
      offer = tried ? null : await offered(python);
      tried = true;
      if (offer) opened = { ...opened, ...(await openOffer(python, offer)), offer };
    } catch (error) {
      if (error instanceof PythonError && error.code === "code_not_allowed") waiting = offer;
      else complain(error);
      opened.autoplay = false;
    }
    adoptSettings(opened.settings);
    if (opened.speed) speed.value = opened.speed === "max" ? Infinity : opened.speed;
    firstRun.value = opened;
    return opened;
  });
  completePython();
  for (const problem of reply.problems ?? []) notify(problem, { error: true });
  const { text, generation } = /** @type {Partial<Offer>} */ (waiting ?? {});
  if (text) return openRun(text, generation).catch(complain);
  if (reply.unfinished) await goTo(reply.goal).catch(complain);
  const arrived = reading.value.generation === reply.goal;
  if (reply.autoplay && mayAutoplay && arrived && !reply.problems?.length) play();
}
