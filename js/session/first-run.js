/** Putting the first run on the board: the one that a feature offers, or else the address's. */

import { address } from "../page/address.js";
import { complain, notify } from "../page/notices.js";
import { settings } from "./log.js";
import { play, speed } from "./player.js";
import { start } from "./session.js";

/** @typedef {{text: string, generation?: string}} Offer A run file, and where in it to be. */

/** Whether the address describes a run of its own. */
export const addressHasRun = ["size", "edges", "rule", "pattern", "rle", "soup"].some(
  (name) => name in address,
);

/**
 * Start Python and open the first run.
 * @param {(python: import("./session.js").Python) => Promise<Offer | null>} offered
 */
export async function openFirstRun(offered) {
  const reply = await start(async (python) => {
    const fromAddress = await python.call("runs.open_address", { settings: address });
    try {
      const offer = await offered(python);
      return { ...fromAddress, ...(offer && (await python.call("runs.open_file", offer))) };
    } catch (error) {
      complain(error);
      return { ...fromAddress, failed: true };
    }
  });
  settings.value = reply.settings ?? {};
  if (reply.speed) speed.value = reply.speed === "max" ? Infinity : reply.speed;
  for (const problem of reply.problems) notify(problem, { error: true });
  if (reply.autoplay && !reply.failed && !reply.problems.length) play();
}
