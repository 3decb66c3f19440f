/**
 * Moving in what version 1 kept in localStorage and in its own database. An old record is let go
 * only when its documents are stored, and those are never added twice. So a migration
 * that is cut short is simply run again, at the next visit.
 */

import { createStore, delMany, promisifyRequest } from "idb-keyval";

import { SCOPE, preference, preferencesUnder } from "../page/storage.js";
import { store } from "./index.js";
import { patiently } from "./records.js";
import { digestOf, labelOf } from "./store.js";

/** @import { About, Parts } from "./store.js" */
/** @typedef {{kind: string, id: string, about: About, parts: Parts}} Moved Its id is made from the old record. */

const oldDatabase = createStore(SCOPE, "saves");

/**
 * Begin a migration. Lists of these kinds wait for it, so it may not list them.
 * @param {string[]} kinds
 * @param {() => Promise<unknown>} move
 */
export function migrate(kinds, move) {
  const moved = move().catch((error) => console.error(error)); // What it missed stays where it is.
  for (const kind of kinds)
    store.arriving.set(kind, Promise.all([store.arriving.get(kind), moved]));
}

/** @type {(prefix: string) => Promise<Map<string, any>>} In the order of their keys. */
export async function oldRecords(prefix) {
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  /** @param {IDBObjectStore} old */
  const read = (old) =>
    Promise.all([promisifyRequest(old.getAllKeys(range)), promisifyRequest(old.getAll(range))]);
  const [keys, records] = await patiently(async () => oldDatabase("readonly", read));
  return new Map(keys.map((key, index) => [`${key}`, records[index]]));
}

/** @type {(keys: string[], documents: Moved[]) => Promise<void>} */
export async function moveRecords(keys, documents) {
  if (!keys.length) return;
  // A tab of version 1 that is still open may have changed what was moved before.
  for (const one of documents) await store.merge(storedForm(one));
  if (store.saving.value) await delMany(keys, oldDatabase);
}

/**
 * Copy texts out of localStorage. They stay there, since every copy of Life Lab on a host shares it.
 * @param {string} prefix Of their names.
 * @param {(value: any, name: string) => Omit<Moved, "id">[] | Promise<Omit<Moved, "id">[]>} convert
 */
export async function copyTexts(prefix, convert) {
  for (const name of preferencesUnder(prefix)) {
    const text = preference(name) ?? "";
    const mark = `copied/${name}-${digestOf(text)}`;
    if (await store.records.get(mark)) continue;
    const value = await (async () => JSON.parse(text))().catch(() => null);
    if (value?.version !== 1) continue;
    for (const one of await convert(value, name)) {
      const id = digestOf(JSON.stringify([name, one.parts]));
      if (!(await store.label(id))) await store.putWhole(storedForm({ ...one, id }));
    }
    if (store.saving.value) await store.records.write(mark, new Map([[mark, true]]));
  }
}

/** @param {Moved} moved */
const storedForm = ({ kind, id, about, parts }) => ({ label: labelOf(kind, id, about), parts });
