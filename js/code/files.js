/**
 * The user's files, and the one that is open in the Code tab.
 *
 * Each is a "code" document. Code that only visits, such as a link's or a gallery model's, is stored
 * at the first keystroke, under a name that is free. A file imports from its own folder alone, and
 * somebody else's code gets a folder, so it neither reads nor stands in for a file of the user's.
 */

import { phrase, say } from "../page/language.js";
import { notify } from "../page/notices.js";
import { Signal, computed } from "../page/signal.js";
import { tabChoice } from "../page/storage.js";
import { latestOnly } from "../session/queue.js";
import { editedDocument, newDocument, newId, store, textOf } from "../store/index.js";
import { TRASH, digestOf } from "../store/store.js";
import formula from "./formula.py";

/** @import { About, Label } from "../store/store.js" */
/** @typedef {{name: string, label: Label}} StoredFile */
/** @typedef {{name: string, text: string, foreign?: boolean}} Visitor */

export const KIND = "code";
const FIRST_NAME = "main.py";
const LONGEST_STEM = 30;
const CHOICE = "code-file";

const stored = new Signal(/** @type {StoredFile[]} */ ([]));
const visitors = new Signal(/** @type {Visitor[]} */ ([]));
/** The name and the text of the open file. */
export const [openName, code] = [new Signal(FIRST_NAME), new Signal(formula)];
/** Whether it came with a link or a file, and has been neither edited nor run here. */
export const foreign = new Signal(false);
export const names = computed(() => {
  const all = [...stored.value, ...visitors.value].map(({ name }) => name);
  return [...new Set([...all, openName.value])].sort();
});

const NOTHING_YET = newDocument(KIND);
let document = NOTHING_YET;
/** @type {string | undefined} Of the open file's document, if it has one. */
let openId;
/** @type {Map<string, {time: number, text: string}>} By id. */
const texts = new Map();

/** @param {string} name */
const folderOf = (name) => name.slice(0, name.lastIndexOf("/") + 1);
/** @param {string} name */
export const baseOf = (name) => name.slice(folderOf(name).length);
/** @param {string} name */
const storedAs = (name) => stored.value.find((file) => file.name === name);

/** Whether this tab had a stored file open before a reload. */
export const hadStoredFile = Boolean(tabChoice(CHOICE));

/** @param {Label} label One from before files had names is titled by its first line. */
function nameIn({ name, title }) {
  const given = name ?? say(title);
  if (/\.py$/i.test(given)) return given.replace(/\.py$/i, ".py");
  return `${(given.match(/[\p{L}\p{N}_]+/gu) ?? ["code"]).join("_").slice(0, LONGEST_STEM)}.py`;
}

/** @type {(wanted: string, taken?: string[]) => string} helper.py, helper_2.py, and so on. */
function freeName(wanted, taken = stored.value.map(({ name }) => name)) {
  let name = wanted;
  for (let n = 2; taken.includes(name); n++) name = wanted.replace(/\.py$/, `_${n}.py`);
  return name;
}

/** @type {(name: string, text: string) => About} */
export function aboutCode(name, text) {
  const lines = text.trimEnd().split("\n");
  const first = lines.find((line) => /[\p{L}\p{N}]/u.test(line) && !/^(import|from) /.test(line));
  const about = first ? ` · ${first.replace(/^[\s#"']+|["']+$/g, "").slice(0, 60)}` : "";
  const detail = phrase(`Lines: ${lines.length}${about}`, `${lines.length} 行${about}`);
  return { title: name, detail, key: digestOf(text) };
}

/** Of two documents with one name, as two tabs or a backup can make, the later keeps it. */
async function list() {
  const labels = (await store.list(KIND)).sort((one, other) => +!!one.copy - +!!other.copy);
  const taken = labels.map(nameIn);
  return (stored.value = labels.map((label, place) => {
    const name = taken[place];
    if (taken.indexOf(name) < place) taken[place] = freeName(name, taken);
    return { name: taken[place], label };
  }));
}

/** @param {StoredFile} file */
async function textIn({ label: { id, time } }) {
  if (id === openId) return code.value;
  if (texts.get(id)?.time !== time) texts.set(id, { time, text: (await textOf(id)) ?? "" });
  return texts.get(id)?.text ?? "";
}

/** @returns {Promise<Record<string, string>>} The texts of a folder's stored files, by base name. */
async function textsIn(folder = "") {
  const files = (await list()).filter(({ name }) => folderOf(name) === folder);
  const pairs = files.map(async (file) => [baseOf(file.name), await textIn(file)]);
  return Object.fromEntries(await Promise.all(pairs));
}

/** @returns {Promise<Record<string, string>>} What the open file can import, itself included. */
export async function importable() {
  const folder = folderOf(openName.value);
  const beside = visitors.value.filter(({ name }) => folderOf(name) === folder);
  const visiting = beside.map(({ name, text }) => [baseOf(name), text]);
  return { ...Object.fromEntries(visiting), ...(await textsIn(folder)) };
}

/** @type {(file: Visitor, found?: typeof document) => void} */
function show(file, found) {
  document.close();
  [document, openId] = [found ?? newDocument(KIND), found?.id];
  [openName.value, code.value, foreign.value] = [file.name, file.text, Boolean(file.foreign)];
  tabChoice(CHOICE, openId ?? "");
}

/** @type {(id: string, wanted?: () => boolean) => Promise<boolean>} Says whether it is there. */
export async function openStored(id, wanted = () => true) {
  const [files, found] = await Promise.all([list(), editedDocument(KIND, id)]);
  const [file, text] = [files.find(({ label }) => label.id === id), found.parts.value.file];
  if (file && wanted())
    show({ name: file.name, text: typeof text === "string" ? text : "" }, found);
  else found.close();
  return Boolean(file);
}

