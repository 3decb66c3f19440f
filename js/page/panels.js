/** The tabs beside the board. A panel is built when first shown; a tab with several has sub-tabs. */

import { computed } from "@preact/signals-core";

import { embedded } from "./address.js";
import { byId, el, set } from "./dom.js";
import { makeWay } from "./drawer.js";
import { helpLink } from "./help.js";
import { phrase } from "./language.js";
import { Signal, partOf } from "./signal.js";

/** @import { Child } from "./dom.js" */
/** @import { Words } from "./language.js" */

/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {keyof typeof TABS} tab
 * @property {Words} [title] Its sub-tab's label, if it shares its tab.
 * @property {boolean} [ownHelp] It links to the manual by itself, and so gets no link at its end.
 * @property {(visible: Signal<boolean>) => Child[]} build
 */

export const TABS = {
  rules: phrase("Rules", "规则"),
  patterns: phrase("Patterns", "图案"),
  board: phrase("Board", "棋盘"),
  lab: phrase("Lab", "实验室"),
  learn: phrase("Learn", "学习"),
  code: phrase("Code", "代码"),
};

/** @type {Panel[]} */
const panels = [];

/** The id of the panel on show; set it to show another. */
export const currentPanel = new Signal("rules");

/** @param {string} id A panel to show, unless an embed has left it out. */
export function showPanel(id) {
  if (!document.getElementById(`panel-${id}`)) return;
  makeWay();
  currentPanel.value = id;
}

/** @param {Panel} panel */
export function addPanel(panel) {
  panels.push(panel);
}

/**
 * Lay out the panels that were added, and again whenever more of them are wanted.
 * @param {(panel: Panel) => boolean} wanted
 */
export function layOutPanels(wanted) {
  const count = computed(() => panels.filter(wanted).length);
  count.subscribe(() => layOut(panels.filter(wanted)));
  if (count.value) followCurrent();
}

/** @param {Panel[]} shown */
function layOut(shown) {
  const [first] = Object.keys(TABS).flatMap((tab) => shown.filter((panel) => panel.tab === tab));
  byId("panels").hidden = !first;
  if (!first) return;
  if (!shown.some(({ id }) => id === currentPanel.value)) currentPanel.value = first.id;
  const tabs = Object.entries(TABS).flatMap(([tab, title]) => {
    const members = shown.filter((panel) => panel.tab === tab);
    return members.length ? { title, members, body: tabBody(members) } : [];
  });
  byId("panels").replaceChildren(...tabList(tabs, "tabs"));
}

function followCurrent() {
  const [root, side] = [document.documentElement, byId("side")];
  // A phone's first screen is mostly board. Whoever goes further gets more room for the panel.
  const makeRoom = () =>
    root.classList.toggle("reading", currentPanel.value !== "rules" || side.scrollTop > 0);
  side.addEventListener("scroll", makeRoom);
  currentPanel.subscribe((id) => {
    root.dataset.panel = id;
    makeRoom();
    if (id === "rules") return;
    // Where the controls scroll with it, a panel would open below them or out of sight.
    const { offsetTop } = byId("panels");
    if (!embedded)
      side.scrollTop =
        offsetTop - side.offsetTop - parseFloat(getComputedStyle(side).scrollPaddingTop);
    byId("panels").scrollTop = 0;
  });
}

/** @param {Panel[]} members */
function tabBody(members) {
  const tabs = members.map((panel) => ({
    title: panel.title ?? "",
    members: [panel],
    body: document.getElementById(`panel-${panel.id}`) ?? panelBody(panel),
  }));
  const parts = tabs.length > 1 ? tabList(tabs, "subtabs") : tabs.map(({ body }) => body);
  return el("div", {}, ...parts);
}

/** @param {Panel} panel */
function panelBody({ id, build, ownHelp }) {
  const body = el("div", { id: `panel-${id}` });
  const visible = partOf(currentPanel, (current) => current === id);
  visible.subscribe((now) => {
    if (now && !body.firstChild)
      body.append(el("div", { class: "panel" }, ...build(visible), !ownHelp && helpLink(id)));
  });
  return body;
}

/**
 * @param {{title: Words, members: Panel[], body: HTMLElement}[]} tabs
 * @param {string} style
 */
function tabList(tabs, style) {
  const buttons = tabs.map(({ title, members, body }) => {
    let latest = members[0]?.id ?? "";
    const id = `${style}-${latest}`;
    const onclick = () => (currentPanel.value = latest);
    const tab = el("button", { id, role: "tab", onclick }, title);
    set(body, { role: "tabpanel", "aria-labelledby": id });
    currentPanel.subscribe((current) => {
      const selected = members.some((panel) => panel.id === current);
      if (selected) latest = current;
      set(tab, { "aria-selected": selected, tabindex: selected ? 0 : -1 });
      body.hidden = !selected;
    });
    return tab;
  });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const here = buttons.findIndex((tab) => tab === event.target);
    const there = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
    if (there === undefined) return;
    event.preventDefault();
    buttons.at(there % buttons.length)?.click();
    buttons.at(there % buttons.length)?.focus();
  };
  const list = el("div", { class: style, role: "tablist", onkeydown }, ...buttons);
  return [list, ...tabs.map(({ body }) => body)];
}
