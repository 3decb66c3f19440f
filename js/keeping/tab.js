/**
 * What this tab, or this embed, has on its board. It is in sessionStorage, which no other tab can
 * change, outlives a reload or a crash, and is written at once, even as the page closes.
 */

import { readAddress } from "../page/address.js";
import { SCOPE, VERSION } from "./shelf.js";

/**
 * @typedef {object} Bookmark
 * @property {string} address
 * @property {string} id Its autosave's.
 * @property {"edited" | "played"} kind
 * @property {string} generation
 * @property {boolean} handedOver Whether the page that made the autosave has gone, leaving it to
 *   this tab's next page. In a duplicated tab it has not.
 */

/** A longer run is found on the shelf instead. */
const LONGEST_TEXT = 1_000_000;

export const framed = parent !== window;

/** The address's settings, but for the language, which does not make it another run. */
export function currentAddress() {
  const settings = Object.entries(readAddress()).filter(([name]) => name !== "lang");
  return new URLSearchParams(/** @type {string[][]} */ (settings)).toString();
}

/** Frames share their tab's storage, so each is known by its host and its place in the host. */
function nameOfFrame() {
  const [origin] = location.ancestorOrigins ?? [];
  const host = origin && origin !== "null" ? origin : document.referrer;
  const place = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window);
  return host && `${SCOPE} ${host} ${window.name || place} ${currentAddress()}`;
}

const name = framed ? nameOfFrame() : SCOPE;
const [BOOKMARK, RUN] = [`${name} bookmark`, `${name} run`];

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} Undefined if storage is blocked or full.
 */
function withStorage(use) {
  try {
    return name ? use(sessionStorage) : undefined;
  } catch {
    return undefined;
  }
}

/** @returns {Bookmark & {text: string | null} | undefined} */
export function recall() {
  return withStorage((storage) => {
    const bookmark = JSON.parse(storage.getItem(BOOKMARK) ?? "null");
    return bookmark?.version === VERSION ? { ...bookmark, text: storage.getItem(RUN) } : undefined;
  });
}

export function forget() {
  withStorage((storage) => [BOOKMARK, RUN].forEach((key) => storage.removeItem(key)));
}

/** @param {Bookmark} bookmark */
export function mark(bookmark) {
  const text = JSON.stringify({ version: VERSION, ...bookmark });
  return withStorage((storage) => (storage.setItem(BOOKMARK, text), true)) ?? false;
}

/**
 * @param {Bookmark} bookmark
 * @param {string} text
 * @returns {boolean} Whether all of it was stored.
 */
export function remember(bookmark, text) {
  forget();
  if (!mark(bookmark) || text.length > LONGEST_TEXT) return false;
  return withStorage((storage) => (storage.setItem(RUN, text), true)) ?? false;
}
