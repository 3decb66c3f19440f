/** What the lab's panels share: the run's events, its samples, and running it to its end. */

import { embedded } from "../page/address.js";
import { Signal, partOf } from "../page/signal.js";
import { change, findEnd } from "../session/actions.js";
import { state } from "../session/player.js";
import { latestOnly } from "../session/queue.js";
import { poster, reading } from "../session/readings.js";
import { ask } from "../session/session.js";

/** @import { Phrase } from "../page/language.js" */
/** @typedef {Record<string, string>} LabEvent */

export const USUAL_LIMIT = "100000";

/**
 * Each kind of event, as Python declares it.
 * @type {Record<string, {name: Phrase, about: Phrase | null, fields: {name: string, label: Phrase, value: string, tried: string}[]}>}
 */
export const EVENT_KINDS = poster.events;
/** @type {[kind: string, name: Phrase][]} The sudden events, which are those that have a form. */
export const SUDDEN = Object.entries(EVENT_KINDS).flatMap(([kind, { name, about }]) =>
  about ? [[kind, name]] : [],
);

/** @type {Signal<LabEvent[]>} Kept up to date once a lab panel has been opened. */
export const events = new Signal(/** @type {LabEvent[]} */ ([]));

const fetchEvents = latestOnly(async () => (events.value = await ask("events.listing")));
const revision = partOf(reading, (now) => now.revision);

/** @param {Signal<boolean>} visible */
export function followEvents(visible) {
  for (const signal of [visible, revision]) signal.subscribe(() => visible.value && fetchEvents());
}

/** Play watches for fates as it goes. Twins that got somewhere in another way need a look too. */
export function examineTwins() {
  const examine = latestOnly(async () => {
    if (reading.value.twin && !reading.value.model?.partial && state.value === "paused")
      await change("board.examine");
  });
  const moment = partOf(
    reading,
    ({ twin, generation, revision, model }) => twin && [generation, revision, model?.partial],
  );
  for (const signal of [moment, state]) signal.subscribe(examine);
}

export async function runToTheEnd(limit = USUAL_LIMIT) {
  await findEnd(limit);
  if (!embedded) document.querySelector(".fate")?.scrollIntoView({ block: "nearest" });
}
