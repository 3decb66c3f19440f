/** Every text on the page is a phrase: English and Simplified Chinese side by side. */

import { address } from "./address.js";
import { Signal } from "./signal.js";
import { preference } from "./storage.js";

/** @typedef {{en: string, zh: string}} Phrase */
/** @typedef {Phrase | string} Words Text that is either translated or the same in any language. */

/** @returns {keyof Phrase} */
function firstLanguage() {
  const wishes = [address.lang, preference("language"), ...navigator.languages];
  const known = wishes.find((wish) => /^(en|zh)\b/i.test(wish ?? ""));
  return known?.toLowerCase().startsWith("zh") ? "zh" : "en";
}

export const language = new Signal(firstLanguage());

/**
 * @param {string} en
 * @param {string} zh
 * @returns {Phrase}
 */
export function phrase(en, zh) {
  return { en, zh };
}

/** @param {Words} words */
export function say(words) {
  return typeof words === "string" ? words : words[language.value];
}

/**
 * An integer of any size, with its thousands marked.
 * @param {string | number | bigint} integer
 */
export function grouped(integer) {
  return BigInt(integer).toLocaleString("en");
}

/** @param {...Words} parts */
export function joined(...parts) {
  /** @param {keyof Phrase} code */
  const text = (code) => parts.map((part) => (typeof part === "string" ? part : part[code]));
  return phrase(text("en").join(""), text("zh").join(""));
}

/**
 * Three significant digits, but all of those before the point.
 * @param {number} number
 */
export function rounded(number) {
  if (number && Math.abs(number) < 1e-6) return `${Number(number.toPrecision(3))}`;
  const digits =
    Math.abs(number) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return number.toLocaleString("en", digits);
}
