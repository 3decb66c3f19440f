/**
 * Opening whatever arrives, by its content. Other features may claim it first; then it is tried as
 * a run file, and last as a pattern. These functions reject with an error that `complain` can show.
 */

import { putToolDown } from "../board/tools.js";
import { phrase } from "../page/language.js";
import { announce, complain, notify } from "../page/notices.js";
import { partOf } from "../page/signal.js";
import { PythonError } from "../runtime/errors.js";
import { change, openRun } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";
import { choose } from "./choose.js";

/** @typedef {{name: string, bytes: Uint8Array}} Input A file; pasted text has no name. */
/** @typedef {(files: Input[]) => Promise<boolean>} Opener Says whether it took the files. */
/** @typedef {(file: Input) => Promise<unknown>} Use What to do with a pattern. */

export const READING = phrase("Reading the pattern…", "正在读取图案…");

/** A bigger file is spared one trip to Python. */
const LARGEST_TABLE_BYTES = 2 ** 24;

/** @type {Opener[]} */
const openers = [];
/** @type {AbortController | undefined} */
let underWay;
/** @type {{table: string, open: () => Promise<void>} | undefined} A pattern that waits for its rule. */
let lacksTable;
let withdrawGuess = () => {};

/** @param {Opener} opener Is offered all that arrives, before it is tried as a run or a pattern. */
export function addOpener(opener) {
  openers.push(opener);
}

/** @param {File[]} files */
export async function openFiles(files) {
  if (!files.length) return;
  await ask("patterns.check_size", { size: files.reduce((sum, { size }) => sum + size, 0) });
  await openInputs(await Promise.all(files.map(inputOf)), openPattern);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [name]
 * @param {Use} [use] By default a pattern becomes a new run.
 */
export async function openBytes(bytes, name = "", use = openPattern) {
  await ask("patterns.check_size", { size: bytes.length });
  await openInputs([{ name, bytes }], use);
}

/**
 * @param {string} text
 * @param {Use} [use]
 */
export function openText(text, use) {
  return openBytes(new TextEncoder().encode(text), "", use);
}

/** @param {File} file */
async function inputOf(file) {
  const { name } = file;
  try {
    return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (cause) {
    const words = phrase(
      `“${name}” could not be read. If it is a folder, open the files inside it.`,
      `无法读取“${name}”。如果它是文件夹，请打开其中的文件。`,
    );
    throw new PythonError("unreadable-file", words, { cause });
  }
}

/**
 * @param {Input[]} inputs
 * @param {Use} use
 */
async function openInputs(inputs, use) {
  const tables = await Promise.all(inputs.map(({ bytes }) => tableIn(bytes)));
  const files = inputs.filter((_, index) => !tables[index]);
  if (!files.length) return useTable(`${tables.at(-1)}`);
  for (const opener of openers) if (await opener(files)) return;
  const file = files[files.length > 1 ? await choose(files.map(({ name }) => name)) : 0];
  if (!file) return;
  const run = await ask("patterns.run_text", { data: file.bytes });
  await (run === null ? use(file) : openRun(run));
}

/** @param {Uint8Array} bytes Of a .rule file, whose table is known from now on; or of any other. */
const tableIn = (bytes) =>
  bytes.length > LARGEST_TABLE_BYTES ? null : ask("rules.load", { data: bytes });

/** @param {string} name Of a table that has just arrived. */
async function useTable(name) {
  if (lacksTable?.table.toLowerCase() === name.toLowerCase()) return lacksTable.open();
  await change("rules.choose", { rule: name });
  notify(
    phrase(
      `The board's rule is now ${name}. Patterns that name it will open.`,
      `棋盘的规则现在是 ${name}。使用该规则的图案都可以打开了。`,
    ),
  );
}

/**
 * @param {Input} file
 * @param {{member?: string, swapped?: boolean}} [choices] Which file of a zip, and which way round.
 */
async function openPattern(file, { member, swapped = false } = {}) {
  underWay?.abort(); // the later of two files wins
  const { signal } = (underWay = new AbortController());
  const args = { data: file.bytes, name: file.name, member, swapped };
  lacksTable = undefined;
  const members = await ask("patterns.read", args, { title: READING, signal }).catch((error) => {
    const { table, tables } = error.details ?? {};
    if (table) lacksTable = { table, open: () => openPattern(file, { member, swapped }) };
    if (!tables?.length) throw error;
    return useTable(tables[0]).then(() => null); // a zip of nothing but tables
  });
  if (!members) return;
  if (members.length) {
    const chosen = members[await choose(members)];
    if (chosen !== undefined) await openPattern(file, { member: chosen });
    return;
  }
  const { guess } = await beginPattern();
  if (!guess) return;
  const act = () => openPattern(file, { member, swapped: !swapped }).catch(complain);
  withdrawGuess = notify(guess.notice, { actions: [{ label: guess.opposite, act }] });
}

/**
 * Make a pattern the new run.
 * @param {string} [name] Of one in the library; without it, the one that was just read.
 */
export async function beginPattern(name) {
  const options = { stop: true, title: phrase("Opening the pattern…", "正在打开图案…") };
  const reply = await (name
    ? change("patterns.open_entry", { name }, options)
    : change("patterns.open_read", {}, options));
  putToolDown();
  announce(phrase("Pattern opened.", "图案已打开。"));
  return reply;
}

// Once the run is changed or replaced, the guess is no longer about what the board shows.
partOf(reading, ({ revision }) => revision).subscribe(() => withdrawGuess());
