/** Starting Pyodide with our archives: the part that is the same in a worker and under Node. */

import { loadPyodide } from "pyodide";
import { loopHost } from "./loop.js";

const BLOCK = 512;

/**
 * The files in a ustar archive.
 * @param {Uint8Array} archive
 * @returns {Generator<[string, Uint8Array]>}
 */
function* untar(archive) {
  const decoder = new TextDecoder();
  for (let at = 0; archive[at];) {
    const field = (/** @type {number} */ start, /** @type {number} */ length) =>
      decoder.decode(archive.subarray(at + start, at + start + length)).split("\0")[0];
    const size = parseInt(field(124, 12), 8);
    yield [`${field(345, 155)}/${field(0, 100)}`, archive.subarray(at + BLOCK, at + BLOCK + size)];
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
}

/**
 * @param {Uint8Array[] | Promise<Uint8Array[]>} archives tar files to unpack into site-packages
 * @param {Parameters<typeof loadPyodide>[0]} options
 */
export async function boot(archives, options) {
  let folder = "";
  const pyodide = await loadPyodide({
    // No package is ever fetched.
    lockFileContents: /** @type {any} */ ({ info: { abi_version: "2026_0" }, packages: {} }),
    fsInit: async (_, { sitePackages }) => void (folder = sitePackages),
    ...options,
  });
  // Only now, so that the archives are unpacked while Python starts.
  const made = new Set();
  for (const [name, content] of (await archives).flatMap((archive) => [...untar(archive)])) {
    const path = `${folder}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) pyodide.FS.mkdirTree(parent);
    made.add(parent);
    pyodide.FS.writeFile(path, content, /** @type {any} */ ({ canOwn: true }));
  }
  // Python saw the folder empty. (`importlib.invalidate_caches` would import dozens of modules.)
  pyodide.pyimport("sys").path_importer_cache.pop(folder, null);
  pyodide.registerJsModule("lifelab_host", loopHost(pyodide));
  return pyodide;
}
