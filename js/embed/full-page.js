/** An embed's link to the full page, which carries the run as it is now. */

import { answersTo } from "../course/answers.js";
import { lesson } from "../course/progress.js";
import { address } from "../page/address.js";
import { button, hint, input, row } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { language, phrase } from "../page/language.js";
import { THIS_PAGE } from "../page/site.js";
import { copyable, runCode, tooLong } from "../saves/links.js";
import { logged } from "../session/log.js";
import { latestOnly } from "../session/queue.js";

const TITLE = phrase("Open in Life Lab", "在生命实验室中打开");
const EMBED_ONLY = ["embed", "controls", "panels", "poster", "autoplay", "lang"];

/** @param {string} href */
function showAddress(href) {
  const why = phrase(
    "This page does not let Life Lab open a tab. Copy the address into one.",
    "此页面不允许生命实验室打开新标签页。请复制网址后自行打开。",
  );
  openDialog(TITLE, hint(why), copyable(TITLE, input("link", href)));
}

/** @param {string} href */
function warnOfAnswers(href) {
  const words = phrase(
    "Your answers stay in this frame: the browser may not let the full page see them. Hand in from here, or do the tasks again there.",
    "你的答案只保存在这个框架里：浏览器可能不允许完整页面读取。请在这里交作业，或到完整页面重做。",
  );
  const goOn = () => (dialog.close(), open(href) || showAddress(href));
  const anyway = button(phrase("Open anyway", "仍然打开"), goOn);
  const dialog = openDialog(TITLE, el("p", {}, words), row(anyway));
}

export function fullPageLink() {
  const link = el(
    "a",
    { id: "full-page", target: "_blank", rel: "noopener" },
    phrase("Full page ↗", "完整页面 ↗"),
  );
  const given = Object.entries(address).filter(([name]) => !EMBED_ONLY.includes(name));
  let run = new URLSearchParams(/** @type {string[][]} */ (given)).toString();
  const linked = address.lesson ? `lesson=${encodeURIComponent(address.lesson)}&` : "";
  let fits = true;
  const point = () => (link.href = `${THIS_PAGE}?lang=${language.value}#${run}`);
  const update = latestOnly(async () => {
    const code = await runCode(true);
    fits = code !== null;
    if (fits) run = `${linked}run=${code}`;
    point();
  });
  language.subscribe(point);
  logged.subscribe((entry) => entry && update());
  link.addEventListener("click", (event) => {
    const answered = lesson.value && answersTo(lesson.value).some(Boolean);
    if (fits && !answered && window.origin !== "null") return;
    event.preventDefault();
    if (!fits) openDialog(TITLE, ...tooLong());
    else if (answered) warnOfAnswers(link.href);
    // A sandbox may forbid new tabs, and a plain link would then fail in silence.
    else if (!open(link.href)) showAddress(link.href);
  });
  return link;
}
