/** The controls of the lesson editor. Each shows one field of the draft, and writes it back. */

import { button, field, iconButton, input, uniqueId } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { ICONS } from "../page/icons.js";
import { language, phrase, say } from "../page/language.js";
import { notify } from "../page/notices.js";

/** @import { DraftField } from "../runtime/commands.js" */
/** @import { Phrase } from "../page/language.js" */
/** @typedef {Partial<Phrase> & {right?: boolean}} Option */

const FEWEST_OPTIONS = 2;

/**
 * A row for each option, with both of its languages and whether it is right.
 * @param {Record<string, any>} task
 * @param {() => void} onChange
 */
function optionRows(task, onChange) {
  /** @type {Option[]} */
  const options = (task.options ??= []);
  while (options.length < FEWEST_OPTIONS) options.push({});
  const list = el("div", { class: "options" });
  const render = () => show(list, ...options.map(rowOf));
  /** @type {(change: () => unknown) => void} */
  const rearrange = (change) => (change(), onChange(), render());
  /** @type {(option: Option, index: number) => HTMLElement} */
  const rowOf = (option, index) => {
    const n = index + 1;
    /** @type {HTMLInputElement} */
    const right = el("input", {
      type: "checkbox",
      checked: option.right === true,
      "aria-label": phrase(`Option ${n} is right`, `选项 ${n} 是正确的`),
      onchange: () => ((option.right = right.checked), onChange()),
    });
    /** @type {(code: keyof Phrase, placeholder: string, label: Phrase) => HTMLElement} */
    const words = (code, placeholder, label) => {
      const box = input(`option-${code}`, `${option[code] ?? ""}`, {
        placeholder,
        lang: code,
        "aria-label": label,
        oninput: () => ((option[code] = box.value), onChange()),
      });
      return box;
    };
    const remove = () => {
      rearrange(() => options.splice(index, 1));
      const act = () => rearrange(() => options.splice(index, 0, option));
      if (option.en || option.zh)
        notify(phrase(`Option ${n} is removed.`, `已删除选项 ${n}。`), {
          actions: [{ label: phrase("Put it back", "放回去"), act }],
        });
    };
    return el(
      "div",
      { class: "option" },
      el("label", { class: "tick" }, right),
      words("en", "English", phrase(`Option ${n} in English`, `选项 ${n} 的英文`)),
      words("zh", "中文", phrase(`Option ${n} in Chinese`, `选项 ${n} 的中文`)),
      iconButton(ICONS.close, phrase(`Remove option ${n}`, `删除选项 ${n}`), remove),
    );
  };
  const add = () => {
    rearrange(() => options.push({}));
    list.lastElementChild?.querySelectorAll("input")[language.value === "en" ? 1 : 2].focus();
  };
  render();
  const legend = phrase(
    "Options: tick the right ones. One language will do.",
    "选项：请勾选正确的。只填一种语言也可以。",
  );
  return el(
    "fieldset",
    {},
    el("legend", {}, legend),
    list,
    button(phrase("Add an option", "添加选项"), add, { class: "link" }),
  );
}

/**
 * @param {Record<string, any>} table
 * @param {DraftField} declared
 * @param {() => void} onChange
 */
export function draftField(table, { name, label, type, suggestions }, onChange) {
  if (type === "options") return optionRows(table, onChange);
  const [outer, inner] = name.split(".");
  /** @param {unknown} word */
  const translated = (word) => say(suggestions.find(({ en }) => en === word) ?? `${word ?? ""}`);
  const list = el(
    "datalist",
    { id: uniqueId() },
    ...suggestions.map((value) => el("option", { value: say(value) })),
  );
  const control =
    type === "word"
      ? input(name, "", { list: list.id })
      : el("textarea", {
          name,
          rows: name === "title" ? 1 : type === "code" ? 6 : 3,
          class: type,
          spellcheck: `${type !== "code"}`,
        });
  // One number in place of a range is both of its ends.
  const within = () =>
    typeof table[outer] === "object" ? table[outer] : { least: table[outer], most: table[outer] };
  const value = () => (inner ? within()[inner] : table[outer]);
  control.value =
    type === "text"
      ? (value()?.[language.value] ?? "")
      : [value()].flat().map(translated).join(", ");
  if (type === "text") control.placeholder = value()?.en || value()?.zh || "";
  control.addEventListener("input", () => {
    const written =
      type === "text" ? { ...value(), [language.value]: control.value } : control.value;
    table[outer] = inner ? { ...within(), [inner]: written } : written;
    onChange();
  });
  const element = field(label, control);
  element.append(list);
  return element;
}
