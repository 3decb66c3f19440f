/** Finding sections by their words, in either language. */

/** @typedef {{id: string, title: string, text: string}} Words One section in one language. */

const MOST_FOUND = 30;
const EXCERPT = { before: 40, length: 170 };
const TERM = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}_])+/gu;
const NOTHING = "(?!)";
const HAN = /\p{Script=Han}/u;

/** @param {string} word It fits the start of a word, whatever its ending, and in either spelling. */
function patternOf(word) {
  if (HAN.test(word)) return word;
  const stem = word.replace(/(?<=\w{4})(ing|ed|es)$|(?<=\w{2}[^s])s$/, "");
  return `(?<![a-z0-9])${stem.replace(/(?<=\w{3})ou?r/, "ou?r")}[a-z]*`;
}

/** @param {string} run Chinese has no spaces, but most of its words have two characters. */
const pairsIn = (run) => [...run.slice(1)].map((_, at) => run.slice(at, at + 2));

/** @type {(text: string, term: RegExp) => number} */
const count = (text, term) => text.match(term)?.length ?? 0;

/**
 * @param {Words[][]} sections Each in all its languages.
 * @param {string} query
 * @returns {{found: Words[][], terms: RegExp}} The best come first. They have all the terms, or if
 *   none has, the rarest of them.
 */
export function search(sections, query) {
  const all = sections.flat();
  const occurs = (/** @type {string} */ run) =>
    all.some(({ title, text }) => title.includes(run) || text.includes(run));
  const words = (query.normalize("NFKC").toLowerCase().match(TERM) ?? []).flatMap((word) =>
    HAN.test(word) && word.length > 2 && !occurs(word) ? pairsIn(word) : word,
  );
  const patterns = [...new Set(words.map(patternOf))];
  /** @param {string} pattern */
  const weighAll = (pattern) => {
    const term = new RegExp(pattern, "gi");
    const hits = sections.map((versions) => Math.max(...versions.map((one) => weigh(one, term))));
    const rarity = Math.log(1 + sections.length / (hits.filter(Boolean).length || 1));
    return hits.map((hit) => hit * rarity);
  };
  const weights = patterns.map(weighAll);
  const together = weighAll(patterns.join("[ -]?") || NOTHING);
  const scored = sections
    .map((versions, at) => ({
      versions,
      whole: weights.every((row) => row[at]),
      score: weights.reduce((sum, row) => sum + row[at], together[at]),
    }))
    .filter(({ score }) => score)
    .sort((one, other) => other.score - one.score);
  const whole = scored.filter((one) => one.whole);
  const best = whole.length ? whole : scored.filter(({ score }) => score > scored[0].score / 2);
  return {
    found: best.slice(0, MOST_FOUND).map(({ versions }) => versions),
    terms: new RegExp(`(?:${patterns.join("|") || NOTHING})+`, "gi"),
  };
}

/** @type {(words: Words, term: RegExp) => number} A heading counts for more than any text. */
function weigh({ title, text }, term) {
  const times = count(text, term);
  return (count(title, term) ? 3 : 0) + (2 * times) / (times + 1);
}

/**
 * The stretch of a text that has most of the terms, or else its beginning.
 * @param {string} text
 * @param {RegExp} terms
 */
export function excerpt(text, terms) {
  const narrow = HAN.test(text) ? 2 : 1;
  const [before, length] = [EXCERPT.before / narrow, EXCERPT.length / narrow];
  const variety = (/** @type {number} */ from) =>
    new Set(
      text
        .slice(from, from + length)
        .toLowerCase()
        .match(terms),
    ).size;
  const starts = [...text.matchAll(terms)].map(({ index }) => Math.max(0, index - before));
  const [from = 0] = starts.sort((one, other) => variety(other) - variety(one));
  let part = text.slice(from, from + length);
  if (from) part = part.replace(/^[\w']{0,15}[\s\p{P}]*/u, "…");
  return from + length < text.length ? part.replace(/ ?[\w']{0,15}$/, "…") : part;
}
