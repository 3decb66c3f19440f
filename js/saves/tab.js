/**
 * What this tab, or this embed, has on its board. It is in sessionStorage, which no other tab can
 * change, outlives a reload or a crash, and is written at once, even as the page closes.
 */

import { readAddress } from "../page/address.js";
import { SCOPE } from "../page/storage.js";

/**
 * @typedef {object} Bookmark
 * @property {string} address
 * @property {string} id Its autosave's.
 * @property {"edited" | "played"} kind
 * @property {string} generation
 * @property {boolean} handedOver Whether the page that made the autosave has gone, leaving it to
 *   this tab's next page. In a duplicated tab it has not.
 * @property {Pick<Bookmark, "id" | "kind" | "generation">} [behind] The run that this one replaced.
 */

const VERSION = 1;
/** A longer run is found in the database instead. */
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
const [BOOKMARK, RUN, BEHIND, VIEW] = ["bookmark", "run", "behind", "view"].map(
  (part) => `${name} ${part}`,
);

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

/** @returns {Bookmark & {text: string | null, behindText: string | null} | undefined} */
export function recall() {
  return withStorage((storage) => {
    const bookmark = JSON.parse(storage.getItem(BOOKMARK) ?? "null");
    const texts = { text: storage.getItem(RUN), behindText: storage.getItem(BEHIND) };
    return bookmark?.version === VERSION ? { ...bookmark, ...texts } : undefined;
  });
}

export function forget() {
  withStorage((storage) => [BOOKMARK, RUN, BEHIND].forEach((key) => storage.removeItem(key)));
}

/** @type {(key: string, text: string) => boolean} */
function put(key, text) {
  const write = (/** @type {Storage} */ storage) => (storage.setItem(key, text), true);
  return text.length <= LONGEST_TEXT && (withStorage(write) ?? false);
}

/** @param {Bookmark} bookmark */
export function mark(bookmark) {
  return put(BOOKMARK, JSON.stringify({ version: VERSION, ...bookmark }));
}

/**
 * @param {Bookmark} bookmark
 * @param {string} text
 * @param {string} [behindText]
 * @returns {boolean} Whether the run was stored.
 */
export function remember(bookmark, text, behindText) {
  forget();
  const stored = mark(bookmark) && put(RUN, text);
  if (behindText) put(BEHIND, behindText);
  return stored;
}

/** Whether this is a reload, a step back or a duplicated tab, and not a link followed afresh. */
export function returning() {
  const [visit] = performance.getEntriesByType("navigation");
  return framed || /** @type {PerformanceNavigationTiming} */ (visit)?.type !== "navigate";
}

/** @param {object} view */
export function rememberView(view) {
  put(VIEW, JSON.stringify({ version: VERSION, address: currentAddress(), ...view }));
}

/** @returns {any} How this tab last showed its run, if it is coming back to it. */
export function recallView() {
  const view = withStorage((storage) => JSON.parse(storage.getItem(VIEW) ?? "null"));
  return returning() && view?.version === VERSION && view.address === currentAddress() && view;
}
