/** Pythons for questions that need a model which is not on the board, one for each source. */

import { permission } from "../runtime/python.js";
import { freshPython } from "./fresh.js";
import { ignore } from "./queue.js";

/** @import { Python } from "../runtime/python.js" */

const IDLE_MS = 20_000;

/** @type {Map<string, {python: Promise<Python>, users: number, timer?: number}>} By source. */
const asides = new Map();

/** @param {string} source */
async function start(source) {
  await permission.ask(source);
  const python = await freshPython({ spare: true });
  python.onDeath = () => retire(source);
  await python.allow(source).catch((error) => (python.terminate(), Promise.reject(error)));
  return python;
}

/** @param {string} source */
function retire(source) {
  const aside = asides.get(source);
  asides.delete(source);
  clearTimeout(aside?.timer);
  aside?.python.then((python) => python.terminate(), ignore);
}

/**
 * @template T
 * @param {string} source
 * @param {(python: Python) => Promise<T>} task
 */
export async function withAside(source, task) {
  for (const [other, { users }] of asides) if (other !== source && !users) retire(other);
  const aside = asides.get(source) ?? { python: start(source), users: 0 };
  asides.set(source, aside);
  clearTimeout(aside.timer);
  aside.users++;
  try {
    return await task(await aside.python.catch((error) => (retire(source), Promise.reject(error))));
  } finally {
    if (!--aside.users && asides.get(source) === aside)
      aside.timer = window.setTimeout(retire, IDLE_MS, source);
  }
}
