/** The files that the page loads when it needs them, from the site or out of the single file. */

import { fault } from "./errors.js";
import { gunzip, scriptUrl } from "./unpack.js";

/** @typedef {{ url: string | null, size: number }} Asset */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const STALL_MILLISECONDS = 30_000;

/** @type {{ version: string | null, single: string | null, assets: Record<string, Asset> }} */
const manifest = JSON.parse(document.getElementById("assets")?.textContent ?? "");

/** The site's version, or null in the single file. */
export const siteVersion = manifest.version;

/** Where the whole product can be had as one file, or null in that file itself. */
export const singleFileUrl = manifest.single && new URL(manifest.single, document.baseURI).href;

/** @type {Map<string, Promise<Bytes>>} */
const downloads = new Map();
/** @type {Map<string, number>} The bytes of each that have arrived. */
const progress = new Map();
/** @type {Set<string>} Assets of which the browser may have cached a bad copy. */
const suspect = new Set();
/** @type {Set<() => void>} */
const watchers = new Set();
let lastArrival = 0;

/**
 * @param {string} name
 * @param {(loaded: number) => void} onProgress
 */
async function download(name, onProgress) {
  const { url, size } = manifest.assets[name];
  if (url === null) return readEmbedded(name);
  const stall = new AbortController();
  // On a slow line one file may wait for the others, so it is a stall only when all are silent.
  lastArrival = performance.now();
  const watch = setInterval(() => {
    if (performance.now() - lastArrival > STALL_MILLISECONDS) stall.abort();
  }, 1000);
  try {
    const cache = suspect.has(name) ? "reload" : "default";
    const response = await fetch(url, { cache, signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`${url}: status ${response.status}`);
    const reader = response.body.getReader();
    const bytes = new Uint8Array(size);
    let loaded = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      bytes.set(chunk.value, loaded);
      lastArrival = performance.now();
      onProgress((loaded += chunk.value.length));
    }
    if (loaded !== size) throw new Error(`${url}: cut short`);
    return bytes;
  } finally {
    clearInterval(watch);
  }
}

/** @param {string} name */
async function readEmbedded(name) {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  const binary = atob(document.getElementById(`asset-${name}`)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * An asset's bytes as they were sent, gzipped. Each asset is downloaded once.
 * @param {string} name
 */
function readPacked(name) {
  const report = (/** @type {number} */ loaded) => {
    progress.set(name, loaded);
    for (const watcher of watchers) watcher();
  };
  const bytes =
    downloads.get(name) ??
    download(name, report).then(
      (whole) => (report(whole.length), whole),
      (cause) => Promise.reject(discard(name, cause)),
    );
  downloads.set(name, bytes);
  return bytes;
}

/** @param {string} name */
export async function readAsset(name) {
  return gunzip(await readPacked(name)).catch((cause) => Promise.reject(discard(name, cause)));
}

/** @param {string} name */
export async function readJson(name) {
  return JSON.parse(new TextDecoder().decode(await readAsset(name)));
}

/**
 * The address of an asset that is a script.
 * @param {string} name
 */
export async function readScript(name) {
  return scriptUrl(await readAsset(name), name);
}

/**
 * Forget an asset that arrived badly, so that the next try fetches it anew.
 * @param {string} name
 * @param {unknown} cause
 * @returns the error to report
 */
function discard(name, cause) {
  downloads.delete(name);
  progress.delete(name);
  suspect.add(name);
  return fault("download", cause);
}

/**
 * Download some assets side by side.
 * @param {string[]} names
 * @param {(loadedBytes: number, totalBytes: number) => void} [onProgress]
 */
export async function downloadAll(names, onProgress) {
  const total = names.reduce((sum, name) => sum + manifest.assets[name].size, 0);
  const loaded = () => names.reduce((sum, name) => sum + (progress.get(name) ?? 0), 0);
  const watcher = () => onProgress?.(loaded(), total);
  watchers.add(watcher);
  try {
    watcher();
    await Promise.all(names.map(readPacked));
  } finally {
    watchers.delete(watcher);
  }
}

/** @type {Map<string, unknown>} */
const libraries = new Map();

/**
 * The exports of js/libraries/NAME.js. Rejects with a PythonError, and may then be tried again.
 * Where no click of the user's awaits the answer, use `libraryFor` of page/libraries.js.
 * @param {string} name
 * @returns {Promise<any>}
 */
export async function loadLibrary(name) {
  if (!libraries.has(name)) {
    const script = await readScript(`library-${name}`);
    const refused = (/** @type {unknown} */ cause) => Promise.reject(fault("no-library", cause));
    libraries.set(name, await import(script).catch(refused));
  }
  return libraries.get(name);
}

/**
 * The whole product as one file. Rejects with a PythonError.
 * @param {AbortSignal} signal
 */
export async function readSingleFile(signal) {
  try {
    const response = await fetch(`${singleFileUrl}`, { cache: "no-cache", signal });
    const html = await response.text();
    // A network's sign-in page also comes with status 200.
    if (!html.includes(`id="asset-${Object.keys(manifest.assets)[0]}"`))
      throw new Error("not ours");
    return html;
  } catch (cause) {
    throw signal.aborted ? cause : fault("no-single-file", cause);
  }
}
