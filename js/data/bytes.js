/**
 * The bytes of data files, by reference. Each is stored once, as a document that runs refer to.
 * data/contents.py is the other end.
 */

import { embedded } from "../page/address.js";
import { ask, status } from "../session/session.js";
import { store } from "../store/index.js";

/** @import { Label } from "../store/store.js" */

/** @type {Map<string, Blob>} All that this page has had, so that Undo needs no store. */
const met = new Map();

/** @param {string} reference */
const idOf = (reference) => `data-${reference.split(":")[1]}`;

/** @param {{id: string}} label Whether runs may refer to this document. */
export const isReferable = ({ id }) => id.startsWith("data-");

/** @param {string} reference */
export const sizeOf = (reference) => Number(reference.split(":")[2]);

/** @type {(reference: string) => Promise<Uint8Array<ArrayBuffer> | undefined>} From the trash too. */
async function kept(reference) {
  const blob = met.get(reference);
  if (blob) return new Uint8Array(await blob.arrayBuffer());
  const bytes = embedded ? undefined : (await store.read(idOf(reference)))?.parts.file;
  if (bytes) met.set(reference, new Blob([bytes]));
  return bytes;
}

/**
 * The home Python has what came inside a run file, a link, a lesson or a hand-in.
 * @type {(reference: string, mayAsk?: boolean) => Promise<Uint8Array<ArrayBuffer> | undefined>}
 */
export async function bytesOf(reference, mayAsk = status.value === "ready") {
  const bytes = await kept(reference);
  if (bytes || !mayAsk) return bytes;
  const unpacked = (await ask("data.content", { reference })) ?? undefined;
  if (unpacked) met.set(reference, new Blob([unpacked]));
  return unpacked;
}

/** @type {(name: string, reference: string, bytes: Uint8Array<ArrayBuffer>) => void} */
export function keep(name, reference, bytes) {
  if (!met.has(reference)) met.set(reference, new Blob([bytes]));
  if (!embedded) void store.put("data", idOf(reference), { title: name }, { file: bytes });
}

/** @param {Record<string, string>} references By name. Store those that are not stored. */
export async function keepAll(references) {
  for (const [name, reference] of Object.entries(references)) {
    const stored = embedded || (await store.label(idOf(reference)));
    if (stored && met.has(reference)) continue;
    const bytes = await bytesOf(reference, true);
    if (bytes && !stored) keep(name, reference, bytes);
  }
}

/** @type {(label: Label) => Promise<Label[]>} The documents that refer to it, in the trash too. */
export async function usersOf(label) {
  if (!isReferable(label)) return [];
  const reference = `sha256:${label.id.slice("data-".length)}`;
  const users = [];
  /** @type {(name: string, value: unknown) => unknown} */
  const withoutBytes = (_, value) => (value instanceof Uint8Array ? undefined : value);
  for (const other of await store.listAll()) {
    const parts = other.kind === "data" ? undefined : (await store.read(other.id))?.parts;
    if (JSON.stringify(parts ?? {}, withoutBytes).includes(reference)) users.push(other);
  }
  return users;
}
