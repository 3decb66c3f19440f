/** What the reader shows: a page of the manual, or what a search found. */

import { CONTENTS } from "./book.js";
import { markTerms } from "./marks.js";
import { excerpt } from "./search.js";

/** @import { Page } from "../../manual/index.js" */
/** @import { Block, Book, Section } from "./book.js" */
/** @import { Words } from "./search.js" */

const PLAY = "M7 4.5v15l12-7.5z";
const COPIED_MS = 2000;

export class Views {
  #page;
  #book;

  /**
   * @param {Page} page
   * @param {Book} book
   */
  constructor(page, book) {
    this.#page = page;
    this.#book = book;
  }

  /** @param {string} id Of any of the page's sections. */
  article(id) {
    const { el, language } = this.#page;
    const sections = this.#book.page(id, language.value);
    const elements = sections.map((section) => this.#section(section));
    if (sections[0].page === CONTENTS) return el("article", { class: "contents" }, ...elements);
    if (sections.length > 3) elements[0].append(this.#outline(sections.slice(1)));
    return el("article", {}, ...elements, this.#onwards(sections));
  }

  /** @param {{found: Words[][], terms: RegExp}} results The reader's language comes first in each. */
  results({ found, terms }) {
    const { el, language, phrase } = this.#page;
    const items = found.map((versions) => {
      const [{ id, title, text }] = versions;
      const matching = versions.find((one) => `${one.title} ${one.text}`.search(terms) >= 0);
      const [first] = this.#book.page(id, language.value);
      const quoted = matching && matching.text.search(terms) >= 0 ? matching.text : text;
      const marked = [el("b", {}, title), el("span", {}, excerpt(quoted, terms))];
      for (const part of marked) markTerms(part, terms);
      const where = first.id !== id && el("small", {}, ...this.#book.title(first));
      return el("li", {}, this.#link(id, where, ...marked));
    });
    const none = phrase("Nothing was found. Try another word.", "没有找到相关内容，请换个词试试。");
    const some = phrase(`Sections found: ${found.length}`, `找到 ${found.length} 节`);
    this.#page.announce(found.length ? some : none);
    return found.length ? el("ul", { class: "found" }, ...items) : el("p", { class: "hint" }, none);
  }

  /** @type {(id: string, ...children: import("../../page/dom.js").Child[]) => HTMLElement} */
  #link(id, ...children) {
    return this.#page.el("a", { href: `#manual=${id}`, "data-to": id }, ...children);
  }

  /** @param {Section} section */
  #section(section) {
    const { el } = this.#page;
    // The drawer's own title is of the second level.
    const tag = /** @type {"h3"} */ (`h${Math.min(section.level + 2, 6)}`);
    return el(
      "section",
      { "data-id": section.id },
      el(tag, { tabindex: -1 }, ...this.#book.title(section)),
      ...section.parts.map((part) =>
        typeof part === "string" ? this.#prose(part) : this.#block(part),
      ),
    );
  }

  /** @param {string} markdown */
  #prose(markdown) {
    const { el, phrase } = this.#page;
    const prose = this.#book.render(markdown);
    for (const link of prose.querySelectorAll("a")) {
      const target = decodeURI(link.getAttribute("href") ?? "");
      if (target.startsWith("#")) link.replaceWith(this.#link(target.slice(1), ...link.childNodes));
      else if (/^https?:/.test(target)) Object.assign(link, { target: "_blank", rel: "noopener" });
      else {
        // A site does not know where its source is kept, so this can only say which file to open.
        const file = phrase(
          ` (${target} in Life Lab's source)`,
          `（见生命实验室源代码中的 ${target}）`,
        );
        link.replaceWith(...link.childNodes, el("span", { class: "elsewhere" }, file));
      }
    }
    for (const table of prose.querySelectorAll("table")) {
      const scroller = el("div", { class: "table", tabindex: 0 });
      table.replaceWith(scroller);
      scroller.append(table);
    }
    for (const code of prose.querySelectorAll("pre")) code.tabIndex = 0;
    return prose;
  }

  /** @param {Block} block */
  #block(block) {
    const { el, phrase } = this.#page;
    const text = block.language === "python" ? this.#book.colouredPython(block.text) : [block.text];
    const code = el("pre", { tabindex: 0 }, ...text);
    const printed = block.language === "output";
    const name = el("span", {}, printed ? phrase("It prints", "输出") : block.file);
    const buttons = printed ? [] : [this.#copier(block), this.#runner(block)];
    const attributes = { class: `block ${printed ? "output" : ""}` };
    return el("div", attributes, el("div", {}, name, ...buttons), code);
  }

  /** @param {Block} block */
  #copier({ text }) {
    const { announce, button, phrase, writeClipboard } = this.#page;
    const label = phrase("Copy", "复制");
    /** @param {import("../../page/language.js").Phrase} words */
    const relabel = (words) => (copier.textContent = words[this.#page.language.value]);
    const copy = async () => {
      const copied = await writeClipboard(Promise.resolve(text));
      announce(relabel(copied ? phrase("Copied", "已复制") : phrase("Not copied", "未能复制")));
      setTimeout(relabel, COPIED_MS, label);
    };
    /** @type {HTMLElement} */
    const copier = button(label, copy, { class: "quiet" });
    return copier;
  }

  /** @param {Block} block */
  #runner({ file, text, files }) {
    const { button, icon, phrase, tryExample } = this.#page;
    if (!files) return null;
    const label = file.endsWith(".py") ? phrase("Run", "运行") : phrase("Open", "打开");
    const name = phrase(`${label.en} ${file}`, `${label.zh} ${file}`);
    const attributes = { class: "try", "aria-label": name };
    return button([icon(PLAY), label], () => tryExample(file, text, files), attributes);
  }

  /** @param {Section[]} sections */
  #outline(sections) {
    const { el, phrase } = this.#page;
    const items = sections.map((one) =>
      el("li", { "data-level": one.level }, this.#link(one.id, ...this.#book.title(one))),
    );
    const title = el("summary", {}, phrase("On this page", "本页内容"));
    return el("details", { class: "outline" }, title, el("ul", {}, ...items));
  }

  /** @param {Section[]} sections Of the page that ends here. */
  #onwards(sections) {
    const { el, language, phrase } = this.#page;
    const all = this.#book.sections(language.value);
    const next = all[all.indexOf(sections[0]) + sections.length];
    const label = el("small", {}, phrase("Next page", "下一页"));
    const link = next && this.#link(next.id, label, el("b", {}, ...this.#book.title(next)));
    return link && el("p", { class: "onwards" }, link);
  }
}
