/** The Share dialog. Both of its views show the run as it was when the dialog was opened. */

import { references } from "../data/index.js";
import { filesToSend } from "../data/sending.js";
import { carryOpenFile, hasCodeToSend } from "../code/arrivals.js";
import { embedded } from "../page/address.js";
import { button, hint, tickBox } from "../page/controls.js";
import { addHelp, openDialog } from "../page/dialog.js";
import { el, set, show } from "../page/dom.js";
import { helpFor } from "../page/help.js";
import { phrase } from "../page/language.js";
import { mastheadActions } from "../page/masthead.js";
import { explain } from "../page/notices.js";
import { currentPanel } from "../page/panels.js";
import { Signal } from "../page/signal.js";
import { SAVES, openSaves } from "../saves/dialog.js";
import { heldBack, withCode } from "../saves/links.js";
import { halt } from "../session/actions.js";
import { embedView } from "./embed-view.js";
import { linkView } from "./link-view.js";

/** @import { Child } from "../page/dom.js" */

/** @type {Record<string, [import("../page/language.js").Phrase, () => Promise<Child[]>]>} */
const VIEWS = {
  link: [phrase("Link", "链接"), linkView],
  embed: [phrase("Embed", "嵌入"), embedView],
};

const WITH_CODE = phrase("Send the open file of the Code tab too", "同时发送“代码”页里打开的文件");

function openShareDialog() {
  const stopped = Promise.all([halt(), carryOpenFile()]);
  const switches = Object.entries(VIEWS).map(([name, [title]]) =>
    button(title, () => choose(name), { name }),
  );
  const frame = el("div");
  const title = phrase("Share", "分享");
  let shown = "link";
  const wanted = new Signal((withCode.value = currentPanel.value === "python"));
  const code = hasCodeToSend() && tickBox(WITH_CODE, wanted);
  wanted.subscribe((now) => now !== withCode.value && ((withCode.value = now), choose(shown)));
  heldBack.value = [];
  const files = filesToSend(references.value, (names) => ((heldBack.value = names), choose(shown)));
  const saves = button(SAVES, () => (dialog.close(), openSaves()), { class: "narrow" });
  const dialog = openDialog(
    title,
    el("div", { class: "subtabs" }, ...switches, saves),
    code,
    files,
    frame,
  );
  dialog.classList.add("sharing");
  addHelp(dialog, "share");

  /** @param {string} name */
  async function choose(name) {
    shown = name;
    for (const each of switches) set(each, { "aria-pressed": each.name === name });
    const view = el(
      "div",
      { class: `section ${name}-view` },
      hint(phrase("One moment…", "请稍候…")),
    );
    show(frame, view);
    await stopped;
    const parts = await VIEWS[name][1]().catch((error) => [
      el("p", { class: "problem", role: "alert" }, explain(error), helpFor(error)),
    ]);
    show(view, ...parts);
  }
  return choose(shown);
}

export function installShare() {
  if (embedded) return;
  mastheadActions.append(
    button(SAVES, openSaves, { class: "quiet roomy" }),
    button(phrase("Share", "分享"), openShareDialog, { class: "quiet" }),
  );
}
