/** The content security policy, which a worker made from a `data:` URL inherits from its page. */

/**
 * No `eval`, and no script from any host. That includes the site's own, since an address can carry
 * data. Requests are left open for the page's sake, and confine.js takes them from the worker.
 */
const POLICY = "script-src data: 'wasm-unsafe-eval'; worker-src 'self' data:";

let imposed = false;

/** It is not in the HTML, where it would have to admit the page's own script and so its host. */
export function imposePolicy() {
  if (imposed) return;
  const meta = document.createElement("meta");
  Object.assign(meta, { httpEquiv: "Content-Security-Policy", content: POLICY });
  // It stays in force without its element, which would stop a copy made by "Save page as".
  document.head.appendChild(meta).remove();
  imposed = true;
}
