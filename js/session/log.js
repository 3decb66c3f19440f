/** Keeps the page's copy of the run fresh: soon after each change, and now and then in play. */

import { Signal } from "../page/signal.js";
import { reading } from "./readings.js";
import { ask, log, status } from "./session.js";

const AFTER_CHANGE_MS = 60;
const IN_PLAY_MS = 2000;
/** Saving in play may take one part in this many of the time. */
const THRIFT = 40;

/** @type {Signal<Record<string, any>>} What panels keep in the run file, each under its own key. */
export const settings = new Signal({});

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let due = Infinity;
let cost = 0;
let saving = Promise.resolve();

/**
 * The run as a run file, as it is now.
 * @param {{snapshot?: boolean}} [options]
 * @returns {Promise<string>}
 */
export function runFile({ snapshot = false } = {}) {
  return ask("runs.save", { settings: settings.value, snapshot });
}

/** Save within this time. */
function saveSoon(delay = AFTER_CHANGE_MS) {
  if (status.value !== "ready" || performance.now() + delay >= due) return;
  due = performance.now() + delay;
  clearTimeout(timer);
  timer = setTimeout(saveNow, delay);
}

/** Resolves when `log` holds the run as it is now. */
export function saveNow() {
  return (saving = saving.then(save));
}

async function save() {
  due = Infinity;
  const began = performance.now();
  // If the worker dies now, the last log stands and the death has its own message.
  log.value = await runFile({ snapshot: true }).catch(() => log.value);
  cost = performance.now() - began;
}

/** @param {Signal<boolean>} running */
export function keepLog(running) {
  status.watch(() => saveSoon(0));
  settings.watch(() => saveSoon());
  running.watch((now) => now || saveSoon());
  reading.part(({ revision }) => revision).watch(() => saveSoon());
  reading
    .part(({ generation }) => generation)
    .watch(() => saveSoon(running.value ? Math.max(IN_PLAY_MS, THRIFT * cost) : undefined));
}
