/** An embed's link to the full page, which carries the run as it is now. */

import { THIS_PAGE, copyable, runCode, tooLong } from "../keeping/sharing.js";
import { address } from "../page/address.js";
import { hint, input } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { language, phrase } from "../page/language.js";
import { logged } from "../session/log.js";
import { latestOnly } from "../session/session.js";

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

export function fullPageLink() {
  const link = el(
    "a",
    { id: "full-page", target: "_blank", rel: "noopener" },
    phrase("Full page ↗", "完整页面 ↗"),
  );
  const given = Object.entries(address).filter(([name]) => !EMBED_ONLY.includes(name));
  let run = new URLSearchParams(/** @type {string[][]} */ (given)).toString();
  const lesson = address.lesson ? `lesson=${encodeURIComponent(address.lesson)}&` : "";
  let fits = true;
  const point = () => (link.href = `${THIS_PAGE}?lang=${language.value}#${run}`);
  const update = latestOnly(async () => {
    const code = await runCode();
    fits = code !== null;
    if (fits) run = `${lesson}run=${code}`;
    point();
  });
  language.watch(point);
  logged.watch((entry) => entry && update());
  link.addEventListener("click", (event) => {
    if (fits && window.origin !== "null") return;
    event.preventDefault();
    // A sandbox may forbid new tabs, and a plain link would then fail in silence.
    if (!fits) openDialog(TITLE, ...tooLong());
    else if (!open(link.href)) showAddress(link.href);
  });
  return link;
}
