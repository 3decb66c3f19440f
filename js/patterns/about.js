/** What its file said about the pattern on the board. */

import { el, show } from "../page/dom.js";
import { grouped, phrase } from "../page/language.js";
import { partOf } from "../page/signal.js";
import { latestOnly } from "../session/queue.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";

/** @import { About } from "../runtime/commands.js" */
/** @import { Words } from "../page/language.js" */

/** @param {About} about */
function factsOf({ area, generation, population, rule }) {
  /** @type {[Words, string][]} */
  const facts = [
    [phrase("Rule", "规则"), rule],
    [phrase("Size", "大小"), `${grouped(area.width)} × ${grouped(area.height)}`],
    [phrase("Top left at", "左上角位置"), `(${area.x}, ${area.y})`],
    [phrase("First generation", "起始代数"), grouped(generation)],
    [phrase("Cells at the start", "起始细胞数"), grouped(population)],
  ];
  return el(
    "dl",
    {},
    ...facts.flatMap(([term, value]) => [el("dt", {}, term), el("dd", {}, value)]),
  );
}

/** @param {import("../page/signal.js").Signal<boolean>} visible */
export function buildAbout(visible) {
  const element = el("details", { class: "about", hidden: true });
  let shown = "null";
  const update = latestOnly(async () => {
    const about = await ask("patterns.about");
    if (shown === JSON.stringify(about)) return;
    shown = JSON.stringify(about);
    element.hidden = !about;
    if (!about) return;
    const { name, comments } = about;
    // Only the library's names are phrases. Its cards say all this, and must stay where they are.
    element.open = Boolean(comments) || (typeof name === "string" && name !== "");
    const title = el("strong", {}, name || phrase("Unnamed pattern", "未命名图案"));
    const remarks = { tabindex: 0, role: "group", "aria-label": phrase("Comments", "注释") };
    show(
      element,
      el("summary", {}, phrase("On the board: ", "棋盘上："), title),
      comments && el("pre", remarks, comments),
      factsOf(about),
    );
  });
  const updateIfVisible = () => visible.value && update();
  visible.subscribe(updateIfVisible);
  partOf(reading, ({ revision }) => revision).subscribe(updateIfVisible);
  return element;
}
