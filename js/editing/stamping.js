/** The stamp tool: a ghost follows the pointer or the cursor, and a click adds it to the board. */

import { boxOf, plain } from "../board/camera.js";
import { putToolDown, tool } from "../board/tools.js";
import { camera, canvas } from "../board/view.js";
import { phrase } from "../page/language.js";
import { announce, complain, notify } from "../page/notices.js";
import { READING } from "../patterns/pattern.js";
import { ask, inTurn } from "../session/session.js";
import { aimGhost, ghost, landGhost, raiseGhost } from "./ghost.js";

/** @import { Ghost } from "../runtime/commands.js" */
/** @import { Box, Cell } from "../board/camera.js" */

export const HOW_TO_STAMP = phrase("Click or tap the board to place it", "点击棋盘即可放置");

/** @type {{rle: Uint8Array, size: Box, uses: number} | null} */
let held = null;
/** @type {Cell} The middle of the ghost. */
let aimed = { x: 0n, y: 0n };
let givingUp = false;

/** @type {(size: Box, middle: Cell) => Cell} */
const cornerFor = ({ width, height }, { x, y }) => ({ x: x - width / 2n, y: y - height / 2n });

/** @param {Ghost} reply */
const cellsOf = ({ rle, area }) => ({ rle, size: boxOf(area) });

/**
 * @param {() => Promise<Ghost>} read
 * @param {number} uses How often it can be stamped. The last stamp is then selected.
 */
function pickUp(read, uses) {
  return inTurn(async () => {
    const reply = await read();
    for (const notice of reply.notices) notify(notice);
    tool.value = STAMP;
    aimed = camera.cellAt({ x: camera.width / 2, y: camera.height / 2 });
    held = { ...cellsOf(reply), uses };
    raiseGhost(reply, cornerFor(held.size, aimed));
    canvas.focus({ preventScroll: true });
    announce(HOW_TO_STAMP);
  });
}

/** @param {string} name A pattern of the library, to stamp as often as the user likes. */
export const stampEntry = (name) =>
  pickUp(() => ask("editing.ghost_of_entry", { name }, { title: READING }), Infinity);

/** @type {import("../patterns/open.js").Use} */
export const stampPasted = ({ bytes }) =>
  pickUp(() => ask("editing.ghost", { data: bytes }, { title: READING }), 1);

/** @param {string} how */
export function turnGhost(how) {
  const meant = held;
  return inTurn(async () => {
    if (!meant) return;
    const title = phrase("Turning…", "正在变换…");
    const reply = await ask("editing.turn_ghost", { rle: meant.rle, how }, { title });
    Object.assign(meant, cellsOf(reply));
    if (held === meant) raiseGhost(reply, cornerFor(meant.size, aimed));
  });
}

/** @param {Cell} middle */
function stamp(middle) {
  const meant = held; // It may have been put down by the time that its turn comes.
  landGhost();
  return inTurn(async (perform) => {
    if (!meant?.uses) return;
    const area = plain({ ...meant.size, ...cornerFor(meant.size, middle) });
    const select = meant.uses === 1 && held === meant;
    await perform("editing.stamp", { rle: meant.rle, area, select });
    meant.uses -= 1;
  });
}

/** @param {Cell | null} cell */
function aim(cell) {
  if (cell && held) aimGhost(cornerFor(held.size, (aimed = cell)));
}

/** @type {import("../board/tools.js").Tool} */
export const STAMP = {
  cursor: "copy",
  hover: aim,
  drag: aim,
  down: (_, rightButton) => void (givingUp = rightButton),
  up: (cell) => (givingUp ? putToolDown() : void stamp(cell).catch(complain)),
  confirm: () => void stamp(aimed).catch(complain),
  leave: () => void (held = ghost.value = null),
};
