// The service worker, which keeps all the site's files so that it works offline.

/** build.js fills these in. The version is a hash of the files, so a new site replaces the old. */
const BUILD = { version: "", files: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
/** Other sites on the same host have caches too. */
const prefix = `cubesift ${worker.registration.scope} `;
const current = prefix + BUILD.version;

async function install() {
  const cache = await caches.open(current);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function activate() {
  const older = (await caches.keys()).filter((key) => key.startsWith(prefix) && key !== current);
  await Promise.all(older.map((key) => caches.delete(key)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (
    (await caches.match(address, { cacheName: current, ignoreSearch: true })) ?? fetch(request)
  );
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
