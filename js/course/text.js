/** A lesson's text: Markdown in a lesson that asks for that, and else plain. */

import { el } from "../page/dom.js";
import { loadLibrary } from "../runtime/assets.js";

/** @import { Phrase } from "../page/language.js" */

/**
 * It is plain until the library has come, and stays so if that fails.
 * @param {Phrase} words
 * @param {{markdown: boolean, links?: boolean}} lesson A card is a button, which can hold no links.
 * @param {string} style
 */
export function lessonText(words, { markdown, links = true }, style) {
  const element = el("div", { class: style }, words);
  if (!markdown) return element;
  /** @param {typeof import("../libraries/markdown.js")} library */
  const render = ({ toHtml }) => {
    const versions = Object.entries(words).map(([language, text]) =>
      Object.assign(el("div", { class: "markdown", "data-language": language }), {
        innerHTML: toHtml(text),
      }),
    );
    element.replaceChildren(...versions);
    for (const link of element.querySelectorAll("a"))
      if (links) Object.assign(link, { target: "_blank", rel: "noopener" });
      else link.replaceWith(...link.childNodes);
  };
  loadLibrary("markdown").then(render, () => {});
  return element;
}
