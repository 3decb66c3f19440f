/** This browser's storage. Every write reports here, so that one line can say "Not saving". */

import { createStore, get, promisifyRequest } from "idb-keyval";

import { embedded } from "./address.js";
import { Signal } from "./signal.js";

const PREFIX = "life-lab:";

/** Every site under user.github.io shares one storage, so our names carry our folder. */
export const FOLDER = location.pathname.replace(/[^/]*$/, "");
export const SCOPE = `life-lab ${FOLDER}`;

/** False while the latest attempt to store some piece of work has failed. */
export const saving = new Signal(true);

/** @type {Set<string>} */
const unsaved = new Set();

/**
 * @param {string} work What was to be stored. Its next success takes the warning away.
 * @param {boolean} stored
 */
export function noteStored(work, stored) {
  if (stored) unsaved.delete(work);
  else unsaved.add(work);
  saving.value = !unsaved.size;
  return stored;
}

/** @param {string} name */
export function preference(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** @param {string} prefix */
export function preferencesUnder(prefix) {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX + prefix));
    return names.map((name) => name.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * Keep a small choice, whose loss is not worth a warning.
 * @param {string} name
 * @param {string | null} value Null forgets it.
 * @returns {boolean} Whether it was stored.
 */
export function prefer(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * A choice of this tab alone, such as the document that a panel shows. It outlives a reload.
 * @param {string} name
 * @param {string} [value] To set it.
 */
export function tabChoice(name, value) {
  // An embed shares its tab with others, which have other addresses.
  const key = `${SCOPE} ${name} ${embedded ? location.href : ""}`;
  try {
    if (value !== undefined) sessionStorage.setItem(key, value);
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @type {typeof prefer} Keep a small piece of work, such as an answer. Read it with `preference`. */
export const keepText = (name, value) => noteStored(name, prefer(name, value));

const opened = createStore(SCOPE, "saves");

/** @type {typeof opened} Where storage is blocked, this rejects instead of throwing. */
const database = async (mode, use) => opened(mode, use);

/**
 * Write records to IndexedDB, all or none.
 * @param {string} work As for `noteStored`.
 * @param {Record<string, unknown>} records An undefined one is deleted.
 * @returns {Promise<boolean>} Whether they were stored.
 */
export function keepRecords(work, records) {
  const written = database("readwrite", (store) => {
    for (const [key, value] of Object.entries(records)) {
      if (value === undefined) store.delete(key);
      else store.put(value, key);
    }
    store.transaction.commit(); // now, for the page may be closing
    return promisifyRequest(store.transaction);
  });
  return written.then(
    () => noteStored(work, true),
    () => noteStored(work, false),
  );
}

/** @type {(key: string) => Promise<any>} Rejects where storage is blocked. */
export const record = (key) => get(key, database);

/** @type {(prefix: string) => Promise<any[]>} In the order of their keys. */
export function recordsUnder(prefix) {
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  return database("readonly", (store) => promisifyRequest(store.getAll(range)));
}
