/**
 * A value that tells its watchers when it changes.
 * @template T
 */
export class Signal {
  /** @type {Set<(value: T) => void>} */
  #watchers = new Set();
  #value;

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    for (const watcher of [...this.#watchers]) watcher(this.#value);
  }

  /**
   * Call `watcher` now and at each change. Returns a function that stops it.
   * @param {(value: T) => void} watcher
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    watcher(this.#value);
    return () => void this.#watchers.delete(watcher);
  }

  /**
   * A signal for one part of the value. It changes only when that part's content does.
   * @template Part
   * @param {(value: T) => Part} pick
   */
  part(pick) {
    const part = new Signal(pick(this.#value));
    this.watch((value) => {
      const next = pick(value);
      if (JSON.stringify(next) !== JSON.stringify(part.value)) part.value = next;
    });
    return part;
  }
}
