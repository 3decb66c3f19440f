/**
 * The store of documents. A document is a label, which is all that a list reads, and named parts.
 *
 * Writing a part adds a revision under a stamp of its own, and deletes the revision that the writer
 * had seen. So no tab can overwrite another: two that change one part leave two revisions. Whoever
 * reads them next keeps the later in place, and makes the earlier a document of its own.
 */

import { Signal } from "../page/signal.js";
import { Records } from "./records.js";

/** @import { Words } from "../page/language.js" */
/** @import { Changes } from "./records.js" */

/**
 * @typedef {object} About What a document's writer says of it.
 * @property {Words} title Saves shows it until the user gives a name.
 * @property {Words} [detail] A line under the title, which is searched too.
 * @property {string} [key] What it is looked up by within its kind.
 * @property {Record<string, any>} [facts] Whatever else a list of its kind needs. No user's work.
 * @property {number} [time] Now, unless it is given.
 *
 * @typedef {object} Filing
 * @property {number} version
 * @property {string} id
 * @property {string} kind
 * @property {string} shelf Its kind, or "trash".
 * @property {string} key
 * @property {number} time
 * @property {string} [name] The user's.
 * @property {boolean} [copy] Whether it is another version of some document.
 * @property {boolean} [joined] Whether that document has been given the parts that only this had.
 *
 * @typedef {About & Filing} Label
 * @typedef {Record<string, any>} Parts JSON values or bytes. A backup has the one named `file` as a file.
 * @typedef {{part: string, stamp: string, value: unknown}} Revision
 * @typedef {{label: Label, parts: Parts}} Stored
 * @typedef {Stored & {stamps: Record<string, string>}} Read
 * @typedef {{id: string, kind: string, key?: string}} Change With no `key`, it may be of any.
 * @typedef {Pick<BroadcastChannel, "postMessage" | "onmessage">} Channel
 */

export const VERSION = 1;
export const TRASH = "trash";
/** The stamp of a part that was `put`. It sorts before any other. */
export const PUT = "0";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

let lastTime = 0;
/** No two writes of a page have the same time, so the latest is always known. */
const now = () => (lastTime = Math.max(Date.now(), lastTime + 1));
export const newStamp = () => `${now()}-${newId()}`;

/** @param {string} text FNV-1a, since `crypto.subtle` is missing on a site without HTTPS. */
export function digestOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** @type {(...names: string[]) => string} */
const recordKey = (...names) => names.map(encodeURIComponent).join("/");

/** @type {(_: string, value: unknown) => unknown} */
const inOrder = (_, value) =>
  value?.constructor === Object
    ? Object.entries(value)
        .filter(([, one]) => one !== undefined)
        .sort(([one], [other]) => (one < other ? -1 : 1))
    : value instanceof Uint8Array
      ? [new TextDecoder("latin1").decode(value)] // JSON would spell out the index of each byte.
      : value;
/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);

export class Store {
  /** Changes whenever any document does, in this tab or another. */
  changes = new Signal(0);
  /** @type {Set<(change: Change, writer?: object) => void>} */
  listeners = new Set();
  /** @type {Map<string, Promise<unknown>>} By kind: a migration, which its lists wait for. */
  arriving = new Map();
  /** @type {Map<string, Change>} The latest to each document, to tell of once it is stored. */
  #latest = new Map();

