/**
 * Results that outlive the page: a study's recipe, and its finished trials in batches.
 *
 * A trial's rows depend on the recipe alone, and a batch is never rewritten, so tabs that go on
 * with one study only add to it. Each tab notes which study it shows in each place.
 */

import { embedded } from "../page/address.js";
import { SCOPE, keepRecords, record, recordsUnder } from "../page/storage.js";
import { Job } from "./job.js";

/** @import { Trial } from "./job.js" */
/** @typedef {"classic" | "own" | "map"} Place */
/** @typedef {{version: number, id: string, used: number, recipe: object}} Study */
/** @typedef {{key: string, trials: Trial[]}} Batch */

/** Python opens the recipes and rows of each earlier one. */
export const VERSION = 2;
/** Those used longest ago are deleted. Another tab may be showing any of these. */
const MOST_KEPT = 20;
const REST_MS = 1000;

const [STUDY, TRIALS, LATEST] = ["results:study:", "results:trials:", "results:latest:"];

/** @type {Map<Place, () => unknown>} */
const onLeaving = new Map();
document.addEventListener("visibilitychange", () => onLeaving.forEach((store) => store()));

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {Place} place An embed shares its tab with others, which have other addresses. */
const nameInTab = (place) => `${SCOPE} results ${place} ${embedded ? location.href : ""}`;

/**
 * @param {Place} place
 * @param {string} [id] Empty for none.
 * @returns {string | null} What this tab shows there.
 */
function inTab(place, id) {
  try {
    if (id !== undefined) sessionStorage.setItem(nameInTab(place), id);
    return sessionStorage.getItem(nameInTab(place));
  } catch {
    return null;
  }
}

/**
 * Store a new job, and its trials as they finish.
 * @param {Place} place
 * @param {Job} job
 */
export function keepJob(place, job) {
  const id = newId();
  inTab(place, id);
  follow(place, job, id, embedded ? {} : { [LATEST + place]: id }).then(deleteOldest);
}

/**
 * What this tab last showed in a place or, in a new tab, what was last started there.
 * @param {Place} place
 * @param {() => boolean} wanted Whether the place is still free.
 */
export async function storedJob(place, wanted) {
  // Where storage is blocked, nothing was stored.
  const study = await storedStudy(place).catch(() => undefined);
  if (!study || study.version > VERSION) return undefined;
  /** @type {Batch[]} */
  const batches = await recordsUnder(`${TRIALS}${study.id}:`);
  const job = await Job.restore(study.recipe, [...new Map(batches.flatMap((one) => one.trials))]);
  if (!wanted()) return undefined;
  inTab(place, study.id);
  follow(place, job, study.id, {}, study.version);
  return job;
}

/** @param {Place} place Leave it empty, after a reload too. */
export async function forgetJob(place) {
  const id = inTab(place);
  inTab(place, "");
  const latest = await record(LATEST + place).catch(() => undefined);
  if (latest && latest === id)
    await keepRecords(`${place} results`, { [LATEST + place]: undefined });
}

/** @type {(place: Place) => Promise<Study | undefined>} */
async function storedStudy(place) {
  const id = inTab(place) ?? (embedded ? "" : await record(LATEST + place));
  return id ? record(STUDY + id) : undefined;
}

/**
 * @param {Place} place
 * @param {Job} job
 * @param {string} id
 * @param {Record<string, unknown>} unstored What fails to be stored is tried again with the next.
 */
function follow(place, job, id, unstored, version = VERSION) {
  /** @type {Trial[]} */
  let fresh = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const store = async () => {
    clearTimeout(timer);
    timer = undefined;
    const key = `${TRIALS}${id}:${newId()}`;
    const study = { version, id, used: Date.now(), recipe: job.plan.recipe };
    /** @type {Record<string, unknown>} */
    const records = { ...unstored, [STUDY + id]: study };
    if (fresh.length) records[key] = { key, trials: fresh };
    [fresh, unstored] = [[], {}];
    if (!(await keepRecords(`${place} results`, records))) unstored = { ...records, ...unstored };
  };
  job.finished.value = [];
  job.finished.subscribe((trials) => {
    for (const trial of trials) fresh.push(trial);
    if (fresh.length) timer ??= setTimeout(store, REST_MS);
  });
  const storeFresh = () => fresh.length && store();
  job.state.subscribe(storeFresh);
  onLeaving.set(place, storeFresh);
  return store();
}

async function deleteOldest() {
  /** @type {Study[]} */
  const studies = await recordsUnder(STUDY).catch(() => []);
  const ours = studies.filter(({ version }) => version <= VERSION);
  for (const { id } of ours.sort((one, other) => other.used - one.used).slice(MOST_KEPT)) {
    /** @type {Batch[]} */
    const batches = await recordsUnder(`${TRIALS}${id}:`);
    const keys = [STUDY + id, ...batches.map(({ key }) => key)];
    await keepRecords("old results", Object.fromEntries(keys.map((key) => [key, undefined])));
  }
}
