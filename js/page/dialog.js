/** Modal dialogs. A sandboxed iframe has no `confirm`, and it could not be translated anyway. */

import { button, iconButton, row, uniqueId } from "./controls.js";
import { el, remove } from "./dom.js";
import { helpLink } from "./help.js";
import { ICONS } from "./icons.js";
import { phrase } from "./language.js";

/** @import { Child } from "./dom.js" */
/** @import { Words } from "./language.js" */

/**
 * Open a dialog. It leaves the page when it is closed.
 * @param {Words} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const id = uniqueId();
  const close = iconButton(ICONS.close, phrase("Close", "关闭"), () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { "aria-labelledby": id, onclose: () => remove(dialog) },
    el("div", { class: "dialog-title" }, el("h2", { id }, title), close),
    el("div", { class: "dialog-body" }, ...children),
  );
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/** @type {(dialog: HTMLDialogElement, topic: string) => void} Beside its title. */
export function addHelp(dialog, topic) {
  dialog.querySelector("h2")?.after(helpLink(topic) || "");
}

/**
 * @param {Words} title
 * @param {Words} question
 * @param {Words} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(title, question, yes) {
  const choices = row(
    button(yes, () => dialog.close("yes"), { class: "primary" }),
    button(phrase("Cancel", "取消"), () => dialog.close()),
  );
  const dialog = openDialog(title, el("p", {}, question), choices);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
