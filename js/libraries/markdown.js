/** Markdown with formulas. Raw HTML stays text, and nothing is fetched: there are no images. */

import "temml/dist/Temml-Local.css";

import { tex } from "@mdit/plugin-tex";
import MarkdownIt from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import temml from "temml";

const markdown = new MarkdownIt({ html: false })
  .disable("image")
  .use(cjkFriendly)
  .use(tex, {
    render: (/** @type {string} */ formula, /** @type {boolean} */ displayMode) =>
      temml.renderToString(formula, { displayMode, throwOnError: false, maxSize: [10, 200] }),
  });

/** @param {string} text */
export const toHtml = (text) => markdown.render(text);
