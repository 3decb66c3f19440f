/** Opening, browsing and exporting patterns. */

import "./patterns.css";

import { figureKind } from "../figures/opening.js";
import { openReports } from "../figures/report.js";
import { button } from "../page/controls.js";
import { el } from "../page/dom.js";
import { filePicker } from "../page/files.js";
import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { addPanel } from "../page/panels.js";
import { buildAbout } from "./about.js";
import { listenToDropsAndPastes, showAddressBox, showPasteBox } from "./drop-and-paste.js";
import { showBoardFigure, showExport } from "./export.js";
import { buildLibrary } from "./library.js";
import { addOpener, openFiles } from "./open.js";

function buildWaysInAndOut() {
  const open = (/** @type {File[]} */ files) => openFiles(files).catch(complain);
  return el(
    "div",
    { class: "ways" },
    filePicker(phrase("Open file…", "打开文件…"), open, { multiple: true }),
    button(phrase("Paste…", "粘贴…"), () => showPasteBox()),
    button(phrase("Address…", "网址…"), showAddressBox),
    button(phrase("Export…", "导出…"), showExport),
  );
}

export function installPatterns() {
  listenToDropsAndPastes();
  addOpener(openReports);
  figureKind("board").subscribe((figure) => figure && showBoardFigure(figure).catch(complain));
  addPanel({
    id: "patterns",
    tab: "patterns",
    title: phrase("Library", "图案库"),
    build: (visible) => [buildWaysInAndOut(), buildAbout(visible), buildLibrary()],
  });
}
