/** The Report panel: figures with a note under each, to save as one HTML file and to open again. */

import "./figures.css";

import { filesToSend } from "../data/sending.js";
import { button, field, hint, iconButton, input, row } from "../page/controls.js";
import { el, owned, show } from "../page/dom.js";
import { download, fileName, filePicker } from "../page/files.js";
import { ICONS } from "../page/icons.js";
import { phrase, say } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { addPanel, showPanel } from "../page/panels.js";
import { Signal, partOf } from "../page/signal.js";
import { THIS_PAGE, site } from "../page/site.js";
import { ask } from "../session/session.js";
import { kinds, newId, store } from "../store/index.js";
import { moveEarlierReport } from "./earlier.js";
import { followFigureLinks, openFigure, openLink } from "./opening.js";
import {
  REPORT,
  UNTITLED,
  VERSION,
  beginReport,
  changeReport,
  currentReport,
  idsIn,
  figureParts,
  takeReport,
  writeReport,
} from "./report-document.js";
import { filesIn, numbered, reportFile } from "./report-file.js";

/** @import { ReportEntry } from "../runtime/commands.js" */
/** @import { Report } from "./report-document.js" */

const IN_LINKS = phrase("Data files in the figures' links", "图的链接中含有的数据文件");
const HOW = phrase(
  "Press “Add to report” under any chart, or under Patterns → Export for the board.",
  "在任何图表下方点击“加入报告”；棋盘图片则在“图案 → 导出”里。",
);
const NO_REPORT = phrase(
  "That file is not a report that Life Lab saved.",
  "该文件不是生命实验室保存的报告。",
);

const FIGURE = "figure";

let withdrawNotice = () => {};

/** @type {(figure: Omit<ReportEntry, "version" | "image" | "code">, png: Blob) => Promise<void>} */
export async function addToReport(figure, png) {
  const reader = new FileReader();
  await new Promise((resolve) => ((reader.onload = resolve), reader.readAsDataURL(png)));
  const entry = { version: VERSION, code: null, ...figure, image: `${reader.result}` };
  const before = (await currentReport()).parts.value;
  const order = Math.max(Date.now(), ...idsIn(before).map((id) => before[`order:${id}`] + 1 || 0));
  const count = idsIn(await changeReport(figureParts(newId(), entry, order))).length;
  withdrawNotice();
  withdrawNotice = notify(
    phrase(`Added to Lab → Report, as figure ${count}.`, `已加入“实验室 → 报告”，为图 ${count}。`),
  );
}

/** @param {{bytes: Uint8Array}[]} files Opens them if they are all reports, and says whether it did. */
export async function openReports(files) {
  const title = phrase("Reading the report…", "正在读取报告…");
  const reports = [];
  for (const { bytes: data } of files) {
    // A vast pattern is spared the trip to Python.
    const markup = data.subarray(0, 256).includes("<".charCodeAt(0));
    const read = markup && (await ask("figures.report_in", { data }, { title }));
    if (!read) return false;
    reports.push(read);
  }
  for (const read of reports) await takeReport(read);
  showPanel("report");
  notify(phrase("The report is open. Others stay in Saves.", "报告已打开。其他报告仍在“存档”里。"));
  return true;
}

/** @type {(report: Report, id: string) => Promise<void>} It goes to the trash, as a document of its own. */
async function removeFigure(report, id) {
  const [entry, order, note] = ["figure", "order", "note"].map(
    (part) => report.parts.value[`${part}:${id}`],
  );
  const [trashed, parts] = [newId(), figureParts(id, entry, order, note)];
  const about = { title: entry.title, detail: note, facts: { report: report.id } };
  void store.put(FIGURE, trashed, about, parts);
  await Promise.all([store.trash(trashed), changeReport(figureParts(id))]);
  const act = () => putBack(trashed);
  notify(phrase("The figure is in the trash.", "该图已移入回收站。"), {
    actions: [{ label: phrase("Put it back", "放回去"), act }],
  });
}

/** @param {string} id Of a figure that was removed. It goes into its report, if that is left. */
async function putBack(id) {
  const { label, parts } = (await store.read(id)) ?? {};
  if (!parts) return;
  await store.restore(`${label?.facts?.report}`);
  const report = await currentReport();
  await report.refresh();
  if (await writeReport(report, parts)) await store.erase({ kind: FIGURE, id });
}

