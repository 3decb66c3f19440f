/**
 * Opening a pattern, a map or a table. One that names no rule leaves the rule or model in force,
 * and its file is kept with the run for code to read.
 */

import { putToolDown } from "../board/tools.js";
import { attach, keptWords, received, references as runsFiles } from "../data/index.js";
import { joined, phrase } from "../page/language.js";
import { announce, complain, notify } from "../page/notices.js";
import { partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { ask } from "../session/session.js";
import { choose } from "./choose.js";
import { CHOOSE_STATES, chooseStates } from "./key.js";

/** @import { Words } from "../page/language.js" */
/** @import { Action } from "../page/notices.js" */
/** @import { Meaning, OpenedPattern } from "../runtime/commands.js" */
/** @import { Input } from "./open.js" */
/**
 * @typedef {object} Choices
 * @property {string} [member] Which file of a zip.
 * @property {boolean} [swapped] Whether live and dead are the opposite of the guess.
 * @property {Record<string, string>} [key] Which symbol is which state.
 */

export const READING = phrase("Reading the pattern…", "正在读取图案…");
const OPENING = { stop: true, title: phrase("Opening the pattern…", "正在打开图案…") };
const DATA = /\.(csv|tsv|txt|dat|json|geojson|xml|ya?ml|xlsx|np[yz]|asc|png|bmp|pbm)$/i;
const OFFER_MS = 15_000;
/** Sound files that cannot go on the board. */
const NO_MAP = ["not_a_map", "needs_key", "not_a_pattern", "no_layers"];

/** The Lab sets this: what to do with a series that the run has been given, if anything. */
export const series = {
  /** @type {(name: string) => Promise<Action[]>} Gives what is left to offer. */
  take: async () => [],
};

/** @type {AbortController | undefined} */
let underWay;
/** @type {{table: string, open: () => Promise<void>} | undefined} A pattern that waits for its rule. */
export let lacksTable;
let withdrawOffer = () => {};

/** @param {Input} file */
export const mayBeData = ({ name }) => DATA.test(name);

/** @param {Input} file Whether a text in the model's code is its name, or a path to it. */
const isReadByModel = ({ name }) =>
  Boolean(name) && [...`"'/`].some((mark) => explanation.value.model?.source.includes(mark + name));

/** @param {Input} file */
const replacedWords = ({ name }) =>
  phrase(
    `“${name}” has replaced the run's file of that name. Undo brings the old one back.`,
    `“${name}”已替换本次运行中的同名文件。撤销可以找回原来的文件。`,
  );

/** @param {...(Words | false | undefined)} said */
const sentences = (...said) =>
  joined(...said.flatMap((one) => (one ? [phrase(" ", ""), one] : [])).slice(1));

/** @param {string} name Of a table that has just arrived. */
export async function useTable(name) {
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
 * Make a pattern of the library the new run.
 * @param {string} name
 */
export const beginPattern = (name) => begun(change("patterns.open_entry", { name }, OPENING));

/** @param {Promise<OpenedPattern>} opening */
async function begun(opening) {
  const reply = await opening;
  putToolDown();
  announce(phrase("Pattern opened.", "图案已打开。"));
  return reply;
}

/** @type {(file: Input, choices?: Choices) => Promise<void>} */
export async function openPattern(file, choices = {}) {
  const read = await examine(file, choices);
  if (!read) return;
  if (read.members.length) {
    const member = read.members[await choose(read.members)];
    return member === undefined ? undefined : openPattern(file, { member });
  }
  const kept = !read.names_rule && mayBeData(file);
  // A map that is too large to be kept may still be opened.
  const references = (kept && (await received([file]).catch(complain))) || {};
  try {
    const reply = await begun(
      read.for_model
        ? change("patterns.lay", { ...argumentsOf(file, choices), references }, OPENING)
        : change("patterns.open_read", { references }, OPENING),
    );
    offerOtherReadings(file, choices, reply, Object.keys(references).length > 0);
  } catch (error) {
    await keepInstead(file, choices, error);
  }
}

/**
 * Of several files, keep those that are data.
 * @param {Input[]} files
 * @returns {Promise<Input[]>} Those that could go on the board.
 */
export async function keepData(files) {
  const left = [];
  const said = [];
  for (const file of files) {
    const run = !mayBeData(file) || (await ask("patterns.run_text", { data: file.bytes }));
    const read = run ? undefined : await examine(file, {}).catch(complain);
    if (run || read) left.push(file);
    if (read && !read.names_rule) said.push((await attached(file).catch(complain)) || undefined);
  }
  // A map that is left alone opens, and says so itself.
  if (left.length > 1 && said.some(Boolean)) notify(sentences(...said));
  return left;
}

/** @type {(file: Input, choices: Choices) => Choices & {data: Uint8Array, name: string}} */
const argumentsOf = ({ bytes, name }, choices) => ({ data: bytes, name, ...choices });

/** @type {(file: Input, choices: Choices) => Promise<import("../runtime/commands.js").Read | void>} Gives nothing if the file has been dealt with. */
async function examine(file, choices) {
  underWay?.abort(); // the later of two files wins
  const { signal } = (underWay = new AbortController());
  lacksTable = undefined;
  // The model decides for itself what to do with a file that it reads.
  if (isReadByModel(file) && !choices.key) return keep(file);
  const args = { ...argumentsOf(file, choices), model: Boolean(reading.value.model) };
  try {
    return await ask("patterns.read", args, { title: READING, signal });
  } catch (/** @type {any} */ error) {
    const { table, tables } = error.details ?? {};
    if (table) lacksTable = { table, open: () => openPattern(file, choices) };
    // A zip may hold nothing but tables.
    return tables?.length ? useTable(tables[0]) : keepInstead(file, choices, error);
  }
}

/** @param {Input} file Gives what to say of it, or false if the user would rather not keep it. */
async function attached(file) {
  const before = runsFiles.value[file.name];
  if (!(await attach([file]))) return false;
  return before && before !== runsFiles.value[file.name] ? replacedWords(file) : keptWords(file);
}

/** @param {Input} file */
async function keep(file) {
  const said = await attached(file);
  if (said) notify(said);
}

/** @type {(file: Input, choices: Choices, error: any) => Promise<void>} */
async function keepInstead(file, choices, error) {
  const { key, series: isSeries } = error.details ?? {};
  const kept = NO_MAP.includes(error.code) && mayBeData(file);
  if (!kept && !key) throw error;
  const said = kept && (await attached(file));
  if (kept && !said) return;
  const actions = isSeries ? await series.take(file.name) : keyActions(file, choices, key ?? []);
  const words = sentences(!(isSeries && said) && error.phrase, said);
  const dismiss = notify(words, { actions, stay: !isSeries });
  if (isSeries) setTimeout(dismiss, OFFER_MS); // The Fit panel goes on offering the table.
}

/** @type {(file: Input, choices: Choices, meanings: Meaning[]) => Action[]} */
function keyActions(file, { member }, meanings) {
  const open = (/** @type {Record<string, string>} */ key) =>
    openPattern(file, { member, key }).catch(complain);
  const act = () => chooseStates(meanings, open).catch(complain);
  return meanings.length ? [{ label: CHOOSE_STATES, act }] : [];
}

/** @type {(file: Input, choices: Choices, reply: OpenedPattern, kept: boolean) => void} */
function offerOtherReadings(file, choices, { guess, key = [] }, kept) {
  if (!guess && !kept) return;
  const act = () => openPattern(file, { ...choices, swapped: !choices.swapped }).catch(complain);
  const swap = guess?.opposite ? [{ label: guess.opposite, act }] : [];
  const actions = [...swap, ...keyActions(file, choices, key)];
  withdrawOffer = notify(sentences(guess?.notice, kept && keptWords(file)), { actions });
}

// Once the run is changed or replaced, the offer is no longer about what the board shows.
partOf(reading, ({ revision }) => revision).subscribe(() => withdrawOffer());
