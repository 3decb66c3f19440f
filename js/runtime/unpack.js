/** Making use of an asset's bytes, in the page or in a worker. */

const PIECE = 2 ** 19;

/** Let waiting events in, without the delay that a timer would add. */
function breathe() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * Unpacks piece by piece, so the page keeps answering. Rejects if the checksum is wrong.
 * @param {Uint8Array<ArrayBuffer>} packed
 */
export async function gunzip(packed) {
  let at = 0;
  const pieces = new ReadableStream({
    async pull(stream) {
      if (at > 0) await breathe();
      stream.enqueue(packed.subarray(at, (at += PIECE)));
      if (at >= packed.length) stream.close();
    },
  });
  const unpacked = pieces.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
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
