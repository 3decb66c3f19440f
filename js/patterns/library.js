/** The library: well-known patterns by kind, each a card that opens it and a button that stamps it. */

import { thumbnail } from "../board/thumbnail.js";
import { button, hint, input, select } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { matcherOf } from "../page/search.js";
import { ask } from "../session/session.js";
import { beginPattern } from "./pattern.js";

/** @import { LibraryCard } from "../runtime/commands.js" */
/** @import { Phrase } from "../page/language.js" */

/** Editing sets this: how to take up a pattern of the library as a stamp. */
export const library = {
  /** @type {(name: string) => unknown} */
  pickUp: () => {},
};

const STAMP = "M5 21h14M5 17v-3h5V10a3.5 3.5 0 1 1 4 0v4h5v3z";
const THUMBNAIL_SIDE = 64;

/** @param {LibraryCard} card */
function cardOf({ id, name, about, facts, picture }) {
  const text = el(
    "span",
    {},
    el("strong", {}, name),
    el("span", {}, about),
    facts.en && el("small", {}, facts),
  );
  const open = () => beginPattern(id);
  const stamp = () => library.pickUp(id);
  const stampIt = phrase(`Stamp: ${name.en}`, `放置：${name.zh}`);
  return el(
    "li",
    { class: "card" },
    button([thumbnail(picture, THUMBNAIL_SIDE), text], open, { class: "card-face" }),
    button([icon(STAMP), phrase("Stamp", "放置")], stamp, {
      class: "quiet",
      "aria-label": stampIt,
    }),
  );
}

/**
 * @param {string} kind
 * @param {Phrase} title
 * @param {LibraryCard[]} cards
 */
function groupOf(kind, title, cards) {
  const items = cards.map((card) => ({
    element: cardOf(card),
    matches: matcherOf([card.id, card.name, card.about, card.facts, title]),
  }));
  const list = el("ul", {}, ...items.map(({ element }) => element));
  return { kind, items, element: el("div", { class: "pattern-group" }, el("h3", {}, title), list) };
}

/** @param {{kinds: Record<string, Phrase>, cards: LibraryCard[]}} catalogue */
function browserOf({ kinds, cards }) {
  const groups = Object.entries(kinds).map(([kind, title]) =>
    groupOf(
      kind,
      title,
      cards.filter((card) => card.kind === kind),
    ),
  );
  const count = el("p", { class: "hint", role: "status" });
  const filter = () => {
    let found = 0;
    for (const { kind, items, element } of groups) {
      const wanted = [kind, ""].includes(kindChoice.value);
      const matches = items.filter((item) => wanted && item.matches(search.value));
      for (const item of items) item.element.hidden = !matches.includes(item);
      element.hidden = !matches.length;
      found += matches.length;
    }
    show(count, countInWords(found));
  };
  const prompt = phrase("Search", "搜索图案");
  const search = input("search", "", {
    type: "search",
    placeholder: prompt,
    "aria-label": prompt,
    oninput: filter,
  });
  const kindChoice = select(
    "kind",
    [["", phrase("All kinds", "全部种类")], ...Object.entries(kinds)],
    {
      "aria-label": phrase("Kind", "种类"),
      onchange: filter,
    },
  );
  filter();
  const filters = el("div", { class: "filters" }, search, kindChoice);
  return [filters, count, ...groups.map(({ element }) => element)];
}

/** @param {number} found */
function countInWords(found) {
  if (!found) return phrase("No pattern matches.", "没有符合条件的图案。");
  return phrase(
    `${found} ${found === 1 ? "pattern" : "patterns"}. Choose one to start afresh, or stamp it.`,
    `共 ${found} 个图案。点选即可打开，也可以放置到当前棋盘上。`,
  );
}

export function buildLibrary() {
  const waiting = hint(phrase("Loading the library…", "正在加载图案库…"));
  const element = el("div", { class: "library" }, waiting);
  ask("patterns.catalogue").then((catalogue) => show(element, ...browserOf(catalogue)), complain);
  return element;
}
