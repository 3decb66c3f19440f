/**
 * Takes from a worker every way to the network. Hiding things from Python would not do, since any
 * JavaScript object leads back to the global one. policy.js stops what is syntax and has no name.
 */

/** Listed is what stays, so that whatever browsers add later goes too. */
const KEPT = new Set(
  [
    // The language. A new realm, as from ShadowRealm, would have its globals back.
    "globalThis eval isFinite isNaN parseFloat parseInt escape unescape",
    "decodeURI decodeURIComponent encodeURI encodeURIComponent",
    "Object Function Boolean Symbol Number BigInt Math Date String RegExp JSON Intl",
    "Array Map Set WeakMap WeakSet WeakRef FinalizationRegistry Iterator Promise Proxy Reflect",
    "Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError",
    "TypeError URIError ArrayBuffer DataView Float16Array Float32Array Float64Array",
    "Int8Array Int16Array Int32Array BigInt64Array",
    "Uint8Array Uint8ClampedArray Uint16Array Uint32Array BigUint64Array WebAssembly",
    // What Pyodide and worker.js need. None of it makes a request.
    "self constructor WorkerGlobalScope location console crypto performance",
    "setTimeout clearTimeout TextDecoder TextEncoder URL Response DOMException",
    "AbortController AbortSignal MessageChannel onmessage postMessage",
  ].flatMap((names) => names.split(" ")),
);

/** Call it before anything else is loaded that could keep a reference. */
export function confine() {
  const { userAgent, platform, language } = navigator;
  const shared = EventTarget.prototype;
  // `fetch` and others belong to the global object's prototypes.
  for (let scope = self; scope !== shared; scope = Object.getPrototypeOf(scope))
    for (const name of Object.getOwnPropertyNames(scope))
      if (!KEPT.has(name)) Reflect.deleteProperty(scope, name);
  // The real one leads to storage, service workers and devices.
  Object.assign(self, { navigator: { userAgent, platform, language } });
}
