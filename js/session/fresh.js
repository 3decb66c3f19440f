/** Pythons that have run nobody's code. One waits ready, so that the next Run need not wait. */

import { address } from "../page/address.js";
import { Signal } from "../page/signal.js";
import { memory } from "../runtime/device.js";
import { startPython } from "../runtime/python.js";
import { ignore } from "./queue.js";

/** @import { Python } from "../runtime/python.js" */

/** Whether the fused loop may be used. */
export const fused = new Signal(address.engine?.toLowerCase() !== "numpy");

/** Where memory is short, the one that waits only borrows the room of the spare ones. */
const roomy = memory.spareHeapMegabytes === memory.boardHeapMegabytes;
/** @type {Set<Promise<Python>>} Those that have that room now. */
const spares = new Set();
/** @type {Promise<Python> | undefined} */
let warm;

fused.subscribe(dropWarm);

function dropWarm() {
  warm?.then((python) => python.terminate(), ignore);
  warm = undefined;
}

/** Start one ahead of need, if there is room. */
export function keepOneWarm() {
  if (warm || spares.size) return;
  warm = startPython({ fused: fused.value }).then(async (python) => {
    await python.call("handover.wake").catch(() => python.terminate());
    return python;
  });
  warm.catch(ignore); // Whoever takes it starts another.
}

/**
 * @param {{spare?: boolean}} [options] Whether it works beside the board, with less memory.
 * @returns {Promise<Python>}
 */
export async function freshPython({ spare = false } = {}) {
  if (spare && !roomy) {
    dropWarm();
    const starting = startPython({ fused: fused.value, spare });
    spares.add(starting);
    starting.then((python) => python.ended, ignore).then(() => spares.delete(starting));
    return starting;
  }
  const waiting = warm;
  warm = undefined;
  if (waiting && spare) keepOneWarm(); // It was meant for the board.
  const python = await waiting?.catch(ignore);
  return python && !python.end ? python : startPython({ fused: fused.value, spare });
}
