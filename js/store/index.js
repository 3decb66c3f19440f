/** All that a user makes is a document in this one store: see docs/developers/storage.md. */

import { SCOPE } from "../page/storage.js";
import { EditedDocument, SharedDocument } from "./open-documents.js";
import { Store } from "./store.js";

/** @import { Phrase } from "../page/language.js" */
/** @import { Label } from "./store.js" */

/**
 * @typedef {object} Kind
 * @property {Phrase} name Their heading in Saves.
 * @property {(label: Label) => unknown} open Shows it where it is worked on.
 * @property {string} [suffix] Of the file that its part `file` is.
 * @property {(label: Label, name: string) => Promise<unknown>} [rename] In place of the usual way.
 * @property {(label: Label) => Promise<Label[]>} [neededBy] The documents that would break without it.
 * @property {(label: Label) => Element | undefined} [picture] For its row in Saves.
 */

export { newId } from "./store.js";

export const store = new Store(`${SCOPE} documents`, new BroadcastChannel(SCOPE));

/** @type {Map<string, Kind>} Each feature adds its own. */
export const kinds = new Map();

/** @type {(kind: string, key?: string) => Promise<SharedDocument>} */
export const sharedDocument = (kind, key) => SharedDocument.open(store, kind, key);

/** @type {(kind: string, id: string) => Promise<EditedDocument>} It is a new one if that is gone. */
export const editedDocument = (kind, id) => EditedDocument.open(store, kind, id);

/** @param {string} kind */
export const newDocument = (kind) => new EditedDocument(store, kind);

/** @type {(id: string) => Promise<string | undefined>} A document's part `file`, if that is text. */
export async function textOf(id) {
  const file = (await store.read(id))?.parts.file;
  return typeof file === "string" ? file : undefined;
}
