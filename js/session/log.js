/**
 * Keeps the page's copy of the run fresh: after each change, and now and then in play.
 *
 * A change of a small run is saved before the board shows it. For a large run that would make the
 * pencil lag, so it is saved a moment later. Leaving asks while any edit has yet to be saved.
 */

import { embedded } from "../page/address.js";
import { complain } from "../page/notices.js";
import { Signal, partOf } from "../page/signal.js";
import { reading } from "./readings.js";
import { ask, log, onChanged, onLeaving, status } from "./session.js";

const IN_PLAY_MS = 2000;
/** Saving may take one part in this many of the time. */
const THRIFT = { editing: 4, playing: 40 };
/** Within these a save takes under 0.1 s. Size decides and not time, which a busy device distorts. */
const SMALL = { characters: 100_000, population: 50_000 };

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
let editsWaiting = 0;
/** How far the run had come when it was opened or last saved. */
let safe = { revision: 0, settingsEdits };

/** @returns {Promise<string>} The run as a run file for use within the page, as it is now. */
export function runFile() {
  return ask("saves.save", { settings: settings.value, contents: false });
}

/** @param {{population: string}} now The last log stands in for the one that is to be made. */
const isSmall = ({ population }) =>
  log.value.length <= SMALL.characters && Number(population) <= SMALL.population;

/** @param {number} pause How long after the last save began the next may begin. */
function saveSoon(pause = isSmall(reading.value) ? 0 : THRIFT.editing * cost) {
  if (status.value !== "ready" || began + pause >= due) return;
  due = began + pause;
  clearTimeout(timer);
  timer = setTimeout(saveNow, due - performance.now());
}

/** Resolves when `log` holds the run as it is now. */
export function saveNow() {
  if (!waiting) saving = saving.then(save).catch(complain);
  waiting = true;
  return saving;
}

async function save() {
  clearTimeout(timer);
  [waiting, due, began] = [false, Infinity, performance.now()];
  const edits = settingsEdits;
  // If the worker dies now, the last log stands and the death has its own message.
  const kept = await ask("saves.keep", { settings: settings.value, alone: embedded }).catch(
    () => null,
  );
  cost = performance.now() - began;
  if (!kept) return;
  log.value = kept.current.text;
  logged.value = safe = { ...kept, settingsEdits: edits };
}

/**
 * A form shows its value while the edit still waits in the queue.
 * @template T
 * @param {Promise<T>} edit
 */
export function unsavedUntil(edit) {
  editsWaiting += 1;
  return edit.finally(() => (editsWaiting -= 1));
}

/** Whether the user has made an edit that the log does not have yet. */
const isBehind = () =>
  status.value === "ready" &&
  (editsWaiting > 0 ||
    safe.revision < reading.value.revision ||
    safe.settingsEdits < settingsEdits);

/** @param {Signal<boolean>} running */
export function keepLog(running) {
  status.subscribe(() => {
    safe = { revision: reading.value.revision, settingsEdits };
    saveSoon(0);
  });
  settings.subscribe(() => saveSoon());
  running.subscribe((now) => now || saveSoon());
  onChanged.add((now) => (status.value === "ready" && isSmall(now) ? saveNow() : saveSoon()));
  onLeaving.add(saveNow);
  // A phone asks nothing, and may end a hidden page before a timer has run.
  document.addEventListener("visibilitychange", () => document.hidden && isBehind() && saveNow());
  addEventListener("beforeunload", (leaving) => {
    if (embedded || !isBehind()) return;
    void saveNow();
    leaving.preventDefault();
    leaving.returnValue = true; // Chrome heeds the line above only from version 119.
  });
  partOf(reading, ({ outcome, twin }) => [outcome, twin?.sentence]).subscribe(() => saveSoon());
  reading.subscribe(({ revision, generation }) => {
    const entry = logged.value;
    if (revision !== entry?.revision) saveSoon();
    else if (generation === entry.current.summary.generation) return;
    else saveSoon(running.value ? Math.max(IN_PLAY_MS, THRIFT.playing * cost) : undefined);
  });
}
