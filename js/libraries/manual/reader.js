/** Going about the manual: links, the way back and search. It keeps its place whatever happens. */

import { Book, CONTENTS } from "./book.js";
import { markTerms } from "./marks.js";
import { search } from "./search.js";
import { Views } from "./views.js";

/** @import { Page } from "../../manual/index.js" */
/** @import { Language, Text } from "./book.js" */
/** @import { Words } from "./search.js" */

/**
 * @typedef {object} Place
 * @property {string} id The section at the top, or "" in the results of a search.
 * @property {number} past How much of it is above the top, from 0 to 1.
 * @property {string} [query] What was searched for, there or on the way there.
 */

const BACK = "m14 6-6 6 6 6";
const LIST = "M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01";

class Reader {
  #page;
  #book;
  #views;
  #body;
  #scroller;
  #back;
  #box;
  /** @type {Place} */
  #place = { id: CONTENTS, past: 0 };
  /** @type {Place[]} */
  #trail = [];
  /** @type {Partial<Record<Language, Words[]>>} */
  #words = {};
  /** The scroll position that the reader set itself, which need not reach its place. */
  #settled = 0;
  /** @type {EventTarget | null} */
  #focused = null;

  /**
   * @param {Page} page
   * @param {{tools: HTMLElement, body: HTMLElement}} room
   * @param {Book} book
   */
  constructor(page, { tools, body }, book) {
    const { el, iconButton, phrase } = page;
    this.#page = page;
    this.#book = book;
    this.#views = new Views(page, book);
    this.#body = body;
    this.#scroller = /** @type {HTMLElement} */ (body.parentElement);
    this.#back = iconButton(BACK, phrase("Back", "返回"), () => this.#goBack());
    this.#back.toggleAttribute("data-repeats");
    this.#box = el("input", {
      type: "search",
      placeholder: phrase("Search", "搜索"),
      "aria-label": phrase("Search the manual", "搜索手册"),
      // An input method's letters are not yet what the user means.
      oninput: (/** @type {InputEvent} */ event) => event.isComposing || this.#searchTyped(),
      oncompositionend: () => this.#searchTyped(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#keyInBox(event),
    });
    const contents = iconButton(LIST, phrase("Contents", "目录"), () => this.#go(CONTENTS));
    tools.append(this.#back, contents, this.#box);
    body.className = "reader";
    body.addEventListener("click", (event) => this.#followLink(event));
    // Space scrolls and Ctrl+C copies text here, so the board's shortcuts must not hear them.
    this.#scroller.parentElement?.addEventListener("keydown", (event) => event.stopPropagation());
    this.#scroller.addEventListener("scroll", () => this.#notePlace());
    // A press can come before the news of a scroll, and close the drawer.
    body.addEventListener("click", () => this.#notePlace(), { capture: true });
    body.addEventListener("focusin", ({ target }) => (this.#focused = target));
    page.language.subscribe(() => this.#show());
    page.open.subscribe((open) => open && queueMicrotask(() => this.#resume()));
    page.wanted.subscribe((names) => {
      const id = names.map((name) => book.find(name)).find(Boolean);
      if (id) this.#go(id);
    });
    new ResizeObserver(() => this.#scrollToPlace()).observe(this.#scroller);
  }

  /** @param {MouseEvent} event */
  #followLink(event) {
    const link = event.target instanceof Element && event.target.closest("[data-to]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.#go(`${link.getAttribute("data-to")}`, this.#place.id ? "" : this.#place.query);
  }

  /** @type {(id: string, query?: string) => void} */
  #go(id, query) {
    if (id !== this.#place.id || this.#place.past) this.#trail.push(this.#place);
    this.#place = { id, past: 0, query };
    this.#show();
    this.#focusPlace();
  }

  #goBack() {
    this.#place = this.#trail.pop() ?? this.#place;
    this.#show();
    if (this.#back.disabled) this.#focusPlace();
  }

  #searchTyped() {
    const [query, searching] = [this.#box.value, !this.#place.id];
    if (query.trim()) {
      if (!searching) this.#trail.push(this.#place);
      this.#place = { id: "", past: 0, query };
    } else if (searching) this.#place = this.#trail.pop() ?? this.#place;
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  #keyInBox(event) {
    if (event.isComposing || (event.key === "Escape" && this.#box.value)) event.stopPropagation();
    else if (["Enter", "ArrowDown"].includes(event.key) && !this.#place.id) {
      event.preventDefault();
      this.#focusPlace();
    }
  }

  /** @param {string} query */
  #search(query) {
    const own = this.#page.language.value;
    const [first, second] = /** @type {Language[]} */ ([own, own === "en" ? "zh" : "en"]).map(
      (language) =>
        (this.#words[language] ??= this.#book
          .sections(language)
          .filter(({ page }) => page !== CONTENTS)
          .map((section) => this.#book.words(section))),
    );
    const sections = first.map((words) => [words, ...second.filter(({ id }) => id === words.id)]);
    return search(sections, query);
  }

  #show() {
    const { id, query = "" } = this.#place;
    const view = id ? this.#views.article(id) : this.#views.results(this.#search(query));
    this.#body.replaceChildren(view);
    if (id && query) markTerms(this.#here, this.#search(query).terms);
    if (this.#box.value !== (id ? "" : query)) this.#box.value = id ? "" : query;
    this.#back.disabled = !this.#trail.length;
    this.#scrollToPlace();
  }

  get #sections() {
    return [...this.#body.querySelectorAll("section")];
  }

  get #here() {
    return this.#sections.find(({ dataset }) => dataset.id === this.#place.id) ?? this.#body;
  }

  /** @param {Element} element How far its top is above the top of the view. */
  #above(element) {
    return this.#scroller.getBoundingClientRect().top - element.getBoundingClientRect().top;
  }

  #notePlace() {
    const { scrollTop, offsetHeight } = this.#scroller;
    if (!offsetHeight || scrollTop === this.#settled) return;
    this.#settled = NaN;
    const top =
      this.#sections.filter((one, at) => !at || this.#above(one) > -1).pop() ?? this.#body;
    const past = this.#above(top) / top.offsetHeight;
    this.#place = { ...this.#place, id: top.dataset.id ?? "", past };
  }

  #scrollToPlace() {
    const here = this.#here;
    this.#scroller.scrollTop += this.#place.past * here.offsetHeight - this.#above(here);
    this.#settled = this.#scroller.scrollTop;
  }

  #focusPlace() {
    const first = this.#here.querySelector("[tabindex], a");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  #resume() {
    this.#scrollToPlace();
    const last = this.#focused;
    if (last instanceof HTMLButtonElement && last.isConnected) last.focus({ preventScroll: true });
    else this.#focusPlace();
  }
}

/**
 * @param {Page} page
 * @param {{tools: HTMLElement, body: HTMLElement}} room In the drawer.
 * @param {Text} text
 * @param {import("./book.js").Typesetters} typesetters
 */
export function openReader(page, room, text, typesetters) {
  new Reader(page, room, new Book(text, typesetters));
}