  /**
   * @param {string} name
   * @param {Channel} channel To the other tabs.
   */
  constructor(name, channel) {
    this.records = new Records(name, (id) => channel.postMessage(this.#latest.get(id) ?? { id }));
    this.saving = this.records.saving;
    channel.onmessage = ({ data }) => this.#tell(data);
  }

  /** @param {...string} kinds Gives a signal that changes whenever a document of these does. */
  changesOf(...kinds) {
    const changes = new Signal(0);
    this.listeners.add(({ kind }) => kinds.includes(kind) && (changes.value += 1));
    return changes;
  }

  /**
   * The labels of one kind, the latest first. Those in the trash are left out.
   * @param {string} kind
   * @param {{key?: string, most?: number}} [which]
   * @returns {Promise<Label[]>}
   */
  async list(kind, which = {}) {
    await this.arriving.get(kind);
    const labels = (await this.records.onShelf(kind, which)).filter(isKnown);
    return Promise.all(labels.map((label) => this.#named(label)));
  }

  /** @returns {Promise<Label[]>} Of every document, the trash included, the latest first. */
  async listAll() {
    await Promise.all(this.arriving.values());
    // A tab may have closed before it saw that it had a rival.
    const parts = (await this.records.keysUnder("part/")).sort().map((key) => key.split("/", 3));
    const twice = parts.filter((part, index) => `${part}` === `${parts[index - 1]}`);
    await Promise.all(twice.map(([, id]) => this.read(decodeURIComponent(id))));
    const [labels, names] = await Promise.all(
      ["label/", "name/"].map((prefix) => this.records.under(prefix)),
    );
    return [...labels.values()]
      .filter(isKnown)
      .map((label) => ({ ...label, name: names.get(recordKey("name", label.id)) }))
      .sort((one, other) => other.time - one.time);
  }

  /** @type {(id: string) => Promise<Label | undefined>} */
  async label(id) {
    const label = await this.records.get(recordKey("label", id));
    return isKnown(label) ? this.#named(label) : undefined;
  }

  /** @type {(id: string) => Promise<Read | undefined>} */
  async read(id) {
    const [label, found] = await Promise.all([
      this.label(id),
      this.records.under(`${recordKey("part", id)}/`),
    ]);
    if (!label) return undefined;
    /** @type {Revision[]} */
    const revisions = [...found.values()].sort((one, other) => (one.stamp < other.stamp ? -1 : 1));
    const parts = Object.fromEntries(revisions.map(({ part, value }) => [part, value]));
    const stamps = Object.fromEntries(revisions.map(({ part, stamp }) => [part, stamp]));
    const earlier = revisions.filter(({ part, stamp }) => stamp !== stamps[part]);
    for (const stamp of new Set(earlier.map((one) => one.stamp))) {
      const written = earlier.filter((one) => one.stamp === stamp);
      await this.#setApart({ label, parts }, stamp, written);
    }
    return { label, parts, stamps };
  }

  /**
   * Add parts that are never rewritten, or only by this tab, to a document that may be new.
   * @param {string} kind
   * @param {string} id
   * @param {About} about
   * @param {Parts} parts
   * @param {{replacing?: string}} [options] A document with parts of these names, to go as it comes.
   * @returns {Promise<boolean>} Whether it was stored. If not, it is kept while the page is open.
   */
  put(kind, id, about, parts, { replacing } = {}) {
    const changes = recordsOf(labelOf(kind, id, about), parts, PUT);
    if (replacing === undefined) return this.#write(kind, id, changes);
    changes.set(recordKey("label", replacing), undefined);
    for (const part of Object.keys(parts))
      changes.set(recordKey("part", replacing, part, PUT), undefined);
    this.records.handOver(replacing, id);
    return this.#write(kind, id, changes);
  }

  /** @param {Stored} document With its time, its name and its place, as a backup has it. */
  putWhole({ label: { name, ...label }, parts }) {
    const changes = recordsOf(label, parts, PUT);
    if (name) changes.set(recordKey("name", label.id), name);
    return this.#write(label.kind, label.id, changes);
  }

  /**
   * Take in a document from elsewhere. If it differs from the one here, both are kept.
   * @param {Stored} document
   * @returns {Promise<boolean>} Whether it was new.
   */
  async merge({ label, parts }) {
    const here = await this.read(label.id);
    if (here && same(here.parts, parts)) {
      if (label.name && !here.label.name) await this.rename(label, label.name);
      return false;
    }
    if (here) {
      const later = label.time > here.label.time;
      const id = `${label.id}~${label.time}`;
      const added = await this.merge({ label: { ...label, id, copy: !later }, parts });
      if (added && later) await this.describe(label.id, { copy: true });
      return added;
    }
    await this.putWhole({ label, parts });
    return true;
  }

  /** @type {(documents: Stored[]) => Promise<number>} Gives how many were new. */
  async mergeAll(documents) {
    /** @type {Map<string, Promise<number>>} Versions of one document take turns, since their ids may clash. */
    const added = new Map();
    for (const document of documents) {
      const [original] = document.label.id.split("~");
      const before = added.get(original) ?? Promise.resolve(0);
      added.set(
        original,
        before.then(async (count) => count + Number(await this.merge(document))),
      );
    }
    return (await Promise.all(added.values())).reduce((sum, count) => sum + count, 0);
  }

  /**
   * For an open document to write its parts.
   * @param {Label} label
   * @param {Parts} parts An undefined one is deleted.
   * @param {{stamp: string, seen: Record<string, string>, writer: object}} how
   */
  revise(label, parts, { stamp, seen, writer }) {
    const changes = recordsOf(label, parts, stamp);
    for (const part of Object.keys(parts)) {
      if (Object.hasOwn(seen, part))
        changes.set(recordKey("part", label.id, part, seen[part]), undefined);
    }
    return this.#write(label.kind, label.id, changes, writer);
  }

  /** @type {(label: Change, name: string) => Promise<boolean>} With no name, it has its title again. */
  rename({ kind, id }, name) {
    return this.#write(kind, id, new Map([[recordKey("name", id), name || undefined]]));
  }

  /** @param {string} id */
  trash = (id) => this.#relabel(id, () => ({ shelf: TRASH }));
  /** @param {string} id Out of the trash, and the latest of its kind. */
  restore = (id) =>
    this.#relabel(id, ({ kind }) => ({ shelf: kind, time: now(), copy: false, joined: false }));
  /** @type {(id: string, about: Partial<Label>) => Promise<boolean>} */
  describe = (id, about) => this.#relabel(id, () => about);

  /** @param {Change} label For good. */
  async erase({ kind, id }) {
    const parts = await this.records.keysUnder(`${recordKey("part", id)}/`);
    const keys = [recordKey("label", id), recordKey("name", id), ...parts];
    return this.#write(kind, id, new Map(keys.map((key) => [key, undefined])));
  }

  /** @type {(id: string, change: (label: Label) => Partial<Label>) => Promise<boolean>} */
  async #relabel(id, change) {
    const label = await this.records.get(recordKey("label", id));
    if (!isKnown(label)) return false;
    return this.#write(
      label.kind,
      id,
      new Map([[recordKey("label", id), { ...label, ...change(label) }]]),
    );
  }

  /** @type {(document: Stored, stamp: string, revisions: Revision[]) => Promise<unknown>} */
  async #setApart({ label, parts }, stamp, revisions) {
    const theirs = {
      ...parts,
      ...Object.fromEntries(revisions.map((one) => [one.part, one.value])),
    };
    const time = Math.min(parseInt(stamp) || Infinity, label.time - 1);
    const copy = { ...label, id: `${label.id}~${stamp}`, time, copy: true };
    // Every tab gives the copy the same id, so it is made once.
    const made = same(theirs, parts) || (await this.label(copy.id));
    if (!made && !(await this.putWhole({ label: copy, parts: theirs }))) return;
    if (made && !this.saving.value) return; // The copy may be in memory alone.
    const keys = revisions.map(({ part }) => recordKey("part", label.id, part, stamp));
    return this.#write(label.kind, label.id, new Map(keys.map((key) => [key, undefined])));
  }

  /** @type {(label: Label) => Promise<Label>} */
  async #named(label) {
    return { ...label, name: await this.records.get(recordKey("name", label.id)) };
  }

