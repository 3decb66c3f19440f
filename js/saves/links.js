/** What the ways of sharing have in common: the site's address, the run's code, and copying. */

import { dataFiles } from "../data/index.js";
import { writeClipboard } from "../page/clipboard.js";
import { button, field, hint, input } from "../page/controls.js";
import { el, set, show } from "../page/dom.js";
import { download } from "../page/files.js";
import { phrase } from "../page/language.js";
import { Signal } from "../page/signal.js";
import { onDisk, site, siteAt } from "../page/site.js";
import { prefer } from "../page/storage.js";
import { settings } from "../session/log.js";
import { ask } from "../session/session.js";

/** @import { Words } from "../page/language.js" */

/** Whether a link, an embed or a run file from the Share dialog takes the Code tab's code along. */
export const withCode = new Signal(false);

/** The data files that they leave behind. */
export const heldBack = new Signal(/** @type {string[]} */ ([]));

/** @param {boolean} code */
const carried = (code) => ({
  settings: { ...settings.value, ...(!code && { code: undefined }) },
  without: heldBack.value,
});

/** @returns {Promise<string | null>} The value of `run=`, or null if the run is too long. */
export const runCode = (code = withCode.value) => ask("sharing.pack", carried(code));

/**
 * Says so if others cannot reach this copy of Life Lab, and then asks for one that they can.
 * @param {() => void} onChange Called when `site` changes.
 */
export function siteNote(onChange) {
  if (!onDisk) {
    const local = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
    const en = "This site is served on your computer, so its address works only here.";
    return local && hint(phrase(en, "本站运行在你的电脑上，它的网址只能在本机打开。"));
  }
  const box = input("site", site.value, { inputmode: "url", placeholder: "https://…" });
  box.addEventListener("input", () => {
    prefer("site", (site.value = siteAt(box.value)));
    onChange();
  });
  const why = phrase(
    "This copy of Life Lab is a file on your disk, where nobody else can open it. Send the run file, or give the address of a Life Lab site to point to.",
    "这份生命实验室是你磁盘上的文件，别人无法打开。请发送运行文件，或填写一个生命实验室网站的网址。",
  );
  const label = phrase("Address of a Life Lab site", "生命实验室网站的网址");
  return el("div", { class: "section" }, el("p", {}, why), field(label, box));
}

/** @param {string} [style] */
export function downloadButton(style) {
  const save = async () =>
    download(
      "life-lab-run.json",
      await ask("saves.save", carried(withCode.value), { title: phrase("Packing…", "正在打包…") }),
      "application/json",
    );
  return button(phrase("Download run file", "下载运行文件"), save, { class: style });
}

/** What is offered in place of a link that would be too long. */
export function tooLong() {
  const words = phrase(
    "This run is too long for a link. Send the run file instead: it opens when dropped on Life Lab.",
    "本次运行太长，放不进链接。请改发运行文件：把它拖到生命实验室页面上即可打开。",
  );
  const withData = phrase(
    "With its data files this run does not fit in a link. Send the run file instead: it holds them, and opens when dropped on Life Lab.",
    "带上数据文件后，本次运行放不进链接。请改发运行文件：其中包含这些数据，把它拖到生命实验室页面上即可打开。",
  );
  const hasData = dataFiles.value.length > heldBack.value.length;
  return [el("p", {}, hasData ? withData : words), downloadButton("primary")];
}

/**
 * A read-only box with a button that copies it.
 * @param {Words} label
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
export function copyable(label, box) {
  const COPY = phrase("Copy", "复制");
  set(box, { readonly: true, "aria-label": label, onfocus: () => box.select() });
  const copy = async () => {
    if (!(await writeClipboard(Promise.resolve(box.value)))) return box.select();
    show(copier, phrase("Copied", "已复制"));
    setTimeout(() => show(copier, COPY), 2000);
  };
  const copier = button(COPY, copy, { class: "primary", "aria-live": "polite" });
  return el("div", { class: "copyable" }, box, copier);
}
