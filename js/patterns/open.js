/**
 * Opening whatever arrives, by its content. Other features may claim it first; then it is tried as
 * a run file, and last as a pattern. These functions reject with an error that `complain` can show.
 */

import { phrase } from "../page/language.js";
import { PythonError } from "../runtime/errors.js";
import { openRun } from "../session/actions.js";
import { ask } from "../session/session.js";
import { choose } from "./choose.js";
import { keepData, lacksTable, openPattern, useTable } from "./pattern.js";

/** @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} Input A file; pasted text has no name. */
/** @typedef {(files: Input[]) => Promise<boolean>} Opener Says whether it took the files. */
/** @typedef {(file: Input) => Promise<unknown>} Use What to do with a pattern. */

/** A bigger file is spared one trip to Python. */
const LARGEST_TABLE_BYTES = 2 ** 24;

/** @type {Opener[]} */
const openers = [];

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
 * @param {Uint8Array<ArrayBuffer>} bytes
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
  const tables = await Promise.all(inputs.map(tableIn));
  const files = inputs.filter((_, index) => !tables[index]);
  if (!files.length) return useTable(`${tables.at(-1)}`);
  for (const opener of openers) if (await opener(files)) return;
  const left = files.length > 1 ? await keepData(files) : files;
  const file = left[left.length > 1 ? await choose(left.map(({ name }) => name)) : 0];
  if (!file) return;
  const run = await ask("patterns.run_text", { data: file.bytes });
  await (run === null ? use(file) : openRun(run));
}

/** @param {Input} file Of a rule table, which is known from now on; or any other. */
const tableIn = ({ bytes, name }) =>
  bytes.length > LARGEST_TABLE_BYTES
    ? null
    : // A pasted table has no name, but may be the one that a pattern waits for.
      ask("rules.load", { data: bytes, name: name || (lacksTable?.table ?? "") });
