// The service worker of the static page. It keeps one whole version, to serve when the host does not answer.

/** @type {string[]} `web/build` fills this in. All lie in one folder, whose name changes with their content. */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share the origin, and so the list of caches. */
const FAMILY = `shannon ${scope} `;
const CACHE = FAMILY + FILES[0];
const PAGES = [scope, `${scope}index.html`];
/** This file is fetched and kept only once Hex is played. */
const ON_DEMAND = "hex-weights.bin";
/** After so long without an answer, the kept page is shown. */
const PATIENCE_MS = 3000;

async function install() {
  const page = await fetch(scope, { cache: "no-cache" }).then((response) =>
    response.ok ? response : fetch("index.html"),
  );
  const text = await page.text();
  // A host that is being updated may still have the page of another version. The next visit tries again.
  if (!FILES.some((file) => text.includes(file))) throw new Error("the page is of another version");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.filter((file) => !file.endsWith(ON_DEMAND)));
  await cache.put(scope, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The host's page goes first, so that a new version shows at once.
 * @param {string} url
 */
async function page(url) {
  const kept = await caches.match(scope, { cacheName: CACHE });
  if (!kept) return fetch(url);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const fresh = await fetch(url, { cache: "no-cache", redirect: "manual", signal }).catch(() => kept);
  return fresh.status >= 500 ? kept : fresh;
}

/** @param {string} url */
async function file(url) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(url);
  if (kept) return kept;
  const fresh = await fetch(url);
  if (fresh.ok) await cache.put(url, fresh.clone());
  return fresh;
}

worker.oninstall = (event) => event.waitUntil(install());
worker.onactivate = (event) => event.waitUntil(activate());
worker.onfetch = (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (PAGES.includes(address)) {
    event.respondWith(page(address));
  } else if (FILES.includes(address.slice(scope.length))) {
    event.respondWith(file(address));
  }
};
