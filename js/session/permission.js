/** Code that came with a link, a file or a lesson is shown, and runs only after a click. */

import { button, hint, row } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { store } from "../store/index.js";
import { oldRecords } from "../store/migration.js";

const MOST_KEPT = 200;
/** It is no document, so that no backup can allow any code. */
const KEY = "allowed-code";

/** @type {Set<string>} In this visit. */
const allowed = new Set();
/** @type {Map<string, Promise<void>>} Several workers may ask about one source. */
const asking = new Map();

/** @returns {Promise<string[]>} */
const stored = async () =>
  ((await store.records.get(KEY)) ?? (await oldRecords(KEY).catch(() => null))?.get(KEY))
    ?.sources ?? [];

/** @param {string} source The user has run it, so their saves that hold it open with no question. */
export async function allow(source) {
  if (allowed.has(source)) return;
  allowed.add(source);
  const sources = [...new Set([source, ...(await stored())])].slice(0, MOST_KEPT);
  await store.records.write(KEY, new Map([[KEY, { version: 1, sources }]]));
}

/** @param {string} source */
export const isAllowed = async (source) => allowed.has(source) || (await stored()).includes(source);

/** @param {string} source Rejects, as a cancellation, unless the user lets it run. */
export function askPermission(source) {
  const answer = asking.get(source) ?? showCode(source).finally(() => asking.delete(source));
  asking.set(source, answer);
  return answer;
}

/** @param {string} source */
async function showCode(source) {
  const dialog = openDialog(
    phrase("Run this code?", "要运行这段代码吗？"),
    hint(
      phrase(
        "It came with a link or a file. It cannot reach your saves, but read it first.",
        "它来自链接或文件。它接触不到你的存档，但请先读一读。",
      ),
    ),
    el("pre", { class: "printed", tabindex: 0 }, source),
    row(
      button(phrase("Run this code", "运行这段代码"), () => dialog.close("yes"), {
        class: "primary",
      }),
      button(phrase("Cancel", "取消"), () => dialog.close()),
    ),
  );
  dialog.classList.add("code");
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  if (dialog.returnValue !== "yes") throw new DOMException("It was not allowed.", "AbortError");
  await allow(source);
}
