/**
 * Autosaving: in the tab's own memory for a reload, and on the shelf for a later visit.
 *
 * Each edit gives the run a new id, and a page deletes only ids that it made itself. So tabs that
 * began from one autosave part without overwriting each other. An embed stays off the shelf.
 */

import { embedded } from "../page/address.js";
import { Signal } from "../page/signal.js";
import { halt } from "../session/actions.js";
import { logged, saveNow, settings } from "../session/log.js";
import { reading } from "../session/readings.js";
import { inTurn } from "../session/session.js";
import { discardOldAutosaves, newId, noteLastWord, shelve } from "./shelf.js";
import { currentAddress, forget, mark, remember } from "./tab.js";

/** @import { Entry } from "../session/log.js" */
/** @typedef {{id: string, kind: "edited" | "played", own: boolean}} Edition */

/** False while the last attempt to store the run has failed. */
export const saving = new Signal(true);

/** @type {Edition} */
let edition;
/** @type {{revision: number, settings: object, generation: string} | null} What was last stored. */
let stored = null;
/** Whether the address alone would give this run, so that there is nothing to keep. */
let pristine = true;
let address = "";

/** @type {(generation: string, leaving?: boolean) => import("./tab.js").Bookmark} */
function bookmark(generation, leaving = false) {
  const { id, kind, own } = edition;
  return { address, id, kind, generation, handedOver: leaving && own };
}

/**
 * Autosave from here on.
 * @param {import("../session/first-run.js").Opened} opened The run that was just put on the board.
 * @param {Edition} [resumed] The autosave that it came from.
 */
export function keepFrom({ revision, goal }, resumed) {
  // The page that handed an autosave over may have gone before its last write, so that is redone.
  stored = { revision, settings: settings.value, generation: resumed?.own ? "" : goal };
  edition = resumed ?? { id: newId(), kind: "played", own: true };
  pristine = !resumed;
  address = currentAddress();
  if (pristine) forget();
}

/** The address has changed, but the run has not. */
export function followAddress() {
  address = currentAddress();
  noteGeneration(false);
}

/**
 * Put another run on the board, leaving this one among the earlier autosaves.
 * @param {() => Promise<import("../session/first-run.js").Opened>} open
 * @param {Edition} [resumed]
 */
export async function setAsideFor(open, resumed) {
  await halt();
  await saveNow();
  const before = stored;
  stored = null;
  try {
    keepFrom(await open(), resumed);
  } catch (error) {
    // A cancelled replay may have left the other run on the board.
    [stored, edition.own] = [before, false];
    throw error;
  } finally {
    await saveNow();
  }
}

/** Leave the autosave as it is now, so that the next change begins another. */
export function spareAutosave() {
  return inTurn(() => saveNow().then(() => stored && (edition.own = false)));
}

/** @param {Entry | null} entry */
function store(entry) {
  if (!entry || !stored) return;
  const { text, summary, revision } = entry;
  const edited = revision !== stored.revision || entry.settings !== stored.settings;
  const changed = edited || summary.generation !== stored.generation;
  if (pristine && !changed) return;
  const replaced = edited && edition.own ? edition.id : undefined;
  if (edited) edition = { id: newId(), kind: "edited", own: true };
  [stored, pristine] = [{ ...entry, generation: summary.generation }, false];

  const remembered = remember(bookmark(summary.generation), text);
  if (embedded) return void (saving.value = remembered);
  // A tab that has only the shelf to rely on needs a copy that no other tab will delete.
  const borrowed = !remembered && !edition.own;
  if (borrowed) {
    edition = { ...edition, id: newId(), own: true };
    mark(bookmark(summary.generation));
  }
  if (!changed && !borrowed) return;
  shelve({ id: edition.id, kind: edition.kind, address, ...summary }, text, replaced)
    .then(discardOldAutosaves)
    .then(
      () => (saving.value = true),
      () => (saving.value = false),
    );
}

/** In play the log lags behind the board, but replay needs only the generation to catch up. */
function lagging() {
  const entry = logged.value;
  return stored && entry?.revision === reading.value.revision ? entry : null;
}

/** @param {boolean} leaving */
function noteGeneration(leaving) {
  if (!stored || pristine) return;
  const { population } = reading.value;
  const { generation } = lagging() ? reading.value : stored;
  if (generation) mark(bookmark(generation, leaving));
  if (generation === stored.generation || embedded) return;
  noteLastWord({ id: edition.id, generation, population });
}

function storeLatest() {
  const [entry, { generation, population }] = [lagging(), reading.value];
  if (!entry || generation === stored?.generation) return;
  store({ ...entry, summary: { ...entry.summary, generation, population } });
}

export function startAutosaving() {
  logged.watch(store);
  reading
    .part(({ generation }) => generation)
    .watch(() => (pristine ? storeLatest() : noteGeneration(false)));
  // A phone may end a hidden page without another word.
  let leaving = false;
  const hide = () => (storeLatest(), noteGeneration(leaving));
  document.addEventListener("visibilitychange", () => document.hidden && hide());
  addEventListener("pagehide", () => ((leaving = true), hide()));
  addEventListener("pageshow", () => noteGeneration((leaving = false)));
}
