/**
 * IndexedDB, and in front of it whatever it has yet to accept. Reads see both, so the page works
 * the same when storage is full or blocked, and a refused write is tried again with later ones.
 */

import { promisifyRequest } from "idb-keyval";

import { Signal } from "../page/signal.js";

/** @typedef {Map<string, any>} Changes By key. An undefined record is deleted. */

const RECORDS = "records";
const INDEXES = { byTime: ["shelf", "time"], byKey: ["shelf", "key", "time"] };

/** A browser's storage can hang instead of failing. */
const PATIENCE_MS = 10_000;

/** @type {<T>(work: () => Promise<T>) => Promise<T>} */
export const patiently = (work) =>
  new Promise((resolve, reject) => {
    AbortSignal.timeout(PATIENCE_MS).onabort = reject;
    work().then(resolve, reject);
  });

export class Records {
  /** False while storage has refused some change. */
  saving = new Signal(true);
  /** @type {Map<string, Changes>} By group, so that one that is too large holds up no other. */
  #waiting = new Map();
  /** @type {Set<string>} */
  #refused = new Set();
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  #name;
  #onStored;

  /**
   * @param {string} name
   * @param {(group: string) => void} onStored
   */
  constructor(name, onStored) {
    this.#name = name;
    this.#onStored = onStored;
  }

  /**
   * All or none. It reads nothing first, so it gets through even as the page closes.
   * @param {string} group
   * @param {Changes} changes
   * @returns {Promise<boolean>} Whether they were stored.
   */
  async write(group, changes) {
    const all = new Map([...(this.#waiting.get(group) ?? []), ...changes]);
    this.#waiting.set(group, all);
    const stored = await this.#send(group, all);
    if (stored) void this.retry();
    return stored;
  }

  /** @type {(group: string, heir: string) => void} Its waiting changes go with the heir's next. */
  handOver(group, heir) {
    const changes = this.#waiting.get(group);
    if (changes) this.#waiting.set(heir, new Map([...changes, ...(this.#waiting.get(heir) ?? [])]));
    this.#waiting.delete(group);
    if (this.#refused.delete(group)) this.#refused.add(heir);
  }

  /** @type {(group: string, stored: boolean) => void} A group's next success takes the warning away. */
  note(group, stored) {
    this.#refused[stored ? "delete" : "add"](group);
    this.saving.value = !this.#refused.size;
  }

  retry() {
    const refused = [...this.#waiting].filter(([group]) => this.#refused.has(group));
    return Promise.all(refused.map(([group, changes]) => this.#send(group, changes)));
  }

  /** @type {(group: string, changes: Changes) => Promise<boolean>} */
  async #send(group, changes) {
    const stored = await this.#use("readwrite", (store) => {
      const { transaction } = store;
      try {
        for (const [key, record] of changes) {
          if (record === undefined) store.delete(key);
          else store.put(record, key);
        }
      } catch (error) {
        transaction.abort();
        throw error;
      }
      transaction.commit();
      return promisifyRequest(transaction);
    }).then(
      () => true,
      () => false,
    );
    // A later write to the group carries these changes too, and has the last word.
    if (this.#waiting.get(group) === changes) {
      if (stored) this.#waiting.delete(group);
      this.note(group, stored);
    }
    if (stored) this.#onStored(group);
    return stored;
  }

  /** @param {string} key */
  async get(key) {
    return (await this.#within(IDBKeyRange.only(key))).get(key);
  }

  /** @param {string} prefix */
  under(prefix) {
    return this.#within(IDBKeyRange.bound(prefix, `${prefix}\uffff`));
  }

  /** @param {string} prefix Quicker than `under`, since it reads no records. */
  async keysUnder(prefix) {
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const keys = await this.#read((store) => promisifyRequest(store.getAllKeys(range)), []);
    return [...this.#withWaiting(new Map(keys.map((key) => [`${key}`, true])), range).keys()];
  }

  /**
   * The records with this `shelf`, and this `key` if one is given, the latest `time` first.
   * @param {string} shelf
   * @param {{key?: string, most?: number}} which
   * @returns {Promise<any[]>}
   */
  async onShelf(shelf, { key, most = Infinity }) {
    const start = key === undefined ? [shelf] : [shelf, key];
    const range = IDBKeyRange.bound([...start, -Infinity], [...start, Infinity]);
    const found = await this.#read(async (store) => {
      const index = store.index(key === undefined ? "byTime" : "byKey");
      if (most === Infinity) return pairs(index, range);
      /** @type {Changes} */
      const latest = new Map();
      const request = index.openCursor(range, "prev");
      for (let cursor; (cursor = await promisifyRequest(request)); cursor.continue()) {
        latest.set(`${cursor.primaryKey}`, cursor.value);
        if (latest.size >= most + this.#waiting.size) break; // Those may be on their way out.
      }
      return latest;
    }, new Map());
    return [...this.#withWaiting(found).values()]
      .filter((record) => record.shelf === shelf && (key === undefined || record.key === key))
      .sort((one, other) => other.time - one.time)
      .slice(0, most);
  }

  /** @param {IDBKeyRange} range */
  async #within(range) {
    return this.#withWaiting(await this.#read((store) => pairs(store, range), new Map()), range);
  }

  /** @type {(found: Changes, range?: IDBKeyRange) => Changes} */
  #withWaiting(found, range) {
    for (const [key, record] of [...this.#waiting.values()].flatMap((some) => [...some])) {
      if (record === undefined) found.delete(key);
      else if (range?.includes(key) ?? true) found.set(key, record);
    }
    return found;
  }

  /**
   * @template T
   * @param {(store: IDBObjectStore) => Promise<T>} read
   * @param {T} nothing What blocked storage holds. A read that fails is an error, and not this.
   */
  async #read(read, nothing) {
    const opened = await (this.#database ??= this.#open()).catch(() => false);
    return opened ? this.#use("readonly", read) : nothing;
  }

  /** @type {<T>(mode: IDBTransactionMode, use: (store: IDBObjectStore) => Promise<T>) => Promise<T>} */
  async #use(mode, use) {
    const database = await (this.#database ??= this.#open());
    return use(database.transaction(RECORDS, mode).objectStore(RECORDS));
  }

  async #open() {
    const forget = () => (this.#database = undefined);
    try {
      const request = indexedDB.open(this.#name);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore(RECORDS);
        for (const [name, fields] of Object.entries(INDEXES)) store.createIndex(name, fields);
      };
      const database = await patiently(() => promisifyRequest(request));
      database.onclose = forget; // Safari closes it when it likes.
      this.note(RECORDS, true);
      return database;
    } catch (error) {
      setTimeout(forget, PATIENCE_MS); // A full disk may have room later.
      this.note(RECORDS, false);
      throw error;
    }
  }
}

/** @type {(source: IDBObjectStore | IDBIndex, range: IDBKeyRange) => Promise<Changes>} */
async function pairs(source, range) {
  const [keys, records] = await Promise.all([
    promisifyRequest(source.getAllKeys(range)),
    promisifyRequest(source.getAll(range)),
  ]);
  return new Map(keys.map((key, index) => [`${key}`, records[index]]));
}
