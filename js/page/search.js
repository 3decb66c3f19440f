/** Searching a list of cards, in both languages at once. */

/** @import { Words } from "./language.js" */

/** @param {string} text Without case, accents or punctuation, and in narrow letters. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’–-]/gu, "");

/**
 * @param {Words[]} texts All that a card can be found by.
 * @returns {(query: string) => boolean} Whether they hold every word of the query.
 */
export function matcherOf(texts) {
  const all = texts.flatMap((words) => (typeof words === "string" ? words : [words.en, words.zh]));
  const text = folded(all.join(" "));
  return (query) =>
    folded(query)
      .split(/\s+/)
      .every((word) => text.includes(word));
}
