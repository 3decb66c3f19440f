/** Documents that the page has open: one that tabs share, and one that an editor has to itself. */

import { Signal } from "../page/signal.js";
import { PUT, labelOf, newId, newStamp, same } from "./store.js";

/** @import { About, Change, Parts, Read, Store } from "./store.js" */

class OpenDocument {
  /** As they stand, with this page's writes in them at once. */
  parts = new Signal(/** @type {Parts} */ ({}));
  /** It is in the store only once it has been written. */
  id = newId();
  /** @type {Record<string, string>} The revisions that `parts` shows, which a write may replace. */
  seen = {};
  /** @type {About | undefined} As last written here. */
  about;
  /** Whether it has become another version of the document that it was. */
  parted = false;
  #writes = 0;
  #refreshing = Promise.resolve();

  /**
   * @param {Store} store
   * @param {string} kind
   */
  constructor(store, kind) {
    this.store = store;
    this.kind = kind;
    store.listeners.add(this.#listener);
  }

  /**
   * @param {Parts} changes An undefined part is deleted. Values are never changed afterwards.
   * @param {About} about
   * @returns {Promise<boolean>} Whether it was stored. If not, the page says "Not saving".
   */
  write(changes, about) {
    const [stamp, seen] = [newStamp(), this.seen];
    const label = { ...labelOf(this.kind, this.id, about), copy: this.parted };
    const stored = this.store.revise(label, changes, { stamp, seen, writer: this });
    this.#writes += 1;
    this.about = about;
    this.seen = {
      ...seen,
      ...Object.fromEntries(Object.keys(changes).map((part) => [part, stamp])),
    };
    const parts = Object.entries({ ...this.parts.value, ...changes });
    this.parts.value = Object.fromEntries(parts.filter(([, value]) => value !== undefined));
    return stored;
  }

  close() {
    this.store.listeners.delete(this.#listener);
  }

  /** Resolves when it has taken in what is stored. */
  refresh() {
    const attempt = async () => {
      for (let writes = -1; writes !== this.#writes;) {
        writes = this.#writes;
        const stored = await this.find();
        if (writes === this.#writes) return this.takeIn(stored);
      }
    };
    return (this.#refreshing = this.#refreshing.then(attempt, attempt));
  }

  /** @type {(change: Change, writer?: object) => unknown} */
  #listener = (change, writer) => writer !== this && this.concerns(change) && this.refresh();

  /** @param {Change} change */
  concerns({ id }) {
    return id === this.id;
  }

  find() {
    return this.store.read(this.id);
  }

  /** @param {Read | undefined} stored */
  takeIn(stored) {
    [this.id, this.seen] = stored ? [stored.label.id, stored.stamps] : [newId(), {}];
    if (!same(stored?.parts ?? {}, this.parts.value)) this.parts.value = stored?.parts ?? {};
  }
}

/**
 * The latest document of a kind with some key, such as the answers to one lesson. Tabs change it
 * part by part, so whatever shows a part has to follow `parts`. When it is trashed, the one before it
 * takes its place, unless that is only another version.
 */
export class SharedDocument extends OpenDocument {
  /** @type {(store: Store, kind: string, key?: string) => Promise<SharedDocument>} */
  static async open(store, kind, key = "") {
    const document = new SharedDocument(store, kind);
    document.key = key;
    await document.refresh();
    return document;
  }

  key = "";

  /** @type {OpenDocument["write"]} */
  write(changes, about) {
    return super.write(changes, { ...about, key: this.key });
  }

  /** @param {Change} change */
  concerns({ kind, key = this.key }) {
    return kind === this.kind && key === this.key;
  }

  async find() {
    const labels = await this.store.list(this.kind, { key: this.key });
    const latest = labels.find(({ copy }) => !copy);
    if (!latest) return undefined;
    for (const other of this.key ? labels : [])
      if (other !== latest && !other.joined) await this.#join(latest.id, other.id);
    return this.store.read(latest.id);
  }

  /** @type {(id: string, otherId: string) => Promise<void>} As when work was done on two computers. */
  async #join(id, otherId) {
    const [theirs, ours] = [await this.store.read(otherId), await this.store.read(id)];
    if (!ours || !theirs) return;
    const missing = Object.entries(theirs.parts).filter(
      ([part]) => !Object.hasOwn(ours.parts, part),
    );
    if (missing.length) void this.store.put(this.kind, id, ours.label, Object.fromEntries(missing));
    await this.store.describe(otherId, { copy: true, joined: true });
  }
}

/**
 * A document in an editor. Its parts never change under the user's hands: if another tab changes
 * the document, this one goes on as a document of its own, under a new `id`.
 */
export class EditedDocument extends OpenDocument {
  /** @type {(store: Store, kind: string, id: string) => Promise<EditedDocument>} */
  static async open(store, kind, id) {
    await store.arriving.get(kind);
    const [document, stored] = [new EditedDocument(store, kind), await store.read(id)];
    if (stored) Object.assign(document, { id, seen: stored.stamps }).parts.value = stored.parts;
    return document;
  }

  /** @type {OpenDocument["write"]} Every part is written, so that a rival's never mix with these. */
  write(changes, about) {
    return super.write({ ...this.parts.value, ...changes }, about);
  }

  /** @param {Read | undefined} stored */
  takeIn(stored) {
    if (!stored) return;
    if (same(stored.parts, this.parts.value)) return void (this.seen = stored.stamps);
    const [about, parts, stamps] = [this.about, this.parts.value, Object.values(this.seen)];
    this.parted = true;
    // What was only read here is the other tab's to change.
    if (!about) return void ([this.id, this.seen] = [newId(), {}]);
    this.id = `${this.id}~${stamps.sort().at(-1)}`; // as the store names a rival revision's copy
    this.seen = Object.fromEntries(Object.keys(parts).map((part) => [part, PUT]));
    void this.store.putWhole({
      label: { ...labelOf(this.kind, this.id, about), name: stored.label.name, copy: true },
      parts,
    });
  }
}
