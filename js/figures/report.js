/** The report: figures with a note under each, kept in this browser and saved as one HTML file. */

import "./figures.css";

import { button, field, hint, iconButton, input, row } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { download, fileName } from "../page/files.js";
import { ICONS } from "../page/icons.js";
import { phrase, say } from "../page/language.js";
import { notify } from "../page/notices.js";
import { addPanel, currentPanel } from "../page/panels.js";
import { Signal } from "../page/signal.js";
import { THIS_PAGE, site } from "../page/site.js";
import { keepRecords, recordsUnder } from "../page/storage.js";
import { adoptSettings, settings } from "../session/log.js";
import { openShown } from "./opening.js";
import { reportFile } from "./report-file.js";

/** @import { Source } from "../runtime/commands.js" */
/** @import { Words } from "../page/language.js" */

/**
 * Each is a record of its own, so that two tabs that add figures keep each other's.
 * @typedef {object} Entry
 * @property {number} version
 * @property {string} key
 * @property {number} order
 * @property {Words} title
 * @property {Source} source
 * @property {Words[][]} [table]
 * @property {string} image A PNG, as a data address.
 * @property {string} note
 */

const VERSION = 1;
const [FIGURES, TITLE] = ["report:figure:", "report:title"];
const UNSAVED = phrase(
  "The report is not saved in this browser, whose storage is full or blocked. Save it as a file before you leave.",
  "浏览器的存储空间已满或被禁用，报告未能保存。请在离开前把它存为文件。",
);
const UNTITLED = phrase("Lab report", "实验报告");

/** What a figure's link asks a panel to show. */
export const linked = new Signal(/** @type {{panel: string, recipe?: any} | null} */ (null));

const entries = new Signal(/** @type {Entry[]} */ ([]));
/** @type {Map<string, Entry | undefined>} Changes that storage has refused. */
const unsaved = new Map();

async function load() {
  /** @type {Entry[]} */
  const stored = await recordsUnder(FIGURES).catch(() => []);
  const all = new Map([
    ...stored.map((entry) => /** @type {const} */ ([entry.key, entry])),
    ...unsaved,
  ]);
  const known = [...all.values()].filter((entry) => entry !== undefined);
  entries.value = known
    .filter(({ version }) => version === VERSION)
    .sort((a, b) => a.order - b.order);
}

/** @param {[key: string, entry: Entry | undefined][]} changes */
async function keep(...changes) {
  for (const [key, entry] of changes) unsaved.set(key, entry);
  const sent = new Map(unsaved);
  if (!(await keepRecords("report", Object.fromEntries(sent))))
    return void notify(UNSAVED, { error: true });
  for (const [key, entry] of sent) if (unsaved.get(key) === entry) unsaved.delete(key);
}

/**
 * @param {Pick<Entry, "title" | "source" | "table">} figure
 * @param {Blob} png
 */
export async function addToReport(figure, png) {
  const reader = new FileReader();
  await new Promise((resolve) => ((reader.onload = resolve), reader.readAsDataURL(png)));
  const key = FIGURES + crypto.getRandomValues(new Uint32Array(2)).join("-");
  await keep([
    key,
    { version: VERSION, key, order: Date.now(), ...figure, image: `${reader.result}`, note: "" },
  ]);
  await load();
  const count = entries.value.length;
  notify(
    phrase(`Added to Lab → Report, as figure ${count}.`, `已加入“实验室 → 报告”，为图 ${count}。`),
  );
}

/** @type {(entry: Entry, index: number, all: Entry[]) => HTMLElement} */
function entryView(entry, index, all) {
  const { key, title, image } = entry;
  const note = el("textarea", { rows: 3 });
  note.value = entry.note;
  note.addEventListener("input", () =>
    keep([key, { ...Object.assign(entry, { note: note.value }) }]),
  );
  /** @param {Entry | undefined} other */
  const swap = (other) =>
    other &&
    keep(
      [key, { ...entry, order: other.order }],
      [other.key, { ...other, order: entry.order }],
    ).then(load);
  const remove = async () => {
    await keep([key, undefined]).then(load);
    const back = {
      label: phrase("Put it back", "放回去"),
      act: () => keep([key, entry]).then(load),
    };
    notify(phrase("The figure is out of the report.", "已从报告中移除该图。"), { actions: [back] });
  };
  const n = index + 1;
  return el(
    "li",
    { class: "section" },
    el(
      "header",
      {},
      el("h3", {}, phrase(`Figure ${n}. `, `图 ${n}：`), title),
      iconButton(ICONS.up, phrase(`Move figure ${n} up`, `上移图 ${n}`), () =>
        swap(all[index - 1]),
      ),
      iconButton(ICONS.down, phrase(`Move figure ${n} down`, `下移图 ${n}`), () =>
        swap(all[index + 1]),
      ),
      iconButton(ICONS.close, phrase(`Remove figure ${n}`, `移除图 ${n}`), remove),
    ),
    el("img", { src: image, alt: entry.source.caption }),
    field(phrase(`Note under figure ${n}`, `图 ${n} 的说明`), note),
  );
}

/** @param {Signal<boolean>} visible */
function build(visible) {
  const title = input("report_title", "", { placeholder: UNTITLED });
  recordsUnder(TITLE).then(
    ([kept]) => (title.value ||= kept?.text ?? ""),
    () => {},
  );
  title.addEventListener("input", () =>
    keepRecords(TITLE, { [TITLE]: { version: VERSION, text: title.value } }),
  );
  const save = () => {
    const name = title.value.trim() || say(UNTITLED);
    download(
      `${fileName(name)}.html`,
      reportFile(name, entries.value, site.value || THIS_PAGE),
      "text/html",
    );
  };
  const saver = button(phrase("Save the report", "保存报告"), save, { class: "primary" });
  const list = el("ol", { class: "report" });
  entries.subscribe((all) => {
    show(list, ...all.map(entryView));
    saver.disabled = !all.length;
  });
  visible.subscribe((now) => now && load());
  const how = phrase(
    "Press “Add to report” under any chart, or under Patterns → Export for the board. The report saves as one file, to print or to paste into Word or WPS.",
    "在任何图表下方点击“加入报告”；棋盘图片则在“图案 → 导出”里。报告会存为一个文件，可以打印，也可以粘贴到 Word 或 WPS。",
  );
  return [
    el("div", { class: "section" }, hint(how), row(field(phrase("Title", "标题"), title), saver)),
    list,
  ];
}

export function installReport() {
  addPanel({ id: "report", tab: "lab", title: phrase("Report", "报告"), build });
  settings.subscribe(({ show: wanted }) => {
    if (!wanted) return;
    // It is about this opening alone, and must not be saved with the run.
    queueMicrotask(() => adoptSettings({ show: undefined }));
    openShown(wanted);
    if (!document.getElementById(`panel-${wanted.panel}`)) return;
    currentPanel.value = wanted.panel;
    linked.value = wanted;
  });
}
