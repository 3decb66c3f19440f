/** Autosaves, named saves and share links. docs/sharing.md says how they behave. */

import "./saves.css";

import { showPoster } from "../board/poster.js";
import { address, embedded } from "../page/address.js";
import { byId, el, show } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { saving } from "../page/storage.js";
import { firstRun } from "../session/first-run.js";
import { poster } from "../session/readings.js";
import { store } from "../store/index.js";
import { slots, startAutosaving } from "./autosave.js";
import { followLinks, savedWork } from "./resuming.js";
import { keepView } from "./view.js";

/** @import { Offer } from "../session/first-run.js" */
/** @import { Saved } from "./resuming.js" */

const NOT_SAVING = phrase(
  "Not saving: this browser's storage is full or blocked.",
  "未在保存：浏览器的存储空间已满或被禁用。",
);

/** @type {Promise<Saved | null>} */
let kept;

export function installSaves() {
  kept = savedWork();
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

  const warning = el("p", { id: "not-saving", role: "status" });
  for (const signal of [saving, store.saving])
    signal.subscribe(() => show(warning, !(saving.value && store.saving.value) && NOT_SAVING));
  byId("controls").after(warning);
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
