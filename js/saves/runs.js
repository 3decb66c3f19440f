/**
 * Autosaves and named saves, in IndexedDB. A save is two records, so that listing reads no runs:
 * `label/ID` says what it is, and `run/ID` is its run file.
 */

import { FOLDER, keepRecords, prefer, preference, record, recordsUnder } from "../page/storage.js";

/** @import { Summary } from "../runtime/commands.js" */

/**
 * @typedef {object} Filing
 * @property {string} id
 * @property {"named" | "edited" | "played"} kind The last two are autosaves.
 * @property {string} [name]
 * @property {string} [address] The query and fragment at which an autosave was made.
 *
 * @typedef {Filing & Summary & {version: number, time: number}} Label
 */

export const VERSION = 1;
const PROGRESS = `${FOLDER} reached`;
/** Runs that were only played are counted apart, so that they never push out real work. */
const MOST_AUTOSAVES = { edited: 20, played: 5 };

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {(id: string, label?: object, text?: string) => Record<string, unknown>} */
const recordsOf = (id, label, text) => ({ [`label/${id}`]: label, [`run/${id}`]: text });

/**
 * @param {Filing & Summary} label
 * @param {string} text
 * @param {string} [superseded] The id of a save that this one takes the place of.
 * @returns {Promise<boolean>} Whether it was stored.
 */
export function storeSave(label, text, superseded) {
  const records = recordsOf(label.id, { ...label, version: VERSION, time: Date.now() }, text);
  return keepRecords("runs", { ...records, ...(superseded && recordsOf(superseded)) });
}

/** @param {Label[]} unwanted */
export function discard(unwanted) {
  return keepRecords("runs", Object.assign({}, ...unwanted.map(({ id }) => recordsOf(id))));
}

/**
 * Note how far an autosave has come. Unlike IndexedDB, this is quick enough for every frame, and
 * can be relied on as the page closes.
 * @param {{id: string, generation: string, population: string}} progress
 */
export function noteProgress(progress) {
  prefer(PROGRESS, JSON.stringify({ ...progress, time: Date.now() }));
}

/** @param {Label} label */
function withProgress(label) {
  const noted = JSON.parse(preference(PROGRESS) ?? "{}");
  return noted.id === label.id && noted.time > label.time ? { ...label, ...noted } : label;
}

/** @returns {Promise<Label[]>} The latest first. Those of another version are left alone. */
export async function labels() {
  const all = await recordsUnder("label/");
  const known = all.filter((label) => label?.version === VERSION);
  return known.map(withProgress).sort((a, b) => b.time - a.time);
}

/** @type {(id: string) => Promise<string | undefined>} */
export const textOf = (id) => record(`run/${id}`);

export async function discardOldAutosaves() {
  const all = await labels();
  const old = Object.entries(MOST_AUTOSAVES).flatMap(([kind, most]) =>
    all.filter((label) => label.kind === kind).slice(most),
  );
  if (old.length) await discard(old);
}
