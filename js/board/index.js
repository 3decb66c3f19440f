/** The board: its view, its input and its toolbar. */

import { button, iconButton } from "../page/controls.js";
import { byId, el, show } from "../page/dom.js";
import { ICONS } from "../page/icons.js";
import { phrase } from "../page/language.js";
import { REPEATS } from "../page/presses.js";
import { addShortcut } from "../page/shortcuts.js";
import { effect, partOf } from "../page/signal.js";
import { running } from "../session/player.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";
import { boxOf } from "./camera.js";
import { listenToKeys } from "./keyboard.js";
import { installLegend } from "./legend.js";
import { PENCIL } from "./pencil.js";
import { listenToPointers } from "./pointer.js";
import { PAN, addTool, putToolDown, tool, toolButtons } from "./tools.js";
import { camera, fit, fitTo, moveCamera, startView, tooSmallToSee } from "./view.js";

const PAN_STEP = 60;

const NEGATIVE = phrase(
  "Shown in negative, so that it does not flash: red cells are dead.",
  "为避免闪烁，这一代反色显示：红色是死细胞。",
);

function explainNegatives() {
  const caption = byId("stage").appendChild(el("p", { class: "caption above" }));
  const negative = partOf(reading, (now) => now.negative);
  effect(() => show(caption, negative.value && !running.value && NEGATIVE));
}

/** Spaceships that have flown far make Fit show everything else as a speck. */
function offerMainBody() {
  const label = phrase("Zoom to the main body", "放大到主体");
  const zoom = async () => fitTo(boxOf(await ask("board.main_body", {}, { title: label })));
  const offer = byId("stage").appendChild(button(label, zoom, { class: "caption" }));
  const scattered = partOf(reading, ({ grid, population }) => !grid.width && population !== "0");
  effect(() => void (offer.hidden = !(scattered.value && tooSmallToSee.value)));
}

export function installBoard() {
  startView();
  listenToPointers();
  listenToKeys();
  explainNegatives();
  offerMainBody();
  installLegend();
  addTool(PENCIL, ICONS.pencil, phrase("Draw", "绘制"));
  addTool(PAN, ICONS.move, phrase("Move the view", "移动视图"));

  /** @type {[string[], string, import("../page/language.js").Phrase, () => unknown][]} */
  const zooms = [
    [["-"], ICONS.minus, phrase("Zoom out", "缩小"), () => moveCamera(() => camera.zoom(1 / 1.5))],
    [["+", "="], ICONS.plus, phrase("Zoom in", "放大"), () => moveCamera(() => camera.zoom(1.5))],
    [["F"], ICONS.fit, phrase("Fit", "适应窗口"), fit],
  ];
  for (const [keys, , label, act] of zooms) addShortcut(keys, label, act);
  const zoomButtons = zooms.map(([, outline, label, act]) => iconButton(outline, label, act));
  byId("toolbar").append(
    toolButtons,
    el("div", { class: "button-group", ...REPEATS }, ...zoomButtons),
  );

  /** @type {(dx: number, dy: number) => () => void} */
  const look = (dx, dy) => () => moveCamera(() => camera.pan(-dx * PAN_STEP, -dy * PAN_STEP));
  addShortcut(["W"], phrase("Look up", "视图上移"), look(0, -1));
  addShortcut(["A"], phrase("Look left", "视图左移"), look(-1, 0));
  addShortcut(["S"], phrase("Look down", "视图下移"), look(0, 1));
  addShortcut(["D"], phrase("Look right", "视图右移"), look(1, 0));
  addShortcut(["Escape"], phrase("Back to drawing", "回到绘制"), () =>
    tool.value === PENCIL ? false : putToolDown(),
  );
}
