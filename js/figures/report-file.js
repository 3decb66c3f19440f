/**
 * The report as one HTML file, which figures/report.py reads again. It is built of elements, so
 * whatever the user wrote stays text.
 */

import { el } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { ask } from "../session/session.js";
import { VERSION, idsIn } from "./report-document.js";

/** @import { ReportEntry } from "../runtime/commands.js" */
/** @import { Words } from "../page/language.js" */
/** @import { Parts } from "../store/store.js" */

// In print only a heading, its picture and its caption stay together: about a third of a page.
const STYLE = `
body { max-width: 680px; margin: 2em auto; padding: 0 1em; color: #000; background: #fff;
  font: 15px/1.5 Georgia, "Songti SC", SimSun, serif }
h2 { margin: 1.8em 0 0.4em; font-size: 1.1em; break-after: avoid }
p { margin: 0.6em 0; white-space: pre-wrap; overflow-wrap: anywhere }
img { display: block; max-width: 100%; height: auto; margin: 0 auto 0.4em }
small, footer { color: #33333c; font-size: 12px }
footer { margin-top: 3em }
section { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px }
th, td { padding: 2px 8px; text-align: left }
tr { break-inside: avoid }
thead { break-after: avoid }
@page { margin: 16mm }
@media print {
  body { max-width: none; margin: 0; padding: 0 }
  section { overflow: visible }
  img { max-height: 68mm; object-fit: contain }
  p:has(img) { break-inside: avoid; line-height: 1.2 }
  table { font-size: 11px; line-height: 1.2 }
  th { overflow-wrap: anywhere }
  footer { display: none }
}`;
/** Word and WPS go by attributes, where a style sheet is lost in the paste. */
const [IMAGE, TABLE] = [{ width: 640 }, { border: 1 }];
const AGAIN = phrase("Open this in Life Lab", "在生命实验室中打开");
const TOO_LONG = phrase("This is too long for a link.", "内容太长，放不进链接。");
const HELD_BACK = phrase(
  "This has no link, since its data was not sent along.",
  "数据没有随附，因此这幅图没有链接。",
);
const DROP = phrase(
  "Drop this file on Life Lab to go on with the report, or to open any of its figures.",
  "把这个文件拖到生命实验室的页面上，即可继续编辑报告，或打开其中任何一幅图。",
);

/** @param {number} number */
export const numbered = (number) => phrase(`Figure ${number}. `, `图 ${number}：`);

/** @param {Words[][]} table */
function tableOf([header, ...rows]) {
  const line = (/** @type {"th" | "td"} */ tag, /** @type {Words[]} */ cells) =>
    el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  const body = el("tbody", {}, ...rows.map((cells) => line("td", cells)));
  return header && el("table", TABLE, el("thead", {}, line("th", header)), body);
}

/** @param {unknown} figures One or several. Gives the data files that their links would hold. */
export const filesIn = (figures) => ask("data.named_in", { text: JSON.stringify(figures ?? null) });

/** @type {(entry: ReportEntry, site: string, without: string[]) => Promise<HTMLElement>} */
async function linkOf({ figure, code }, site, without) {
  const files = Object.keys(await filesIn(figure));
  if (files.some((name) => without.includes(name))) return el("p", {}, HELD_BACK);
  const link = figure ? await ask("figures.link", { figure }) : code;
  if (!link) return el("p", {}, TOO_LONG);
  const held = phrase(
    ` (The link holds the data files ${files.join(", ")}.)`,
    `（链接中含有数据文件：${files.join("、")}。）`,
  );
  return el("p", {}, el("a", { href: `${site}#run=${link}` }, AGAIN), files.length > 0 && held);
}

/** @type {(entry: ReportEntry, number: number, note: string, link: HTMLElement) => HTMLElement} */
function sectionOf({ image, title, caption, table, figure }, number, note, link) {
  const picture = el("img", { src: image, alt: caption, ...IMAGE });
  return el(
    "section",
    { "data-entry": JSON.stringify({ title, caption, table, figure }) },
    el("h2", {}, numbered(number), title),
    el("p", {}, picture, figure && el("small", {}, caption)),
    tableOf(table),
    ...(note ? note.split("\n") : []).map((line) => el("p", {}, line)),
    link,
  );
}

/** @type {(title: string, parts: Parts, site: string, without: string[]) => Promise<string>} No link holds the data files in `without`. */
export async function reportFile(title, parts, site, without) {
  const sections = idsIn(parts).map(async (id, index) => {
    const [entry, note] = [parts[`figure:${id}`], `${parts[`note:${id}`] ?? ""}`];
    return sectionOf(entry, index + 1, note, await linkOf(entry, site, without));
  });
  const head = el(
    "head",
    {},
    el("meta", { charset: "utf-8" }),
    el("meta", { name: "viewport", content: "width=device-width" }),
    el("meta", { name: "life-lab-report", content: VERSION }),
    el("title", {}, title),
    el("style", {}, STYLE),
  );
  const [heading, footer] = [el("h1", {}, title), el("footer", {}, DROP)];
  const body = el("body", {}, heading, ...(await Promise.all(sections)), footer);
  return `<!doctype html>\n${el("html", { lang: document.documentElement.lang }, head, body).outerHTML}`;
}
