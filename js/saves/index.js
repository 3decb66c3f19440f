/** Autosaves, named saves and share links. docs/sharing.md says how they behave. */

import "./saves.css";

import { showPoster } from "../board/poster.js";
import { address, embedded } from "../page/address.js";
import { complain } from "../page/notices.js";
import { addOpener } from "../patterns/open.js";
import { firstRun } from "../session/first-run.js";
import { poster } from "../session/readings.js";
import { slots, startAutosaving } from "./autosave.js";
import { openBackup } from "./backup.js";
import { declareKinds } from "./kinds.js";
import { followLinks, savedWork } from "./resuming.js";
import { watchRoom } from "./room.js";
import { migrateRuns } from "./runs.js";
import { keepView } from "./view.js";

/** @import { Offer } from "../session/first-run.js" */
/** @import { Saved } from "./resuming.js" */

/** @type {Promise<Saved | null>} */
let kept;

export function installSaves() {
  declareKinds();
  migrateRuns();
  addOpener(openBackup);
  kept = savedWork().catch((error) => (complain(error), null));
  // The welcome pattern is not what is coming.
  kept.then((work) => work && !embedded && showPoster({ ...poster.welcome, bits: "" }));
  firstRun.subscribe((opened) => {
    if (!opened) return;
    const { origin, behind } = /** @type {Partial<Saved>} */ (opened.offer ?? {});
    slots.adopt(opened.number, opened.goal, origin);
    if (behind && opened.behind) {
      slots.adopt(opened.behind, behind.generation, { ...behind.origin, text: behind.text });
    }
  });
  startAutosaving();
  keepView();
  followLinks();
  watchRoom();
}

/**
 * The run to open in place of the address's: an autosave, or a share link's.
 * @param {import("../session/pythons.js").Pythons} python
 * @returns {Promise<Offer | null>}
 */
export async function savedRun(python) {
  const [work, code] = [await kept, address.run];
  if (work || code === undefined) return work;
  return { text: await python.call("sharing.unpack", { code }) };
}
