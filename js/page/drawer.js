/** The gallery and the manual: one at a time takes the panels' place, or all of a small screen. */

import { embedded } from "./address.js";
import { iconButton, uniqueId } from "./controls.js";
import { byId, el } from "./dom.js";
import { ICONS } from "./icons.js";
import { phrase } from "./language.js";
import { Signal } from "./signal.js";

/** @import { Child } from "./dom.js" */
/** @import { Words } from "./language.js" */

/** The name of the drawer that is open, or "". Set it to open another, or to close it. */
export const openDrawer = new Signal("");

/** @type {Element | null} What had the focus before, and gets it back. */
let opener = null;

/** Close the drawer if it hides the panels. */
export function makeWay() {
  if (!openDrawer.peek()) return;
  const { display, visibility } = getComputedStyle(byId("side"));
  if (display === "none" || visibility === "hidden") openDrawer.value = "";
}

/**
 * @param {string} name
 * @param {Words} title
 * @param {() => {tools: Child[], body: Child[]}} build Called when it is first opened. The tools
 *   stand beside the title, and the body scrolls under them.
 */
export function addDrawer(name, title, build) {
  const id = uniqueId();
  const close = () => (openDrawer.value = "");
  /** @param {KeyboardEvent} event It must not also close a dialog that comes back. */
  const onkeydown = (event) => event.key === "Escape" && (event.preventDefault(), close());
  const attributes = { id: name, class: "drawer", "aria-labelledby": id, tabindex: -1, onkeydown };
  const drawer = el("section", { ...attributes, hidden: true });
  byId("side").after(drawer);
  openDrawer.subscribe((open) => {
    const [before, now] = [!drawer.hidden, open === name];
    if (now && !drawer.firstChild) {
      const { tools, body } = build();
      const closer = iconButton(ICONS.close, phrase("Close", "关闭"), close);
      drawer.append(
        el("header", {}, el("h2", { id }, title), ...tools, closer),
        el("div", { class: "drawer-body" }, ...body),
      );
    }
    if (now && !document.activeElement?.closest(".drawer")) opener = document.activeElement;
    const focused = drawer.contains(document.activeElement);
    drawer.hidden = !now;
    // A finger would get a keyboard over what it came to see.
    const first = matchMedia("(pointer: fine)").matches && drawer.querySelector("[data-first]");
    if (now) (first instanceof HTMLElement ? first : drawer).focus();
    else if (before && focused && !open && opener instanceof HTMLElement) opener.focus();
  });
}

openDrawer.subscribe((name) => {
  if (name) document.documentElement.dataset.drawer = name;
  else delete document.documentElement.dataset.drawer;
  // The browser's Back closes it. One entry serves every opening, and a host's history gets none.
  if (name && !embedded && !history.state?.drawer) history.pushState({ drawer: true }, "");
});
addEventListener("popstate", () => (openDrawer.value = ""));
