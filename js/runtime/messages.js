/** Reading what a worker posts. A model's code can post anything, so no form is taken on trust. */

import { PythonError, isFault } from "./errors.js";
import { decode } from "./wire.js";

/**
 * @typedef {{ kind: "result" | "progress" | "news" | "error", number: number, value: any }} Answer
 * @typedef {{ kind: "state", busy: boolean }} State
 * @typedef {{ kind: "death", cause: string }} Death
 */

/** @param {any} value */
export const isPhrase = (value) => typeof value?.en === "string" && typeof value.zh === "string";

/**
 * @param {any} data
 * @returns {Answer | State | Death} What is not well formed counts as a death.
 */
export function readMessage(data) {
  try {
    const { kind, number } = data;
    if (kind === "death") return { kind, cause: String(data.cause) };
    if (kind === "state") return { kind, busy: Boolean(data.busy) };
    const value = decode(data);
    if (kind === "result" || kind === "news") return { kind, number, value };
    if (kind === "progress") return { kind, number, value: Number.isFinite(value) ? value : 0 };
    if (kind === "error") return { kind, number, value: readError(value) };
    throw new TypeError("Its kind is unknown.");
  } catch {
    return { kind: "death", cause: "it sent a message that is not well formed" };
  }
}

/** @param {any} described See `_describe` in app/rpc/dispatch.py. */
function readError({ code, phrase, brief, field, details, trace }) {
  // The page acts on its own codes: "terminated" would end the marking of a whole class.
  if (typeof code !== "string" || isFault(code) || ![phrase, brief].every(isPhrase))
    throw new TypeError("It is no error of Python's.");
  return new PythonError(code, phrase, { field, brief, details, cause: trace });
}