/** @param {string} name */
export async function openFile(name) {
  const [file, visitor] = [storedAs(name), visitors.value.find((one) => one.name === name)];
  if (file) await openStored(file.label.id);
  else if (visitor) show(visitor);
}

/** Open what this tab had open, or else the latest, unless the user has gone on meanwhile. */
async function openUsual() {
  const before = document;
  const undisturbed = () => document === before && !before.about;
  const files = await list();
  const usual = files.find(({ label }) => label.id === tabChoice(CHOICE)) ?? files[0];
  if (!usual) return undisturbed() && visit(FIRST_NAME, formula, { wanted: undisturbed });
  await openStored(usual.label.id, undisturbed);
}

/** @param {string} text */
export function edit(text) {
  const [name, own] = [openName.value, storedAs(openName.value)];
  if (!openId) keepVisitorsBut(name);
  else if (own && nameIn(own.label) !== name) void store.rename(own.label, name);
  void document.write({ file: text }, aboutCode(name, text));
  tabChoice(CHOICE, (openId = document.id));
  [code.value, foreign.value] = [text, false];
}

/** @param {string} edited They import one another, so they are kept together. */
function keepVisitorsBut(edited) {
  for (const { name, text } of visitors.value)
    if (name !== edited) void store.put(KIND, newId(), aboutCode(name, text), { file: text });
  visitors.value = [];
}

/**
 * Open a text as a new file of the user's.
 * @param {string} wanted Its name, if that is free.
 * @param {string} text
 * @param {{beside?: boolean}} [options] Whether it belongs in the open file's folder.
 */
export async function addFile(wanted, text, { beside = false } = {}) {
  if (beside && !openId) edit(code.value);
  await list();
  const name = freeName((beside ? folderOf(openName.value) : "") + wanted);
  visitors.value = [];
  show({ name, text });
  edit(text);
}

/**
 * Show code without storing it. If the user has that very code, it is their file that opens.
 * @param {string} name Unless that is taken.
 * @param {string} text
 * @param {{imports?: Record<string, string>, foreign?: boolean, wanted?: () => boolean}} [options]
 */
export async function visit(
  name,
  text,
  { imports = {}, foreign = false, wanted = () => true } = {},
) {
  const brought = Object.entries(imports);
  /** @param {string} folder */
  const hasImports = async (folder) => {
    const own = brought.length ? await textsIn(folder) : {};
    return brought.every(([name, text]) => own[name] === text);
  };
  const key = digestOf(text);
  for (const { name, label } of await list())
    if (label.key === key && (await hasImports(folderOf(name))))
      return void (await openStored(label.id, wanted));
  let folder = !foreign && (await hasImports("")) ? "" : "shared/";
  const used = stored.value.map(({ name }) => folderOf(name));
  for (let n = 2; folder && used.includes(folder); n++) folder = `shared_${n}/`;
  const others = folder ? brought.map(([name, text]) => ({ name: folder + name, text })) : [];
  const taken = [...stored.value, ...others].map(({ name }) => name);
  const main = { name: freeName(folder + name, taken), text };
  if (!wanted() && !openId) return;
  visitors.value = [main, ...others].map((file) => ({ ...file, foreign }));
  if (wanted()) show(visitors.value[0]);
}

/**
 * Store a file from the user's disk under its own name, by which others import it. One that had
 * the name gets another, or goes to the trash if nothing was typed into it here.
 * @param {string} name
 * @param {string} text
 * @returns {Promise<string | undefined>} That other name.
 */
export async function takeIn(name, text) {
  const old = (await list()).find((file) => file.name === name);
  if (old && (await textIn(old)) === text) return undefined;
  const other = old && !old.label.facts?.dropped ? freeName(name) : undefined;
  visitors.value = visitors.value.filter((visitor) => visitor.name !== name);
  if (old && old.label.id === openId) show({ name, text });
  if (old) void (other ? store.rename(old.label, other) : store.trash(old.label.id));
  const about = { ...aboutCode(name, text), facts: { dropped: true } };
  void store.put(KIND, newId(), about, { file: text });
  await list();
  return other;
}

/** @param {string} name The open file's from now on. It must be free. */
export async function rename(name) {
  if (!openId) edit(code.value);
  void store.rename({ kind: KIND, id: document.id }, name);
  openName.value = name;
  await list();
}

/** Move the open file to the trash. */
export async function discard() {
  const gone = openId;
  visitors.value = [];
  show({ name: openName.value, text: "" });
  if (gone) await store.trash(gone);
  await openUsual();
  return gone;
}

/** @type {(was: string, now: string) => import("../page/language.js").Phrase} */
const parted = (was, now) =>
  phrase(
    `Another tab has changed ${was} too. Your version here goes on as ${now}.`,
    `另一个标签页也修改了 ${was}。这里的版本已改名为 ${now}。`,
  );

/** List the files, open one, and from now on follow what Saves and other tabs do to them. */
export async function followStore() {
  const follow = latestOnly(async () => {
    const open = document;
    await open.refresh();
    const files = await list();
    if (open !== document || !openId) return;
    const here = () => open === document;
    // What was only read here shows another tab's change. What was typed here goes on by itself.
    if (open.parted && !open.about) return openStored(openId, () => here() && !open.about);
    if (openId !== open.id) tabChoice(CHOICE, (openId = open.id));
    const own = files.find(({ label }) => label.id === openId);
    if (own?.label.copy && own.name !== openName.value && nameIn(own.label) !== own.name)
      notify(parted(openName.value, own.name));
    if (own) openName.value = own.name;
    else if ((await store.label(openId))?.shelf === TRASH && here()) await discard();
  });
  store.changesOf(KIND).subscribe(() => void follow());
  if (document === NOTHING_YET) await openUsual();
}
