/** The manual's text, as py/tools/manual_asset.py writes it. */

/**
 * @typedef {object} Block Fenced text.
 * @property {string} language
 * @property {string} file Its name, or "".
 * @property {string} text
 * @property {Record<string, string>} [files] Only an example has them, be they none.
 */

/**
 * @typedef {object} Section
 * @property {string} id The same in both languages. A page's first section has the page's name.
 * @property {string} page
 * @property {number} level
 * @property {string} title In Markdown.
 * @property {(string | Block)[]} parts The strings are Markdown, whose links lead to `#ID`, to the
 *   web, or to a path in the project's source.
 */

/** @typedef {"en" | "zh"} Language */
/** @typedef {Record<Language, Section[]> & {topics: Record<string, string>}} Text */
/** @typedef {{toHtml: (markdown: string) => string, colouredPython: (code: string) => Node[]}} Typesetters */

export const CONTENTS = "README";

export class Book {
  #text;
  #toHtml;

  /**
   * @param {Text} text
   * @param {Typesetters} typesetters
   */
  constructor(text, { toHtml, colouredPython }) {
    this.#text = text;
    this.#toHtml = toHtml;
    this.colouredPython = colouredPython;
  }

  /** @param {Language} language */
  sections(language) {
    return this.#text[language];
  }

  /** @param {string} name A topic or an id. Where a heading has gone, its page stands for it. */
  find(name) {
    const id = Object.hasOwn(this.#text.topics, name) ? this.#text.topics[name] : name;
    const ids = this.#text.en.map((section) => section.id);
    return [id, id.split("/")[0]].find((one) => ids.includes(one));
  }

  /**
   * The sections of one page.
   * @param {string} id Of any of them.
   * @param {Language} language
   */
  page(id, language) {
    return this.#text[language].filter(({ page }) => page === id.split("/")[0]);
  }

  /** @param {string} markdown */
  render(markdown) {
    const holder = document.createElement("template");
    holder.innerHTML = this.#toHtml(markdown);
    return holder.content;
  }

  /** @param {Section} section */
  title({ title }) {
    return [...(this.render(`# ${title}`).firstChild?.childNodes ?? [])];
  }

  /** @param {Section} section As plain text, for searching. */
  words({ id, title, parts }) {
    const plain = (/** @type {string} */ markdown) => this.render(markdown).textContent ?? "";
    const texts = parts.map((part) =>
      typeof part === "string" ? plain(part) : `${part.file} ${part.text}`,
    );
    // A Chinese sentence has no space where its line was broken.
    const text = texts.join(" ").replace(/(?<=[^ -~\n])\n(?=[^ -~\n])/g, "");
    return { id, title: plain(`# ${title}`).trim(), text: text.replace(/\s+/g, " ").trim() };
  }
}