  /** @type {(kind: string, id: string, changes: Changes, writer?: object) => Promise<boolean>} */
  #write(kind, id, changes, writer) {
    const change = { id, kind, key: changes.get(recordKey("label", id))?.key };
    this.#latest.set(id, change);
    const stored = this.records.write(id, changes);
    queueMicrotask(() => this.#tell(change, writer));
    return stored;
  }

  /** @type {(change: Change, writer?: object) => void} */
  #tell(change, writer) {
    for (const listener of [...this.listeners]) listener(change, writer);
    this.changes.value += 1;
  }
}

/** @param {Label} [label] One of a later version is left alone. */
const isKnown = (label) => label !== undefined && label.version <= VERSION;

/** @type {(kind: string, id: string, about: About) => Label} */
export function labelOf(kind, id, { title, detail, facts, key = "", time = now() }) {
  return { version: VERSION, id, kind, shelf: kind, key, time, title, detail, facts };
}

/** @type {(label: Label, parts: Parts, stamp: string) => Changes} */
function recordsOf(label, parts, stamp) {
  /** @type {Changes} */
  const changes = new Map([[recordKey("label", label.id), label]]);
  for (const [part, value] of Object.entries(parts)) {
    if (value !== undefined)
      changes.set(recordKey("part", label.id, part, stamp), { part, stamp, value });
  }
  return changes;
}
