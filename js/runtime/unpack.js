/** Making use of an asset's bytes, in the page or in a worker. */

/**
 * Rejects if the bytes are damaged: gzip carries a checksum.
 * @param {Uint8Array<ArrayBuffer>} packed
 */
export async function gunzip(packed) {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const [buffer] = await Promise.all([
    new Response(readable).arrayBuffer(),
    writer.write(packed),
    writer.close(),
  ]);
  return new Uint8Array(buffer);
}

/**
 * A script's address that works on any host, in a sandbox and from a file, as no other kind does.
 * (WebKit lets the worker read no Blob, so FileReader cannot make it.)
 * @param {Uint8Array} code
 * @param {string} name shown in stack traces, in place of the whole address
 */
export function scriptUrl(code, name) {
  const text = `${new TextDecoder().decode(code)}\n//# sourceURL=${name}.js`;
  const escaped = text.replace(/[%#?]|[^ -~]+/g, (found) => encodeURIComponent(found));
  return `data:text/javascript;charset=utf-8,${escaped}`;
}
