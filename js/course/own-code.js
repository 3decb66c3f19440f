/**
 * The code in the Python tab. It becomes a document at the first keystroke. Other code that takes
 * its place, such as a model's or a link's, is another document, so nothing typed is overwritten.
 */

import { phrase } from "../page/language.js";
import { Signal, partOf } from "../page/signal.js";
import { tabChoice } from "../page/storage.js";
import { settings } from "../session/log.js";
import { editedDocument, kinds, newDocument, store, textOf } from "../store/index.js";
import { copyTexts, migrate } from "../store/migration.js";
import { digestOf } from "../store/store.js";
import formula from "./formula.py";

const KIND = "code";
const LONGEST_TITLE = 60;

export const code = new Signal(formula);
/** Whether the code came with a run, and has not been edited here. */
export const foreign = new Signal(false);

let document = newDocument(KIND);

/** @type {(text: string) => import("../store/store.js").About} */
function aboutCode(text) {
  const lines = text.trimEnd().split("\n");
  const first = lines.find((line) => /[\p{L}\p{N}]/u.test(line) && !/^(import|from) /.test(line));
  const title = first?.replace(/^[\s#"']+|["']+$/g, "").slice(0, LONGEST_TITLE) || "Python";
  const detail = phrase(`Lines: ${lines.length}`, `${lines.length} 行`);
  return { title, detail, key: digestOf(text) };
}

/**
 * Show other code, and go on with its document if it has one.
 * @param {string} text
 * @param {string} [id]
 * @returns {Promise<boolean | undefined>} Whether it has. Undefined if the user has gone on meanwhile.
 */
async function showCode(text, id) {
  document.close();
  const fresh = (document = newDocument(KIND));
  [code.value, foreign.value] = [text, false];
  id ??= (await store.list(KIND, { key: digestOf(text), most: 1 }))[0]?.id;
  const found = id === undefined ? undefined : await editedDocument(KIND, id);
  const waited = document === fresh && !fresh.about;
  if (!waited || found?.parts.value.file !== text)
    return (found?.close(), waited ? false : undefined);
  fresh.close();
  document = found;
  return true;
}

/** @param {string} text */
export function edit(text) {
  void document.write({ file: text }, aboutCode(text));
  [code.value, foreign.value] = [text, false];
  attachCode();
}

/**
 * @param {string} text Code that the user has asked for.
 * @param {string} [id]
 */
export function replaceWith(text, id) {
  void showCode(text, id);
  tabChoice(KIND, digestOf(text));
  attachCode();
}

/** @param {string} text Somebody else's code, a file's, or the user's own after a reload. */
export async function receive(text) {
  const asked = text === formula || digestOf(text) === tabChoice(KIND);
  if ((await showCode(text)) === false && !asked) foreign.value = true;
}

export const startAgain = () => replaceWith(formula);

/** Have the run carry the code as it stands, typed or not. */
export function attachCode() {
  if (settings.value.code !== code.value) settings.value = { ...settings.value, code: code.value };
}

async function showLatest() {
  const first = document;
  const [latest] = await store.list(KIND, { most: 1 });
  const text = latest && (await textOf(latest.id));
  if (text && document === first && !first.about) await showCode(text, latest.id);
}

/** @type {(old: {typed?: string, earlier?: string[]}) => Omit<import("../store/migration.js").Moved, "id">[]} */
function codeIn({ typed, earlier = [] }) {
  const texts = [...new Set([typed ?? "", ...earlier])].filter((text) => text && text !== formula);
  return texts.map((file, age) => ({
    kind: KIND,
    about: { ...aboutCode(file), time: Date.now() - 1000 * age },
    parts: { file },
  }));
}

/** @param {() => void} showEditor */
export function keepCode(showEditor) {
  kinds.set(KIND, {
    name: phrase("Code", "代码"),
    suffix: ".py",
    open: async ({ id }) => (replaceWith((await textOf(id)) ?? "", id), showEditor()),
  });
  migrate([KIND], () => copyTexts("code", codeIn));
  void showLatest();
  partOf(settings, (now) => now.code).subscribe((text) => {
    if (typeof text === "string" && text !== code.value) void receive(text);
  });
}
