/** Keeps the page's copy of the run fresh: at once after a change, and now and then in play. */

import { Signal, partOf } from "../page/signal.js";
import { enqueue } from "./queue.js";
import { reading } from "./readings.js";
import { ask, log, onChangeWaiting, onLeaving, status } from "./session.js";

const IN_PLAY_MS = 2000;
/** Saving may take one part in this many of the time. */
const THRIFT = { editing: 4, playing: 40 };
/** A save that is this quick is never put off after an edit. */
const CHEAP_MS = 100;

/** @typedef {import("../runtime/commands.js").Log & {settingsEdits: number}} Logged */

/** @type {Signal<Record<string, any>>} What panels keep in the run file, each under its own key. */
export const settings = new Signal({});

/** The latest `log`, with what it was made from. */
export const logged = new Signal(/** @type {Logged | null} */ (null));

/** How often the user has changed the settings. */
let settingsEdits = 0;
let adopted = settings.value;
settings.subscribe((now) => now === adopted || settingsEdits++);

/** @param {object} [carried] The settings of a run that was opened, which are not the user's work. */
export function adoptSettings(carried) {
  settings.value = adopted = { ...settings.value, ...carried };
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let [due, began, cost] = [Infinity, 0, 0];
let saving = Promise.resolve();
let waiting = false;

/** @returns {Promise<string>} The run as a run file, as it is now. */
export function runFile() {
  return ask("saves.save", { settings: settings.value });
}

/** @param {number} pause How long after the last save began the next may begin. */
function saveSoon(pause = cost < CHEAP_MS ? 0 : THRIFT.editing * cost) {
  if (status.value !== "ready" || began + pause >= due) return;
  due = began + pause;
  clearTimeout(timer);
  timer = setTimeout(saveNow, due - performance.now());
}

/** Resolves when `log` holds the run as it is now. */
export function saveNow() {
  if (!waiting) saving = saving.then(save);
  waiting = true;
  return saving;
}

async function save() {
  [waiting, due, began] = [false, Infinity, performance.now()];
  const edits = settingsEdits;
  // If the worker dies now, the last log stands and the death has its own message.
  const kept = await ask("saves.keep", { settings: settings.value }).catch(() => null);
  cost = performance.now() - began;
  if (!kept) return;
  log.value = kept.current.text;
  logged.value = { ...kept, settingsEdits: edits };
}

/** @param {Signal<boolean>} running */
export function keepLog(running) {
  status.subscribe(() => saveSoon(0));
  settings.subscribe(() => saveSoon());
  running.subscribe((now) => now || saveSoon());
  // Asked for on the heels of the change, the log is here before the edit is seen. Even an instant
  // reload then loses nothing.
  onChangeWaiting.add(() => enqueue(async () => saveSoon()));
  onLeaving.add(saveNow);
  partOf(reading, ({ outcome, twin }) => [outcome, twin?.sentence]).subscribe(() => saveSoon());
  reading.subscribe(({ revision, generation }) => {
    const entry = logged.value;
    if (revision !== entry?.revision) saveSoon();
    else if (generation === entry.current.summary.generation) return;
    else saveSoon(running.value ? Math.max(IN_PLAY_MS, THRIFT.playing * cost) : undefined);
  });
}
