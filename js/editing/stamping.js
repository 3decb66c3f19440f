/** The stamp tool: a ghost follows the pointer or the cursor, and a click adds it to the board. */

import { boxOf, plain } from "../board/camera.js";
import { putToolDown, tool } from "../board/tools.js";
import { camera, canvas } from "../board/view.js";
import { phrase } from "../page/language.js";
import { announce, complain, notify } from "../page/notices.js";
import { READING } from "../patterns/open.js";
import { askPatiently, change } from "../session/session.js";
import { aimGhost, ghost, raiseGhost } from "./ghost.js";
import { inOrder, select } from "./selection.js";

/** @import { Box, Cell } from "../board/camera.js" */

export const HOW_TO_STAMP = phrase("Click or tap the board to place it", "点击棋盘即可放置");

/** @type {{rle: Uint8Array, size: Box, once: boolean} | null} */
let held = null;
/** @type {Cell} The middle of the ghost. */
let aimed = { x: 0n, y: 0n };
let givingUp = false;

/** @type {(size: Box, middle: Cell) => Cell} */
const cornerFor = ({ width, height }, { x, y }) => ({ x: x - width / 2n, y: y - height / 2n });

/**
 * @param {import("./ghost.js").Look & {rle: Uint8Array}} reply
 * @param {boolean} once
 */
function take(reply, once) {
  held = { rle: reply.rle, size: boxOf(reply.area), once };
  raiseGhost(reply, cornerFor(held.size, aimed));
}

/**
 * @param {string} command
 * @param {object} args
 * @param {boolean} once Whether the first stamp ends it, and is then selected.
 */
function pickUp(command, args, once) {
  return inOrder(async () => {
    const reply = await askPatiently(READING, command, args);
    for (const notice of reply.notices) notify(notice);
    tool.value = STAMP;
    aimed = camera.cellAt({ x: camera.width / 2, y: camera.height / 2 });
    take(reply, once);
    scrollTo(0, 0); // on a phone the board is far above the library
    canvas.focus({ preventScroll: true });
    announce(HOW_TO_STAMP);
  });
}

/** @param {string} name A pattern of the library, to stamp as often as the user likes. */
export const stampEntry = (name) => pickUp("editing.ghost_of_entry", { name }, false);

/** @type {import("../patterns/open.js").Use} */
export const stampPasted = ({ bytes }) => pickUp("editing.ghost", { data: bytes }, true);

/** @param {string} how */
export function turnGhost(how) {
  return inOrder(async () => {
    if (!held) return;
    const title = phrase("Turning…", "正在变换…");
    const reply = await askPatiently(title, "editing.turn_ghost", { rle: held.rle, how });
    if (held) take(reply, held.once);
  });
}

/** @param {Cell} middle */
async function stamp(middle) {
  if (!held) return;
  const { rle, size, once } = held;
  const area = plain({ ...size, ...cornerFor(size, middle) });
  const reply = await change("editing.stamp", { rle, area });
  if (once && held) select(boxOf(reply.area));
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
  up: (cell) => (givingUp ? putToolDown() : void inOrder(() => stamp(cell)).catch(complain)),
  leave: () => void (held = ghost.value = null),
};
