/** Keeping the site for offline use, and hearing of new versions. See service-worker.js. */

import { siteVersion } from "../runtime/assets.js";

/**
 * @typedef {object} Listeners
 * @property {() => void} [onReady] everything is stored
 * @property {(apply: () => void) => void} [onUpdate] `apply` reloads into the new version
 */

/**
 * Have a service worker store what it lacks.
 * @param {ServiceWorker} worker
 * @returns {Promise<{ version: string, complete: boolean }>}
 */
function askToStore(worker) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage({ kind: "store", version: siteVersion }, [port2]);
  });
}

/** @param {ServiceWorkerRegistration} registration */
function applyUpdate({ waiting }) {
  if (!waiting) return location.reload();
  waiting.addEventListener("statechange", () => {
    if (waiting.state !== "activating") location.reload();
  });
  waiting.postMessage({ kind: "take-over" });
}

/** @param {Listeners} listeners */
async function register({ onReady, onUpdate }) {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  let offered = siteVersion;
  const root = document.documentElement;

  /** @param {ServiceWorker} worker */
  async function review(worker) {
    const { state } = worker;
    if (state !== "activated" && !(state === "installed" && registration.active)) return;
    const { version, complete } = await askToStore(worker);
    if (!complete) return;
    if (version === siteVersion) {
      // A forced reload can bring the new page while the old service worker is still in charge.
      if (state === "installed") return worker.postMessage({ kind: "take-over" });
      if (root.dataset.offline === "ready") return;
      root.dataset.offline = "ready";
      onReady?.();
    } else if (version !== offered && (state === "installed" || !registration.installing)) {
      offered = version;
      onUpdate?.(() => applyUpdate(registration));
    }
  }

  /** @param {ServiceWorker | null} worker */
  function watch(worker) {
    if (!worker) return;
    worker.addEventListener("statechange", () => review(worker));
    review(worker);
  }

  [registration.active, registration.waiting, registration.installing].forEach(watch);
  registration.addEventListener("updatefound", () => watch(registration.installing));
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

/**
 * Store the site, then set `<html data-offline="ready">`. Where that cannot be done (the single
 * file, plain http, a sandbox, blocked storage), nothing happens.
 * @param {Listeners} [listeners]
 */
export function keepOffline(listeners = {}) {
  if (siteVersion) register(listeners).catch(() => {});
}
