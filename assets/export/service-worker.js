// Keeps a whole copy of the site for use offline. A new export has a new SITE, and its copy replaces the last once complete.
const worker = /** @type {any} */ (self);
const TOP = new URL(".", location.href).href;
const OURS = `shrinkage-lab ${TOP} `; // a host may have several courses
const COPY = OURS + SITE.version;
const PATIENCE = 3_000; // ms, before a page comes from the copy
const AT_ONCE = 4;

const neverChanges = (/** @type {string} */ path) => /^(files|static)\//.test(path);

async function makeCopy() {
  const [copy, paths] = [await caches.open(COPY), [...SITE.files]];
  const keepSome = async () => {
    for (let path; (path = paths.pop()); ) {
      const kept = neverChanges(path) && (await caches.match(TOP + path));
      const response = kept || (await fetch(TOP + path, { cache: neverChanges(path) ? "force-cache" : "no-cache" }));
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
      // Made anew, because a page may not be answered with a response that was redirected.
      await copy.put(TOP + path, new Response(response.body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, keepSome));
  await worker.skipWaiting();
}

async function dropEarlierCopies() {
  for (const name of await caches.keys()) if (name.startsWith(OURS) && name !== COPY) await caches.delete(name);
  await worker.clients.claim();
}

/** Pages come from the host if it answers, so that a new export shows at once. @param {Request} request @param {string} path */
async function answer(request, path) {
  const kept = await caches.match(TOP + path, { cacheName: COPY });
  if (!kept) return fetch(request);
  if (neverChanges(path)) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).then((response) => (response.status < 400 ? response : kept), () => kept);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(makeCopy());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropEarlierCopies());
worker.onfetch = (/** @type {any} */ event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  if (event.request.method !== "GET" || !(origin + pathname).startsWith(TOP)) return;
  const path = (origin + pathname).slice(TOP.length).replace(/(^|\/)$/, "$1index.html");
  if (SITE.files.includes(path)) event.respondWith(answer(event.request, path));
  else if (SITE.files.includes(`${path}/index.html`)) event.respondWith(Response.redirect(`${TOP}${path}/index.html${search}`));
};
