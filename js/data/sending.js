/** Whatever leaves the page says which data files go along, and lets the user hold some back. */

import { hint, tickBox } from "../page/controls.js";
import { el } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { Signal } from "../page/signal.js";
import { sizeOf } from "./bytes.js";
import { sizeInWords } from "./index.js";

/**
 * A tick box for each file, if there are any.
 * @param {Record<string, string>} references By name.
 * @param {(without: string[]) => void} onChange
 */
export function filesToSend(
  references,
  onChange,
  title = phrase("These data files go along", "随附的数据文件"),
  held = /** @type {string[]} */ ([]),
) {
  const ticks = Object.keys(references).map((name) => ({
    name,
    wanted: new Signal(!held.includes(name)),
  }));
  const boxes = ticks.map(({ name, wanted }) =>
    tickBox(`${name} (${sizeInWords(sizeOf(references[name]))})`, wanted),
  );
  const warning = hint(
    phrase("A model fails without a file that it reads.", "缺少要读取的文件时，模型会出错。"),
  );
  warning.hidden = true;
  const onchange = () => {
    const without = ticks.filter(({ wanted }) => !wanted.value).map(({ name }) => name);
    warning.hidden = !without.length;
    onChange(without);
  };
  const heading = el("legend", {}, title);
  const list = el("div", {}, ...boxes);
  return (
    ticks.length > 0 && el("fieldset", { class: "sent-files", onchange }, heading, list, warning)
  );
}
