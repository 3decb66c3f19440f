/** Selecting and rearranging cells: one tool, its keys, and a bar that shows only when it is of use. */

import "./editing.css";

import { addTool, putToolDown, tool } from "../board/tools.js";
import { canvas } from "../board/view.js";
import { button } from "../page/controls.js";
import { byId, el, show } from "../page/dom.js";
import { ICONS, icon } from "../page/icons.js";
import { phrase } from "../page/language.js";
import { REPEATS } from "../page/presses.js";
import { addShortcut, listShortcut } from "../page/shortcuts.js";
import { effect } from "../page/signal.js";
import { pasting } from "../patterns/drop-and-paste.js";
import { library } from "../patterns/library.js";
import { change } from "../session/actions.js";
import { copy, cut, divertPaste, paste, watchClipboard } from "./clipboard.js";
import { showGhosts } from "./ghost.js";
import { SELECT, selectAll, selection, showSelections, sizeOf } from "./selection.js";
import { HOW_TO_STAMP, STAMP, stampEntry, turnGhost } from "./stamping.js";

/** @import { Phrase } from "../page/language.js" */

/**
 * @typedef {object} Action
 * @property {Phrase} label
 * @property {string} outline Its icon.
 * @property {string[]} keys
 * @property {() => unknown} act
 * @property {boolean} [forGhost] Whether it is offered for a ghost as well as for a selection.
 */

const MARQUEE = "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11.5 4h1M11.5 20h1M4 11.5v1M20 11.5v1";

const HOW_TO_SELECT = phrase("Drag over cells to select them", "在细胞上拖动即可选择");

const stamping = () => tool.value === STAMP;
/** @param {string} how */
const turn = (how) => () =>
  stamping() ? turnGhost(how) : change("editing.turn_selection", { how });

function finish() {
  putToolDown();
  canvas.focus({ preventScroll: true }); // the button that had the focus is gone
}

/** @type {Action[]} */
const ACTIONS = [
  {
    label: phrase("Copy", "复制"),
    outline: "M9 9h11v11H9zM5 15H4V4h11v1",
    keys: ["Ctrl+C"],
    act: copy,
  },
  {
    label: phrase("Cut", "剪切"),
    outline: "M7 3l9 13M17 3 8 16M6 15a3 3 0 1 0 .01 0M18 15a3 3 0 1 0 .01 0",
    keys: ["Ctrl+X"],
    act: cut,
  },
  {
    label: phrase("Paste", "粘贴"),
    outline: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
    keys: [],
    act: paste,
  },
  {
    label: phrase("Clear", "清除"),
    outline: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    keys: ["Delete", "Backspace"],
    act: () => change("editing.clear"),
  },
  {
    label: phrase("Random", "随机"),
    outline: ICONS.dice,
    keys: ["Shift+G"],
    act: () => change("editing.fill"),
  },
  {
    label: phrase("Rotate", "旋转"),
    outline: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
    keys: ["R"],
    act: turn("rotate"),
    forGhost: true,
  },
  {
    label: phrase("Flip ↔", "左右翻"),
    outline: "M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z",
    keys: ["X"],
    act: turn("flip_across"),
    forGhost: true,
  },
  {
    label: phrase("Flip ↕", "上下翻"),
    outline: "M3 12h18M7 8l10-5v5zM7 16l10 5v-5z",
    keys: ["Y"],
    act: turn("flip_down"),
    forGhost: true,
  },
  { label: phrase("All", "全选"), outline: MARQUEE, keys: [], act: selectAll },
  {
    label: phrase("Done", "完成"),
    outline: "m5 12 5 5 9-10",
    keys: [],
    act: finish,
    forGhost: true,
  },
];

/** @param {Action} action */
function applies({ forGhost = false, act }) {
  if (stamping()) return forGhost;
  return selection.value !== null || [paste, selectAll, finish].some((other) => other === act);
}

/** The bar comes with the tool, not with the selection, so that the board never moves mid-drag. */
function buildBar() {
  const caption = el("p");
  const buttons = ACTIONS.map(({ label, outline, act }) =>
    button([icon(outline), el("span", {}, label)], act, {
      class: "quiet",
      title: label,
      ...(act !== finish && REPEATS),
    }),
  );
  const name = { role: "group", "aria-label": phrase("Edit", "编辑") };
  // After a click the keys belong to the board, where Enter puts the cells down.
  const onclick = (/** @type {MouseEvent} */ { detail }) =>
    detail && canvas.focus({ preventScroll: true });
  const choices = el("div", { onclick }, ...buttons);
  const bar = el("div", { class: "edit-bar", ...name }, caption, choices);
  effect(() => {
    ACTIONS.forEach((action, index) => {
      buttons[index].hidden = stamping() && !action.forGhost;
      buttons[index].disabled = !applies(action);
    });
    bar.hidden = tool.value !== SELECT && !stamping();
    const size = selection.value && sizeOf(selection.value);
    const howToMove = phrase(`${size} · drag it to move`, `${size} · 拖动即可移动`);
    show(caption, stamping() ? HOW_TO_STAMP : size ? howToMove : HOW_TO_SELECT);
  });
  return bar;
}

function addKeys() {
  addShortcut(["E"], phrase("Select tool", "选择工具"), () => void (tool.value = SELECT));
  addShortcut(["Ctrl+A"], phrase("Select all", "全选"), selectAll);
  listShortcut(
    "Shift + ← ↑ → ↓",
    phrase("Select tool: select, or from inside, move", "选择工具：框选；从选区内开始则是移动"),
  );
  for (const action of ACTIONS.filter(({ keys }) => keys.length)) {
    const { keys, label, act } = action;
    const textWins = () => act === copy && getSelection()?.isCollapsed === false;
    const does = phrase(`Selection: ${label.en}`, `选区：${label.zh}`);
    addShortcut(keys, does, () => applies(action) && !textWins() && act());
  }
}

export function installEditing() {
  addTool(SELECT, MARQUEE, phrase("Select", "选择"));
  showSelections();
  showGhosts();
  byId("stage").append(buildBar());
  addKeys();
  watchClipboard();
  pasting.divert = divertPaste;
  library.pickUp = stampEntry;
}
