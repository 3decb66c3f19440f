/** Version 1 had one report, with a record for its title and one for each figure. */

import { migrate, moveRecords, oldRecords } from "../store/migration.js";
import { digestOf } from "../store/store.js";
import { REPORT, VERSION, aboutReport, figureParts } from "./report-document.js";

export function moveEarlierReport() {
  migrate([REPORT], async () => {
    const records = [...(await oldRecords("report:"))].filter(([, one]) => one?.version === 1);
    const figures = records.filter(([key]) => key.startsWith("report:figure:"));
    const parts = { title: new Map(records).get("report:title")?.text ?? "" };
    for (const [key, { order, title, source, table = [], image, note }] of figures) {
      const entry = { version: VERSION, title, table, image, figure: null, ...source };
      Object.assign(parts, figureParts(key.slice("report:figure:".length), entry, order, note));
    }
    const time = Math.max(0, ...figures.map(([, { order }]) => order)) || undefined;
    const about = { ...aboutReport(parts), time: time && Math.min(time, Date.now()) };
    // A tab of version 1 that is still open may add figures later, and those make a second report.
    const id = `report-1-${digestOf(JSON.stringify(parts.title) + records.map(([key]) => key))}`;
    await moveRecords(
      records.map(([key]) => key),
      [{ kind: REPORT, id, about, parts }],
    );
  });
}
