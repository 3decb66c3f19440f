/**
 * Autosaving: in the tab's own memory for a reload, and in the database for a later visit. An embed
 * stays out of the database.
 */

import { embedded } from "../page/address.js";
import { partOf } from "../page/signal.js";
import { halt } from "../session/actions.js";
import { logged, saveNow } from "../session/log.js";
import { reading } from "../session/readings.js";
import { status } from "../session/session.js";
import { newId, store } from "../store/index.js";
import { noteProgress, storeAutosave } from "./runs.js";
import { Slots } from "./slots.js";
import { currentAddress, forget, mark, remember } from "./tab.js";

/** @import { Entry } from "../runtime/commands.js" */
/** @import { Opened } from "../session/first-run.js" */
/** @import { Logged } from "../session/log.js" */
/** @import { Slot, Origin } from "./slots.js" */

export const slots = new Slots(newId);

let address = currentAddress();
/** While a run is being opened, it is not yet known which autosave it belongs to. */
let opening = 0;
let settingsEdits = 0;

/** The address has changed, but the run has not. */
export function followAddress() {
  address = currentAddress();
  noteGeneration(false);
}

/**
 * Open a run that needs no new autosave, since it is one already or the address gives it.
 * @param {() => Promise<Opened>} open
 * @param {Origin} [origin]
 */
export async function openKnown(open, origin) {
  await halt();
  await saveNow();
  opening += 1;
  try {
    const { number, goal } = await open();
    slots.adopt(number, goal, origin);
    address = currentAddress();
  } finally {
    opening -= 1;
    await saveNow();
  }
}

/** @type {(slot: Slot, generation: string, leaving?: boolean) => import("./tab.js").Bookmark} */
function bookmark({ id, kind, own }, generation, leaving = false) {
  const before = slots.of(logged.value?.behind ?? null);
  const behind = before && { id: before.id, kind: before.kind, generation: before.generation };
  return { address, id, kind, generation, handedOver: leaving && own, behind };
}

/** @type {(entry: Entry, slot: Slot, superseded?: string) => void} */
function autosave(entry, { id, kind }, superseded) {
  if (!embedded && !entry.blank) void storeAutosave({ id, kind, address }, entry, superseded);
}

/** @param {Logged | null} log */
function storeLog(log) {
  if (!log) return;
  for (const entry of log.replaced) {
    const { slot, changed, superseded } = slots.update(entry);
    if (changed) autosave(entry, slot, superseded);
  }
  if (opening) return;
  const touched = log.settingsEdits !== settingsEdits;
  const { slot, changed, superseded } = slots.update(log.current, touched);
  const behind = slots.of(log.behind);
  settingsEdits = log.settingsEdits;
  if (slot.pristine && !behind) return forget();
  const { generation } = slot;
  const remembered = remember(bookmark(slot, generation), log.current.text, behind?.text);
  if (embedded) return void store.records.note("embed", remembered);
  // A tab that has only the database to rely on needs a copy that no other tab will delete.
  const borrowed = !remembered && (!slot.own || slot.pristine);
  if (borrowed) {
    Object.assign(slot, { id: newId(), own: true, pristine: false });
    mark(bookmark(slot, generation));
  }
  if (changed || borrowed) autosave(log.current, slot, superseded);
}

/** In play the log lags behind the board, but replay needs only the generation to catch up. */
function lagging() {
  return logged.value?.revision === reading.value.revision ? logged.value : null;
}

const lastStored = () => (opening ? undefined : slots.of(logged.value?.current.number ?? null));

/** @param {string} id Of an autosave. */
export const isOnBoard = (id) => lastStored()?.id === id;

/** @param {boolean} leaving */
function noteGeneration(leaving) {
  const slot = lastStored();
  if (!slot || slot.pristine) return;
  const { generation } = lagging() ? reading.value : slot;
  if (generation) mark(bookmark(slot, generation, leaving));
  if (generation === slot.generation || embedded) return;
  noteProgress({ id: slot.id, generation });
}

function storeLatest() {
  const [log, { generation, population }] = [lagging(), reading.value];
  if (!log || generation === lastStored()?.generation) return;
  const current = { ...log.current, summary: { ...log.current.summary, generation, population } };
  storeLog({ ...log, current, replaced: [] });
}

export function startAutosaving() {
  logged.subscribe(storeLog);
  status.subscribe((now) => now === "error" && (slots.clear(), (logged.value = null)));
  partOf(reading, ({ generation }) => generation).subscribe(() =>
    lastStored()?.pristine ? storeLatest() : noteGeneration(false),
  );
  // A phone may end a hidden page without another word.
  let leaving = false;
  const hide = () => (storeLatest(), noteGeneration(leaving));
  document.addEventListener("visibilitychange", () => document.hidden && hide());
  addEventListener("pagehide", () => ((leaving = true), hide()));
  addEventListener("pageshow", () => noteGeneration((leaving = false)));
}
