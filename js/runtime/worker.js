/** The worker: it starts Python from the bytes it is given, then passes messages to and fro. */

import { boot } from "./boot.js";
import { gunzip, scriptUrl } from "./unpack.js";

/** @type {Record<"request" | "cancel" | "takeTurn", (...args: unknown[]) => boolean>} */
let python;
/** @type {string[]} Assets that failed their checksum. */
const damaged = [];

/** @param {unknown} cause */
function die(cause) {
  postMessage({ kind: "death", damaged, cause: String(cause) });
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

/** @param {Record<string, Uint8Array<ArrayBuffer>>} assets */
async function startPyodide(assets) {
  const unpack = (/** @type {string} */ name) =>
    gunzip(assets[name]).catch((cause) => (damaged.push(name), Promise.reject(cause)));
  const [module, glue, stdlib, ...archives] = await Promise.all([
    unpack("wasm").then((wasm) => WebAssembly.compile(wasm)),
    unpack("glue").then((code) => import(scriptUrl(code, "pyodide"))),
    unpack("stdlib"),
    unpack("numpy"),
    unpack("lifelab"),
  ]);
  // Pyodide asks for its two big files by address, and would only log a failure to instantiate.
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? stdlib : null);
  WebAssembly.instantiateStreaming = async (_, imports) => {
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
  Reflect.deleteProperty(WebAssembly, "instantiateStreaming");
  return pyodide;
}

/** @param {{ number: number, assets: Record<string, Uint8Array<ArrayBuffer>>, fused: boolean }} setup */
async function start({ number, assets, fused }) {
  const pyodide = await startPyodide(assets);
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
  else if (data.kind === "cancel") run(() => python.cancel(data.number));
  else run(() => python.request(data.number, data.name, data.text, ...data.attachments));
};
