/** The worker: it starts Python from the bytes it is given, then passes messages to and fro. */

import { confine } from "./confine.js";
import { scriptUrl } from "./unpack.js";

/** @typedef {{ number: number, fused: boolean, isIOS: boolean, heapMegabytes: number }} Setup */

const PAGE_BYTES = 2 ** 16;

confine();
// WebKit puts a script's whole address into a stack trace. An error then hangs on its way to Python.
if (new Error().stack?.includes("data:")) Error.stackTraceLimit = 0;

/** @type {Record<"request" | "cancel" | "takeTurn", (...args: unknown[]) => boolean>} */
let python;
/** @type {(parts: Uint8Array[]) => void} */
let takeRest;
/** @type {Map<string, (bytes: Uint8Array<ArrayBuffer>) => void>} */
const awaited = new Map();

/** @param {unknown} cause */
function die(cause) {
  postMessage({ kind: "death", cause: String(cause) });
}

let wasBusy = true;

/**
 * No browser says that it has ended a worker. By this the page can tell if it had work in hand.
 * @param {boolean} busy
 */
function report(busy) {
  if (busy !== wasBusy) postMessage({ kind: "state", busy });
  wasBusy = busy;
}

/**
 * @param {number} number
 * @param {string} kind
 * @param {string} text
 * @param {Uint8Array<ArrayBuffer>[]} attachments
 */
function answer(number, kind, text, ...attachments) {
  const transfer = attachments.map((bytes) => bytes.buffer);
  postMessage({ number, kind, text, attachments }, { transfer });
}

/**
 * A part of the runtime, which the page sends when it has it.
 * @param {string} name
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
function part(name) {
  return new Promise((resolve) => awaited.set(name, resolve));
}

/**
 * Refuse to grow past a limit, so that Python gets a MemoryError.
 * @param {WebAssembly.Memory} heap
 * @param {number} megabytes
 */
function limitHeap(heap, megabytes) {
  const grow = heap.grow.bind(heap);
  heap.grow = (pages) => {
    if (heap.buffer.byteLength + pages * PAGE_BYTES <= megabytes * 2 ** 20) return grow(pages);
    throw new RangeError("The heap is full.");
  };
}

/**
 * WebAssembly's garbage collection crashes iOS 18 (WebKit bug 293113). Pyodide, up to 314.0.7, does
 * without it if the user agent names an iPhone or iPad, and looks as soon as it is imported.
 * @param {boolean} isIOS
 */
function importBoot(isIOS) {
  if (isIOS)
    Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} iPad` });
  return import("./boot.js");
}

/** @param {Setup} setup */
async function startPyodide({ isIOS, heapMegabytes }) {
  const stdlib = part("stdlib");
  const archives = Promise.all([part("numpy"), part("lifelab")]);
  const [{ boot, complete }, module, glue] = await Promise.all([
    importBoot(isIOS),
    part("wasm").then((wasm) => WebAssembly.compile(wasm)),
    part("glue").then((code) => import(scriptUrl(code, "pyodide"))),
  ]);
  // Pyodide asks for its two big files by address, and would only log a failure to instantiate.
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? await stdlib : null);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instantiating = WebAssembly.instantiate(module, imports);
    instantiating.catch(die);
    const instance = await instantiating;
    limitHeap(/** @type {WebAssembly.Memory} */ (instance.exports.memory), heapMegabytes);
    return { module, instance };
  };
  const pyodide = await boot(archives, {
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: glue.default,
    env: { LIFELAB_HEAP_MEGABYTES: `${heapMegabytes}` },
  });
  // Nothing is fetched from now on. This also lets go of the bytes above.
  self.fetch = () => Promise.reject(new TypeError("Python has no network here."));
  awaited.clear();
  takeRest = (parts) => complete(pyodide, parts);
  Reflect.deleteProperty(WebAssembly, "instantiateStreaming");
  return pyodide;
}

/** @param {Setup} setup */
async function start(setup) {
  const { number, fused } = setup;
  const pyodide = await startPyodide(setup);
  const [request, cancel, takeTurn] = pyodide
    .pyimport("lifelab.app.rpc.browser")
    .connect(answer, fused);
  python = { request, cancel, takeTurn };
  answer(number, "result", "null");
  report(false);
}

// A message to itself lets waiting messages in first, without the delay that a timer would add.
const turns = new MessageChannel();
let turnIsDue = false;

/** @param {() => boolean} enterPython tells whether a job is left. If it throws, all is lost. */
function run(enterPython) {
  try {
    report(true);
    const jobIsLeft = enterPython();
    report(jobIsLeft || turnIsDue);
    if (!jobIsLeft || turnIsDue) return;
    turnIsDue = true;
    turns.port2.postMessage(null);
  } catch (error) {
    die(error);
  }
}

turns.port1.onmessage = () => {
  turnIsDue = false;
  run(python.takeTurn);
};

self.onmessage = ({ data }) => {
  if (data.kind === "start") start(data).catch(die);
  else if (data.kind === "part") awaited.get(data.name)?.(data.bytes);
  else if (data.kind === "rest") run(() => (takeRest(data.parts), false));
  else if (data.kind === "cancel") run(() => python.cancel(data.number));
  else run(() => python.request(data.number, data.name, data.text, ...data.attachments));
};
