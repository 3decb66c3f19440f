/** Loading a fused loop: a WebAssembly module that works on Python's own memory. */

/**
 * @param {any} pyodide its `_module` is private, so the version is pinned and this is tested
 * @param {Uint8Array<ArrayBuffer>} module
 */
export function loadLoop(pyodide, module) {
  const imports = { env: { memory: pyodide._module.memory } };
  return new WebAssembly.Instance(new WebAssembly.Module(module), imports).exports.run;
}
