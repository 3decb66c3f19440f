/** Runs in the store: named saves, and the autosaves of runs that were edited or only played. */

import { grouped, joined, phrase } from "../page/language.js";
import { FOLDER, prefer, preference } from "../page/storage.js";
import { newId, store } from "../store/index.js";
import { migrate, moveRecords, oldRecords } from "../store/migration.js";

/** @import { Summary } from "../runtime/commands.js" */
/** @import { About, Label } from "../store/store.js" */

export const KINDS = { named: "run", edited: "autosave", played: "played" };
const PROGRESS = `${FOLDER} reached`;
/** These hold nothing that the user made, so the older ones go. */
const MOST_PLAYED = 5;

/** @type {(summary: Summary, name?: string) => About} */
function aboutRun({ generation, population, rule, model, poster }, name) {
  const [when, cells] = [grouped(generation), grouped(population)];
  const detail = joined(
    phrase(`Generation ${when}`, `第 ${when} 代`),
    model ? "" : phrase(` · population ${cells}`, ` · ${cells} 个细胞`),
    name ? joined(" · ", model ?? rule) : "",
  );
  return { title: name ?? model ?? rule, detail, facts: { generation, poster } };
}

/** @type {(name: string, summary: Summary, file: string) => Promise<boolean>} */
export const storeNamed = (name, summary, file) =>
  store.put(KINDS.named, newId(), aboutRun(summary, name), { file });

/**
 * @param {{id: string, kind: "edited" | "played", address: string}} slot
 * @param {{summary: Summary, text: string}} run
 * @param {string} [replacing] The id of an autosave that this one takes the place of.
 */
export async function storeAutosave({ id, kind, address }, { summary, text }, replacing) {
  const about = { ...aboutRun(summary), key: address };
  await store.put(KINDS[kind], id, about, { file: text }, { replacing });
  if (kind !== "played") return;
  for (const old of (await store.list(KINDS.played)).slice(MOST_PLAYED)) await store.erase(old);
}

/**
 * Note how far an autosave has come. Unlike the store, this is quick enough for every frame.
 * @param {{id: string, generation: string}} progress
 */
export function noteProgress(progress) {
  prefer(PROGRESS, JSON.stringify({ ...progress, time: Date.now() }));
}

/** @type {(label: Label) => string} */
export function generationOf({ id, time, facts }) {
  const noted = JSON.parse(preference(PROGRESS) ?? "{}");
  return noted.id === id && noted.time > time ? noted.generation : facts?.generation;
}

export function migrateRuns() {
  migrate(Object.values(KINDS), async () => {
    for (const [key, label] of await oldRecords("label/")) {
      if (label?.version !== 1) continue;
      const { id, name, time, address } = label;
      const kind = KINDS[/** @type {keyof typeof KINDS} */ (label.kind)];
      const file = (await oldRecords(`run/${id}`)).get(`run/${id}`);
      const about = { ...aboutRun(label, name), key: address, time };
      await moveRecords([key, `run/${id}`], [{ kind, id, about, parts: { file } }]);
    }
  });
}