/** @type {(report: Report, ids: string[], index: number) => HTMLElement} */
function entryView(report, ids, index) {
  const [id, n] = [ids[index], index + 1];
  /** @type {ReportEntry} */
  const { title, caption, image, figure, code } = report.parts.value[`figure:${id}`];
  const note = el("textarea", { rows: 3 });
  note.addEventListener("input", () => changeReport({ [`note:${id}`]: note.value }));
  partOf(report.parts, (parts) => `${parts[`note:${id}`] ?? ""}`).subscribe(
    (text) => text === note.value || (note.value = text),
  );
  /** @param {string | undefined} other */
  const swap = (other) => {
    const [parts, ours, theirs] = [report.parts.value, `order:${id}`, `order:${other}`];
    return other && changeReport({ [ours]: parts[theirs], [theirs]: parts[ours] });
  };
  const open = () => (figure ? openFigure(figure) : openLink(`${code}`));
  const opener = { class: "link", "aria-label": phrase(`Open figure ${n}`, `打开图 ${n}`) };
  return el(
    "li",
    { class: "section" },
    el(
      "header",
      {},
      el("h3", {}, numbered(n), title),
      iconButton(ICONS.up, phrase(`Move figure ${n} up`, `上移图 ${n}`), () =>
        swap(ids[index - 1]),
      ),
      iconButton(ICONS.down, phrase(`Move figure ${n} down`, `下移图 ${n}`), () => swap(ids[n])),
      iconButton(ICONS.close, phrase(`Remove figure ${n}`, `移除图 ${n}`), () =>
        removeFigure(report, id),
      ),
    ),
    el("img", { src: image, alt: caption }),
    figure && hint(caption),
    (figure || code) && row(button(phrase("Open figure", "打开图"), open, opener)),
    field(phrase(`Note under figure ${n}`, `图 ${n} 的说明`), note),
  );
}

/** @param {Report} report A name that it was given in Saves stands in place of its title. */
function titleBox(report) {
  const box = input("report_title", "", { placeholder: UNTITLED });
  const name = new Signal("");
  store.changes.subscribe(async () => (name.value = (await store.label(report.id))?.name ?? ""));
  const title = partOf(report.parts, (parts) => `${parts.title ?? ""}`);
  const update = () => {
    const text = name.value || title.value;
    if (text !== box.value) box.value = text;
  };
  for (const signal of [name, title]) signal.subscribe(update);
  box.addEventListener("input", () => {
    const changes = { title: box.value };
    if (name.value) void store.rename(report, "");
    name.value &&= box.value; // Until the title has it too, or the cursor would jump.
    void writeReport(report, changes);
    name.value = "";
  });
  return box;
}

/** @param {Report} report */
function reportView(report) {
  const title = titleBox(report);
  /** @type {string[]} */
  let without = [];
  const sent = el("div", { hidden: true });
  /** @param {string[]} ids */
  const listFiles = async (ids) => {
    const files = await filesIn(ids.map((id) => report.parts.value[`figure:${id}`].figure));
    const ticks = filesToSend(files, (now) => (without = now), IN_LINKS, without);
    show(sent, ticks);
    sent.hidden = !ticks;
  };
  const save = async () => {
    const name = title.value.trim() || say(UNTITLED);
    const file = await reportFile(name, report.parts.value, site.value || THIS_PAGE, without);
    download(`${fileName(name)}.html`, file, "text/html");
  };
  const begin = async () => {
    await beginReport({ title: "" });
    notify(phrase("The report before it is in Saves.", "之前的报告在“存档”里。"));
  };
  /** @param {File[]} files */
  const open = async (files) => {
    const bytesOf = async (/** @type {File} */ file) => ({
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
    if (files.length && !(await openReports(await Promise.all(files.map(bytesOf)))))
      notify(NO_REPORT, { error: true });
  };
  const saver = button(phrase("Save the report", "保存报告"), save, { class: "primary" });
  const beginner = button(phrase("Start a new report", "新建报告"), begin);
  const picker = filePicker(phrase("Open a report…", "打开报告…"), (files) =>
    open(files).catch(complain),
  );
  const [how, list] = [hint(HOW), el("ol", { class: "report" })];
  // Built anew only when its figures change, so that a note keeps its cursor.
  partOf(report.parts, (parts) => [report.id, idsIn(parts)]).subscribe(() => {
    const ids = idsIn(report.parts.value);
    show(list, ...ids.map((_, index) => owned(() => entryView(report, ids, index))));
    saver.hidden = beginner.hidden = !ids.length;
    how.hidden = ids.length > 0;
    if (ids.length) listFiles(ids).catch(complain);
    else sent.hidden = true;
  });
  const head = [
    how,
    row(field(phrase("Title", "标题"), title), saver),
    sent,
    row(beginner, picker),
  ];
  return [el("div", { class: "section" }, ...head), list];
}

function build() {
  const panel = el("div", { class: "report-panel" });
  currentReport().then((report) => show(panel, ...reportView(report)), complain);
  return [panel];
}

export function installReport() {
  addPanel({ id: "report", tab: "lab", title: phrase("Report", "报告"), build });
  kinds.set(REPORT, {
    name: phrase("Reports", "报告"),
    open: ({ id }) => store.restore(id).then(() => showPanel("report")),
  });
  kinds.set(FIGURE, {
    name: phrase("Figures taken out of a report", "移出报告的图"),
    open: ({ id }) => putBack(id).then(() => showPanel("report")),
  });
  moveEarlierReport();
  followFigureLinks();
}
