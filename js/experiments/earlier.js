/** The results and kept curves that version 1 stored, moved into the store. */

import { phrase } from "../page/language.js";
import { poster } from "../session/readings.js";
import { migrate, moveRecords, oldRecords } from "../store/migration.js";
import { same } from "../store/store.js";
import { curveDocument } from "./kept-curves.js";
import { isReadable, placeOf } from "./stored.js";

const [STUDY, TRIALS, LATEST] = ["results:study:", "results:trials:", "results:latest:"];
const KEPT = "results:kept-curves";

export function migrateResults() {
  migrate(["results"], moveResults);
  migrate(["curve"], moveCurves);
}

/** Each keeps its id, by which a tab that is still open knows what it shows. */
async function moveResults() {
  const latest = await oldRecords(LATEST);
  for (const [key, { id, used: time, ...study }] of await oldRecords(STUDY)) {
    if (!isReadable(study)) continue;
    const batches = await oldRecords(`${TRIALS}${id}:`);
    const trials = [...batches.values()].flatMap((batch) => batch.trials);
    const place = placeOf(study.recipe);
    const shown = latest.get(LATEST + place) === id;
    const about = { ...aboutStudy(study.recipe), time, key: shown ? place : "" };
    await moveRecords(
      [key, ...batches.keys(), ...(shown ? [LATEST + place] : [])],
      [{ kind: "results", id, about, parts: { study, trials } }],
    );
  }
}

/** @param {Record<string, any>} recipe Python is not there yet to say it better. */
function aboutStudy({ classic, settings }) {
  if (classic) return { title: poster.classics[classic]?.title ?? classic };
  if (!settings) return { title: phrase("Sensitivity map", "敏感度图") };
  return { title: phrase("Experiment", "实验"), detail: `${settings.vary}: ${settings.values}` };
}

/** The curves that were kept by one click become one document. */
async function moveCurves() {
  const kept = (await oldRecords(KEPT)).get(KEPT);
  if (kept?.version !== 1) return;
  /** @type {{varied: string, measure: string, caption: any, series: any[]}[]} */
  const clicks = [];
  for (const { series, ...about } of kept.curves) {
    const [last, curve] = [clicks.at(-1), { version: 1, ...about, series: [] }];
    const again = last?.series.some(({ label }) => same(label, series.label));
    if (again || !same({ ...last, series: [] }, curve)) clicks.push(curve);
    clicks.at(-1)?.series.push(series);
  }
  const title = phrase("Kept curve", "保留的曲线");
  const documents = clicks.map((curve) => curveDocument(curve, title));
  const first = Date.now() - documents.length;
  documents.forEach(({ about }, index) => Object.assign(about, { time: first + index }));
  await moveRecords([KEPT], documents);
}
