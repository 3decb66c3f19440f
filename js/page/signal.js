/** The page's state is in Preact's signals. */

import { computed } from "@preact/signals-core";

export { Signal, computed, effect } from "@preact/signals-core";

/** @import { ReadonlySignal } from "@preact/signals-core" */
/**
 * @template T
 * @typedef {ReadonlySignal<T>} Readable
 */

/**
 * A signal for one part of another's value. It changes only when that part's content does.
 * @template T, Part
 * @param {Readable<T>} whole
 * @param {(value: T) => Part} pick
 * @returns {Readable<Part>}
 */
export function partOf(whole, pick) {
  let part = pick(whole.value);
  return computed(() => {
    const next = pick(whole.value);
    return JSON.stringify(next) === JSON.stringify(part) ? part : (part = next);
  });
}
