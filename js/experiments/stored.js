/**
 * Results as documents: a study's recipe in the part `study`, and its finished trials in batches.
 *
 * A trial's rows depend on the recipe alone, and a batch is never rewritten, so tabs that go on
 * with one study only add to it. Each tab notes which results it shows in each place.
 */

import { embedded } from "../page/address.js";
import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { showPanel } from "../page/panels.js";
import { tabChoice } from "../page/storage.js";
import { kinds, newId, store } from "../store/index.js";
import { digestOf } from "../store/store.js";
import { showInForm } from "./form.js";
import { Job } from "./job.js";

/** @import { Trial } from "./job.js" */
/** @typedef {"classic" | "own" | "map"} Place */
/** @typedef {{version: number, recipe: Record<string, any>, linked?: any}} Study `linked` is how a link showed it. */
/** @typedef {{linked?: any, name?: string, asked?: boolean}} Opened `asked` is whether the user has just chosen it. */

/** Python opens the recipes and rows of each earlier one. */
export const VERSION = 3;
const REST_MS = 1000;

const UNREADABLE = phrase(
  "These results are damaged, or are from a newer version of Life Lab.",
  "这些结果已损坏，或出自更新版本的生命实验室。",
);

/** @type {Map<Place, () => unknown>} */
const onLeaving = new Map();
document.addEventListener("visibilitychange", () => onLeaving.forEach((keep) => keep()));
/** @type {Map<Place, () => Promise<void>>} Of the places that are built. */
const loaders = new Map();
/** The results that Saves opened last. */
let askedFor = "";

/** @type {(place: Place, id?: string) => string | null} What this tab shows there, if anything. */
const inTab = (place, id) => tabChoice(`results ${place}`, id);

/** @type {(recipe: Record<string, any>) => Place} */
export const placeOf = (recipe) =>
  "classic" in recipe ? "classic" : "settings" in recipe ? "own" : "map";

/** @param {any} study */
export const isReadable = (study) =>
  study?.version <= VERSION && study.recipe?.constructor === Object;

export function declareResults() {
  kinds.set("results", {
    name: phrase("Results", "实验结果"),
    async open({ id }) {
      const study = (await store.read(id))?.parts.study;
      if (!isReadable(study)) return notify(UNREADABLE, { error: true });
      const place = placeOf(study.recipe);
      const load = loaders.get(place); // A panel that is built now loads by itself.
      inTab(place, (askedFor = id));
      showPanel(place === "map" ? "sensitivity" : "experiments");
      await load?.();
      if (place === "own") await showInForm(study.recipe);
    },
  });
}

/**
 * Store a new job, and its trials as they finish.
 * @param {Job} job
 * @param {unknown} [linked]
 * @param {unknown} [done] The trials of a link. All links to the same ones share a document.
 */
export function keepJob(job, linked, done) {
  const { recipe } = job.plan;
  const id = done ? digestOf(JSON.stringify([recipe, done])) : newId();
  inTab(placeOf(recipe), id);
  follow(job, id, { version: VERSION, recipe, linked })();
}

/**
 * Present what this tab last showed in a place or, in a new tab, what was last worked on there.
 * Do so again whenever Saves opens results of that place.
 * @param {Place} place
 * @param {(job: Job, opened: Opened) => unknown} present
 */
export function presentStored(place, present) {
  const load = async () => {
    const chosen = inTab(place);
    const [latest] = await store.list("results", { key: place, most: 1 });
    const id = chosen ?? (embedded || latest?.facts?.closed ? "" : latest?.id);
    const stored = id ? await store.read(id) : undefined;
    if (stored?.label.shelf !== "results" || !isReadable(stored.parts.study)) return;
    const { study, ...batches } = stored.parts;
    const trials = Object.values(batches).flat().filter(Array.isArray);
    const job = await Job.restore(study.recipe, [...new Map(/** @type {Trial[]} */ (trials))]);
    if (inTab(place) !== chosen) return; // The user has begun something else.
    inTab(place, stored.label.id);
    follow(job, stored.label.id, study);
    await present(job, { linked: study.linked, name: stored.label.name, asked: id === askedFor });
  };
  loaders.set(place, load);
  load().catch(complain);
}

/** @param {Place} place Leave it empty, after a reload too. Its results stay in Saves. */
export async function closeStored(place) {
  const id = inTab(place);
  inTab(place, "");
  if (id) await store.describe(id, { facts: { closed: true } });
}

/** @type {(job: Job, id: string, study: Study) => () => unknown} Gives what stores it at once. */
function follow(job, id, study) {
  const place = placeOf(study.recipe);
  const about = { title: job.plan.title, detail: job.plan.caption, key: embedded ? "" : place };
  /** @type {Trial[]} */
  let fresh = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const keep = () => {
    clearTimeout(timer);
    const batch = fresh.length ? { [`trials ${newId()}`]: fresh } : {};
    [timer, fresh] = [undefined, []];
    // The recipe goes with each batch, since the document may have been deleted meanwhile.
    return store.put("results", id, about, { study, ...batch });
  };
  job.finished.value = [];
  job.finished.subscribe((trials) => {
    for (const trial of trials) fresh.push(trial);
    if (fresh.length) timer ??= setTimeout(keep, REST_MS);
  });
  const keepFresh = () => fresh.length && keep();
  job.state.subscribe(keepFresh);
  onLeaving.set(place, keepFresh);
  return keep;
}
