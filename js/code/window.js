/** What Run says of a program that opens a window: it offers a model, or shows the lines to write. */

import { button, row } from "../page/controls.js";
import { el } from "../page/dom.js";
import { phrase, say } from "../page/language.js";
import { addFile, baseOf, openName } from "./files.js";

const MAKE = phrase("Make a model", "生成模型");
const BEGIN = phrase("Put these lines in a new file", "把这几行放进新文件");

/**
 * @param {import("../runtime/commands.js").Prepared} prepared
 * @param {() => unknown} run Runs the file that is then open.
 */
export function windowView({ offer, advice }, run) {
  const name = baseOf(openName.value).replace(/\.py$/, "_model.py");
  /** @param {import("../page/language.js").Phrase} model */
  const open = (model) => addFile(name, say(model), { beside: true });
  return el(
    "div",
    { class: "caution section" },
    el("p", {}, (offer ?? advice)?.message),
    offer && row(button(MAKE, () => open(offer.model).then(run))),
    advice && el("pre", { class: "printed", tabindex: 0 }, advice.lines),
    advice && row(button(BEGIN, () => open(advice.lines))),
  );
}
