/**
 * Runs Python under Node on the page's runtime, in the checkout. See py/tools/runtime.py.
 *
 *     node run.js STDLIB NUMPY LIFELAB SOURCE [ARGUMENT...]
 *
 * An argument "mount:FOLDER" becomes the path at which Python sees that folder.
 */

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { boot } from "../runtime/boot.js";

const MAIN = `
import os, sys

def main(source, checkout, *arguments):
    sys.argv[1:] = arguments
    # The checkout's own copy of lifelab is not compiled, so ours must be found first.
    import lifelab
    sys.path.append(checkout + "/py")
    os.chdir(checkout)
    try:
        exec(source, {"__name__": "__main__"})
    except SystemExit as end:
        return end.code or 0
    finally:
        sys.stdout.flush()
    return 0

main
`;

const [stdLibURL, numpy, lifelab, source, ...rest] = process.argv.slice(2);
const pyodide = await boot([readFileSync(numpy), readFileSync(lifelab)], { stdLibURL });
let mounts = 0;

/** @param {string} folder */
function mount(folder) {
  const path = `/mount${mounts++}`;
  pyodide.mountNodeFS(path, folder);
  return path;
}

const checkout = mount(fileURLToPath(new URL("../..", import.meta.url)));
const args = rest.map((text) => (text.startsWith("mount:") ? mount(text.slice(6)) : text));
try {
  pyodide.runPython("import sys; sys.dont_write_bytecode = False");
  process.exitCode = pyodide.runPython(MAIN)(source, checkout, ...args);
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
