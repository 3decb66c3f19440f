/** The worker: it starts Python from the bytes it is given, then passes messages to and fro. */

import { boot } from "./boot.js";
import { scriptUrl } from "./unpack.js";

/** The heap grows by up to 96 MiB more than is asked for. */
const MOST_HEAP = 2 ** 31 - 2 ** 27;

/** @type {Record<"request" | "cancel" | "takeTurn", (...args: unknown[]) => boolean>} */
let python;
/** @type {Map<string, (bytes: Uint8Array<ArrayBuffer>) => void>} */
const awaited = new Map();

/** @param {unknown} cause */
function die(cause) {
  postMessage({ kind: "death", cause: String(cause) });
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
 * Past 2 GiB Pyodide garbles the bytes that it passes on, so Python gets a MemoryError before that.
 * @param {any} env the functions that Python's WebAssembly imports
 */
function limitHeap(env) {
  const resize = env.emscripten_resize_heap;
  env.emscripten_resize_heap = (/** @type {number} */ bytes) =>
    bytes >>> 0 <= MOST_HEAP && resize(bytes);
}

async function startPyodide() {
  const stdlib = part("stdlib");
  const archives = Promise.all([part("numpy"), part("lifelab")]);
  const [module, glue] = await Promise.all([
    part("wasm").then((wasm) => WebAssembly.compile(wasm)),
    part("glue").then((code) => import(scriptUrl(code, "pyodide"))),
  ]);
  // Pyodide asks for its two big files by address, and would only log a failure to instantiate.
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? await stdlib : null);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    limitHeap(imports?.env);
    const instance = WebAssembly.instantiate(module, imports);
    instance.catch(die);
    return { module, instance: await instance };
  };
  const pyodide = await boot(archives, {
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: glue.default,
  });
  // Nothing is fetched from now on. This also lets go of the bytes above.
  self.fetch = () => Promise.reject(new TypeError("Python has no network here."));
  awaited.clear();
  Reflect.deleteProperty(WebAssembly, "instantiateStreaming");
  return pyodide;
}

/** @param {{ number: number, fused: boolean }} setup */
async function start({ number, fused }) {
  const pyodide = await startPyodide();
  const [request, cancel, takeTurn] = pyodide
    .pyimport("lifelab.app.browser")
    .connect(answer, fused);
  python = { request, cancel, takeTurn };
  answer(number, "result", "null");
}

// A message to itself lets waiting messages in first, without the delay that a timer would add.
const turns = new MessageChannel();
let turnIsDue = false;

/** @param {() => boolean} enterPython tells whether a job is left. If it throws, all is lost. */
function run(enterPython) {
  try {
    if (!enterPython() || turnIsDue) return;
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
  else if (data.kind === "cancel") run(() => python.cancel(data.number));
  else run(() => python.request(data.number, data.name, data.text, ...data.attachments));
};
