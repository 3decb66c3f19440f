/** Marking stretches of text: what a search found, and the kinds of word in Python. */

const KEYWORDS = `and as assert break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass raise return try while with yield`;
const PYTHON = new RegExp(
  [
    /(?<comment>#.*)/.source,
    /(?<string>(?:\b[rbf]{1,2})?(?<quote>"""|'''|"|')(?:\\[^]|[^\\])*?\k<quote>)/.source,
    /(?<number>\b(?:\d[\d_]*(?:\.\d+)?(?:e-?\d+)?|True|False|None)\b)/.source,
    /(?<name>(?<=\b(?:def|class) )\w+)/.source,
    `(?<keyword>\\b(?:${KEYWORDS.split(/\s+/).join("|")})\\b)`,
  ].join("|"),
  "g",
);

/**
 * @param {Node} root
 * @param {RegExp} pattern
 * @param {(match: RegExpExecArray) => HTMLElement} wrapper
 */
function wrap(root, pattern, wrapper) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    for (const match of [...text.data.matchAll(pattern)].reverse()) {
      const range = new Range();
      range.setStart(text, match.index);
      range.setEnd(text, match.index + match[0].length);
      range.surroundContents(wrapper(match));
    }
  }
}

/** @type {(root: Node, terms: RegExp) => void} */
export const markTerms = (root, terms) => wrap(root, terms, () => document.createElement("mark"));

/** @param {Node} code */
export function colourPython(code) {
  wrap(code, PYTHON, ({ groups = {} }) => {
    const className = Object.keys(groups).find((kind) => groups[kind]);
    return Object.assign(document.createElement("span"), { className });
  });
}
