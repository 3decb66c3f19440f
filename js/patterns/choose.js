/** Choosing one of several files, such as the members of a zip. */

import { button, field, hint, input } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el, show } from "../page/dom.js";
import { phrase } from "../page/language.js";

/** A whole collection holds thousands; the search box reaches those that are not listed. */
const MOST_LISTED = 200;
const FEWEST_SEARCHED = 9;

/**
 * @param {string[]} names
 * @returns {Promise<number>} The index of the chosen one, or -1.
 */
export function choose(names) {
  const [list, more] = [el("div", { class: "file-list" }), hint()];
  const search = input("search", "", { type: "search", oninput: () => fill() });
  const fill = () => {
    const wanted = search.value.trim().toLowerCase();
    const found = [...names.entries()].filter(([, name]) => name.toLowerCase().includes(wanted));
    const listed = found.slice(0, MOST_LISTED);
    show(list, ...listed.map(([index, name]) => button(name, () => dialog.close(`${index}`))));
    const [some, all] = [listed.length, names.length];
    show(more, some < all && phrase(`${some} of ${all} shown`, `显示 ${all} 个中的 ${some} 个`));
  };
  fill();
  const dialog = openDialog(
    phrase("Which one goes on the board?", "把哪一个放到棋盘上？"),
    names.length >= FEWEST_SEARCHED && field(phrase("Search", "搜索"), search),
    list,
    more,
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(Number(dialog.returnValue || -1)));
  });
}
