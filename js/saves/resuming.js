/** Which run a visit begins with, and following a link in a page that is already open. */

import { embedded, readAddress } from "../page/address.js";
import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { change } from "../session/actions.js";
import { addressHasRun, describesRun } from "../session/first-run.js";
import { adoptSettings } from "../session/log.js";
import { ask } from "../session/session.js";
import { newId, store, textOf } from "../store/index.js";
import { followAddress, openKnown } from "./autosave.js";
import { KINDS, generationOf } from "./runs.js";
import { currentAddress, framed, recall, returning } from "./tab.js";

/** @import { Args } from "../runtime/calls.js" */
/** @import { Origin } from "./slots.js" */
/** @import { Label } from "../store/store.js" */
/** @typedef {{text: string, generation: string, origin: Origin, behind?: Saved}} Saved */

const REPLAYING = phrase("Replaying…", "正在重放…");

/** @type {(label: Label) => Promise<Saved | null>} */
async function fromDatabase(label) {
  const [text, generation] = [await textOf(label.id), generationOf(label)];
  if (!text) return null;
  const kind = label.kind === KINDS.edited ? "edited" : "played";
  const own = label.kind === KINDS.named;
  return { text, generation, origin: { id: own ? newId() : label.id, kind, own } };
}

/**
 * A run that this tab had: from its own memory, or else from the database.
 * @param {Pick<import("./tab.js").Bookmark, "id" | "kind" | "generation">} bookmarked
 * @param {string | null} remembered
 * @param {boolean} own
 * @returns {Promise<Saved | undefined>}
 */
async function fromBookmark({ id, kind, generation }, remembered, own) {
  if (!remembered) await store.arriving.get(KINDS[kind]);
  const text = remembered ?? (embedded ? undefined : await textOf(id));
  return text ? { text, generation, origin: { id, kind, own } } : undefined;
}

/** @type {(kind: string, key?: string) => Promise<Label | undefined>} */
const latestOf = async (kind, key) => (await store.list(kind, { key, most: 1 }))[0];

/** @returns {Promise<Saved | null>} The autosave that this visit goes on with, if any. */
export async function savedWork() {
  const [here, bookmark] = [currentAddress(), recall()];
  if (returning() && bookmark?.address === here) {
    const kept = await fromBookmark(bookmark, bookmark.text, bookmark.handedOver);
    const behind =
      bookmark.behind && (await fromBookmark(bookmark.behind, bookmark.behindText, false));
    if (kept) return { ...kept, behind };
  }
  if (embedded) return null;
  if (!addressHasRun) {
    // A link that was only played does not take the place of the visitor's own work.
    const own = await Promise.all([latestOf(KINDS.edited), latestOf(KINDS.played, here)]);
    const [latest = await latestOf(KINDS.played)] = own.sort(
      (one, other) => (other?.time ?? 0) - (one?.time ?? 0),
    );
    return latest ? fromDatabase(latest) : null;
  }
  const earlier = await latestOf(KINDS.edited, here);
  if (!earlier) return null;
  if (bookmark && returning() && !framed) return fromDatabase(earlier);
  const actions = [
    { label: phrase("Continue it", "继续"), act: () => openSave(earlier).catch(complain) },
  ];
  notify(phrase("You have earlier work from this link.", "你之前在这个链接上有未完成的内容。"), {
    actions,
  });
  return null;
}

/**
 * Open a run file or an address's settings.
 * @param {Args<"saves.open_file"> | Args<"address.open_run">} what
 * @param {Origin} [origin]
 */
export async function openInstead(what, origin) {
  await openKnown(async () => {
    const options = { stop: true, title: REPLAYING };
    const reply = await ("text" in what
      ? change("saves.open_file", what, options)
      : change("address.open_run", what, options));
    adoptSettings(reply.settings);
    for (const problem of reply.problems ?? []) notify(problem, { error: true });
    return reply;
  }, origin);
}

/** @param {Label} label */
export async function openSave(label) {
  const kept = await fromDatabase(label);
  if (!kept) return void notify(phrase("That save is gone.", "该存档已不存在。"), { error: true });
  const { text, generation, origin } = kept;
  await openInstead({ text, generation }, origin);
}

/**
 * Open the run that some URL parameters describe.
 * @param {Record<string, string>} parameters
 * @param {{strict?: boolean}} [options] Whether a bad parameter is an error, and not left out.
 */
export async function openParameters(parameters, { strict = false } = {}) {
  const code = parameters.run;
  if (code === undefined) return openInstead({ settings: parameters, strict });
  return openInstead({ text: await ask("sharing.unpack", { code }) });
}

/** A link that differs from this page's only in its fragment does not load the page again. */
export function followLinks() {
  let shown = location.hash;
  // A new history entry has no state, which tells when the very same link is followed again.
  const markEntry = () => history.replaceState({ ...history.state, seen: true }, "");
  markEntry();
  addEventListener("popstate", ({ state }) => {
    if (state && location.hash === shown) return;
    shown = location.hash;
    markEntry();
    const linked = describesRun(Object.fromEntries(new URLSearchParams(shown.slice(1))));
    const opening = linked ? openParameters(readAddress()).catch(complain) : Promise.resolve();
    opening.then(followAddress);
  });
}
