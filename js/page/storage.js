/** Small choices that this browser remembers. What the user makes is in js/store. */

import { embedded } from "./address.js";

const PREFIX = "life-lab:";

/** Every site under user.github.io shares one storage, so our names carry our folder. */
export const FOLDER = location.pathname.replace(/[^/]*$/, "");
export const SCOPE = `life-lab ${FOLDER}`;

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
 */
export function prefer(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, value);
  } catch {
    // Storage is full or blocked.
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
