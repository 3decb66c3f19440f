/**
 * A report as a document. It has a `title`, and for each figure the parts `figure:ID`, `note:ID` and
 * `order:ID`, so that tabs which change different things keep each other's. Figures go into the
 * latest report.
 */

import { phrase, say } from "../page/language.js";
import { newId, sharedDocument, store } from "../store/index.js";
import { same } from "../store/store.js";

/** @import { ReadReport, ReportEntry } from "../runtime/commands.js" */
/** @import { About, Parts } from "../store/store.js" */
/** @typedef {Awaited<ReturnType<typeof sharedDocument>>} Report */

export const [REPORT, VERSION] = ["report", 2];
export const UNTITLED = phrase("Lab report", "实验报告");

/** @type {ReturnType<typeof sharedDocument> | undefined} */
let opened;
export const currentReport = () => (opened ??= sharedDocument(REPORT));

/** @param {any} entry It may come from anybody's backup, and its picture must call no host. */
const isShowable = (entry) =>
  entry?.version <= VERSION &&
  `${entry.image}`.startsWith("data:image/png;base64,") &&
  Array.isArray(entry.table) &&
  entry.table.every(Array.isArray);

/** @param {Parts} parts The ids of its figures, in their order. */
export const idsIn = (parts) =>
  Object.keys(parts)
    .filter((part) => part.startsWith("figure:") && isShowable(parts[part]))
    .map((part) => part.slice("figure:".length))
    .sort((one, other) => parts[`order:${one}`] - parts[`order:${other}`]);

/** @type {(id: string, entry?: ReportEntry, order?: number, note?: string) => Parts} */
export const figureParts = (id, entry, order, note) => ({
  [`figure:${id}`]: entry,
  [`order:${id}`]: order,
  [`note:${id}`]: note,
});

/** @type {(parts: Parts) => About} */
export function aboutReport(parts) {
  const count = idsIn(parts).length;
  return {
    title: `${parts.title ?? ""}`.trim() || UNTITLED,
    detail: phrase(count === 1 ? "1 figure" : `${count} figures`, `${count} 幅图`),
  };
}

/** @type {(report: Report, changes: Parts) => Promise<boolean>} Gives whether they were stored. */
export const writeReport = (report, changes) =>
  report.write(changes, aboutReport({ ...report.parts.value, ...changes }));

/** @param {Parts} changes */
export async function changeReport(changes) {
  const report = await currentReport();
  void writeReport(report, changes);
  return report.parts.value;
}

/** @param {Parts} parts Of a report that becomes the latest. The one before stays in Saves. */
export async function beginReport(parts) {
  void store.put(REPORT, newId(), aboutReport(parts), parts);
  await (await currentReport()).refresh();
}

/** @param {ReadReport} read A file's. If Saves has this very report, that one is opened. */
export async function takeReport({ title, entries, notes }) {
  /** @type {(parts: Parts, name?: string) => unknown} As a file has it. */
  const content = (parts, name) => [
    say(name ?? aboutReport(parts).title),
    idsIn(parts).map((id) => [parts[`figure:${id}`], parts[`note:${id}`] ?? ""]),
  ];
  const figures = entries.map((entry, index) =>
    figureParts(`${index}`, entry, index, notes[index]),
  );
  const parts = Object.assign({ title }, ...figures);
  const { detail } = aboutReport(parts);
  for (const label of await store.list(REPORT)) {
    const stored = same(label.detail, detail) && (await store.read(label.id));
    if (stored && same(content(stored.parts, label.name), content(parts)))
      return store.restore(label.id);
  }
  return beginReport(parts);
}
