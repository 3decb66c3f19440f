/**
 * The offline copy: one cache for each version of the site.
 *
 * A version is installed only when all its files are stored, each checked against its hash, and it
 * takes over only when the user agrees or no page is open. So versions are never mixed. Caches belong
 * to a whole origin, which other sites may share: ours carry the scope in their names.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `life-lab ${scope} `;
const CACHE = PREFIX + SITE.version;

/** @param {string} name */
const isNamedByContent = (name) => name.startsWith("assets/");

async function ownCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/**
 * A stored file. One that is named by its content may come from any version's cache.
 * @param {string} name
 */
async function stored(name) {
  for (const cacheName of isNamedByContent(name) ? await ownCaches() : [CACHE]) {
    const response = await caches.match(scope + name, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return undefined;
}

/**
 * Fetch this version's file: from the browser's own cache if that copy is right, else anew.
 * @param {string} name
 */
async function fetchExactly(name) {
  const address = name === "index.html" ? scope : scope + name;
  const get = (/** @type {RequestCache} */ cache) =>
    fetch(address, { cache, integrity: SITE.files[name] });
  const response = await get("force-cache").catch(() => get("reload"));
  // A host may redirect a page, and a navigation refuses a response that says it was redirected.
  return response.redirected ? new Response(response.body, response) : response;
}

async function storeMissing() {
  const cache = await caches.open(CACHE);
  const store = async (/** @type {string} */ name) => {
    if (await cache.match(scope + name, { ignoreVary: true })) return;
    await cache.put(scope + name, (await stored(name)) ?? (await fetchExactly(name)));
  };
  await Promise.all(Object.keys(SITE.files).map(store));
}

/** Delete earlier versions, unless another open page may still be running one. */
async function deleteEarlier() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter((page) => page.url.startsWith(scope)).length > 1) return;
  const oldestFirst = await ownCaches();
  const earlier = oldestFirst.slice(0, Math.max(0, oldestFirst.indexOf(CACHE)));
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

/** @param {ExtendableMessageEvent} event */
async function storeAndReport({ data, ports }) {
  const complete = await storeMissing().then(
    () => true,
    () => false,
  );
  const inCharge = !worker.registration.waiting;
  if (complete && inCharge && data.version === SITE.version) await deleteEarlier();
  ports[0].postMessage({ version: SITE.version, complete });
}

worker.addEventListener("install", (event) => event.waitUntil(storeMissing()));

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  event.waitUntil(event.data.kind === "store" ? storeAndReport(event) : worker.skipWaiting());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = decodeURI(request.url.slice(scope.length).split(/[?#]/)[0]) || "index.html";
  if (!Object.hasOwn(SITE.files, name) && !isNamedByContent(name)) return;
  const copy = stored(name).catch(() => undefined);
  event.respondWith(copy.then((response) => response ?? fetch(request)));
});
