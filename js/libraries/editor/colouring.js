import { pythonLanguage } from "@codemirror/lang-python";
import { classHighlighter, highlightCode } from "@lezer/highlight";

/** @param {string} code To be shown outside an editor. Its words get classes such as `tok-keyword`. */
export function colouredPython(code) {
  /** @type {Node[]} */
  const spans = [];
  /** @type {(textContent: string, className?: string) => void} */
  const add = (textContent, className = "") =>
    void spans.push(Object.assign(document.createElement("span"), { textContent, className }));
  highlightCode(code, pythonLanguage.parser.parse(code), classHighlighter, add, () => add("\n"));
  return spans;
}
