/** Spare Python workers for trials, so that the board's own stays free. */

import { memory } from "../runtime/device.js";
import { PythonError, permission } from "../runtime/python.js";
import { freshPython, fused } from "../session/fresh.js";

/** @import { Python } from "../runtime/python.js" */

const IDLE_MS = 20_000;

const spareCores = (navigator.hardwareConcurrency || 2) - 1;
export const MOST_WORKERS = Math.max(1, Math.min(spareCores, memory.trialWorkers));

/** @type {Map<Python, ReturnType<typeof setTimeout>>} Each with the timer that will end it. */
const idle = new Map();
/** @type {(() => void)[]} */
const waiting = [];
/** @type {WeakMap<Python, object>} Those that have run a user's code, and for which study. */
const bound = new WeakMap();
let hired = 0;

fused.subscribe(() => [...idle.keys()].forEach(retire));

/** @param {Python} python */
function retire(python) {
  clearTimeout(idle.get(python));
  idle.delete(python);
  python.terminate();
}

/**
 * Do something with a spare worker, once one is free. A worker that fails is not used again, and
 * one that has run a user's code only for the same study.
 * @param {object} study
 * @param {(python: Python) => Promise<void>} task Begun again if it has to wait for leave to run code.
 */
export async function withWorker(study, task) {
  while (hired >= MOST_WORKERS) await new Promise((wake) => waiting.push(() => wake(undefined)));
  hired++;
  for (const other of idle.keys()) if ((bound.get(other) ?? study) !== study) retire(other);
  let [python] = idle.keys();
  try {
    if (python) clearTimeout(idle.get(python));
    else python = await freshPython({ spare: true });
    idle.delete(python);
    try {
      await task(python);
    } catch (error) {
      if (!(error instanceof PythonError && error.code === "code_not_allowed")) throw error;
      await permission.ask(error.details.source);
      bound.set(python, study);
      await python.allow(error.details.source);
      await task(python);
    }
    idle.set(python, setTimeout(retire, IDLE_MS, python));
  } catch (error) {
    python?.terminate();
    throw error;
  } finally {
    hired--;
    waiting.shift()?.();
  }
}
