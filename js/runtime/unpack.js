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
 * @param {Uint8Array<ArrayBuffer>} code
 * @param {string} name shown in stack traces, in place of the whole address
 * @returns {Promise<string>}
 */
export function scriptUrl(code, name) {
  const script = new Blob([code, `\n//# sourceURL=${name}.js`], { type: "text/javascript" });
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(script);
  });
}
