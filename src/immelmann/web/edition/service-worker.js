// The service worker keeps one version's files for use offline. It gives the page only files that have that
// version's hashes, so old and new cannot mix, whatever the host or the browser's own cache may hold.

/**
 * @typedef {Event & {waitUntil(work: Promise<unknown>): void}} LongEvent
 * @typedef {LongEvent & {request: Request, respondWith(answer: Promise<Response>): void}} FileEvent
 * @typedef {{url: string, frameType: string, postMessage(message: string): void}} Tab
 */

/**
 * `tools.site` fills this in. The files in `first` are those that a tab needs to ask for an update.
 * @type {{version: string, policy: string, first: string[], files: Record<string, {hash: string, bytes: number}>}}
 */
const build = JSON.parse("BUILD");

/**
 * TypeScript cannot check a page and a service worker in one program, so this declares what is used.
 * @type {{
 *   registration: ServiceWorkerRegistration,
 *   clients: {matchAll(options: object): Promise<Tab[]>},
 *   skipWaiting(): Promise<void>,
 *   addEventListener(name: string, listener: (event: FileEvent & MessageEvent) => void): void,
 * }}
 */
const scope = /** @type {any} */ (self);

const SITE = scope.registration.scope;
// Several sites may share an origin, and with it the list of caches.
const CACHE_PREFIX = `immelmann ${SITE} `;
const CACHE = CACHE_PREFIX + build.version;
const LARGE_BYTES = 500_000;
const DOWNLOADS_AT_ONCE = 4;
/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
  webp: "image/webp",
};

/** These are the downloads under way, by the file's name. @type {Map<string, Promise<Blob>>} */
const downloads = new Map();

scope.addEventListener("install", (event) => {
  // A first visit must not wait for everything, but an update may not replace a whole version with a part.
  const isUpdate = Boolean(scope.registration.active);
  event.waitUntil(isUpdate ? keepEverything() : Promise.all(build.first.map((name) => download(name))));
});

scope.addEventListener("activate", (event) => event.waitUntil(deleteEarlierVersions()));

scope.addEventListener("fetch", (event) => {
  const name = nameOf(event.request.url);
  if (event.request.method === "GET" && Object.hasOwn(build.files, name)) {
    event.respondWith(answer(name, event));
  }
});

scope.addEventListener("message", (event) => {
  const work = event.data === "take over" ? takeOver() : keepEverything().then(() => true);
  event.waitUntil(work.catch(() => false).then((done) => event.ports[0].postMessage(done)));
});

/** Return the name of the file at an address, or "" if the address is outside the site. @param {string} address */
function nameOf(address) {
  if (!address.startsWith(SITE)) return "";
  return address.slice(SITE.length).split(/[?#]/)[0] || "index.html";
}

/** Return an address that no other content of this file has ever had. @param {string} name */
function exactAddress(name) {
  return `${SITE}${name}?${build.files[name].hash}`;
}

/** @param {string} name @param {BodyInit} content */
function responseFor(name, content) {
  const headers = {
    "content-type": MEDIA_TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "application/octet-stream",
    "content-length": String(build.files[name].bytes),
    "content-security-policy": build.policy,
    // Without this, a browser may keep a script in memory from one version to the next.
    "cache-control": "no-store",
  };
  return new Response(content, { headers });
}

/** Return a file from any version's cache, since most are the same in the next. @param {string} name */
async function stored(name) {
  try {
    return await caches.match(exactAddress(name));
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {FileEvent} event @returns {Promise<Response>} */
async function answer(name, event) {
  const found = await stored(name);
  if (found?.body) return responseFor(name, found.body);
  return new Promise((resolve) => {
    const forScript = event.request.destination === "";
    const content = download(name, forScript ? (stream) => resolve(responseFor(name, stream)) : undefined);
    const answered = content.then(
      (whole) => resolve(responseFor(name, whole)),
      async () => {
        resolve(Response.error());
        for (const tab of await tabs()) tab.postMessage("a file is missing");
      },
    );
    event.waitUntil(answered);
  });
}

/**
 * Download a file, check it and store it. Those who ask meanwhile share the one download.
 * A large file is also given to `onStream` as it arrives, so that a progress bar can move.
 * That stream ends in an error if the file turns out to be wrong.
 * @param {string} name @param {(stream: ReadableStream) => void} [onStream]
 */
function download(name, onStream) {
  let content = downloads.get(name);
  if (!content) {
    content = fetchChecked(name, onStream)
      .then(async (whole) => {
        // The game can be played online when storage is full, and `keepEverything` reports the failure.
        await store(name, whole).catch(() => {});
        return whole;
      })
      .finally(() => downloads.delete(name));
    downloads.set(name, content);
  }
  return content;
}

/** @param {string} name @param {(stream: ReadableStream) => void} [onStream] */
async function fetchChecked(name, onStream) {
  if (build.files[name].bytes < LARGE_BYTES) {
    try {
      // The tab may have fetched this file just before the worker started.
      return await checked(name, await fetch(name === "index.html" ? SITE : SITE + name, { cache: "force-cache" }));
    } catch {
      return checked(name, await fetch(exactAddress(name), { cache: "no-store" }));
    }
  }
  const response = await fetch(exactAddress(name), { cache: "no-store" });
  if (!onStream || !response.ok || !response.body) return checked(name, response);
  const [ours, theirs] = response.body.tee();
  const content = checked(name, new Response(ours));
  onStream(theirs.pipeThrough(new TransformStream({ flush: async () => void (await content) })));
  return content;
}

/** Return a response's content, or throw if it is not this version's. @param {string} name @param {Response} response */
async function checked(name, response) {
  const content = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== build.files[name].hash) throw new Error(`The host's ${name} is not that of version ${build.version}.`);
  return new Blob([content]);
}

/** @param {string} name @param {Blob} content */
async function store(name, content) {
  await (await caches.open(CACHE)).put(exactAddress(name), new Response(content));
}

/** Put every file in this version's cache, or throw. */
async function keepEverything() {
  const cache = await caches.open(CACHE);
  const lacking = async () => {
    const kept = new Set((await cache.keys()).map((request) => request.url));
    return Object.keys(build.files).filter((name) => !kept.has(exactAddress(name)));
  };
  const names = await lacking();
  const keepTheRest = async () => {
    for (let name = names.pop(); name; name = names.pop()) {
      const found = await stored(name);
      await (found ? store(name, await found.blob()) : download(name));
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, keepTheRest));
  if ((await lacking()).length) throw new Error("The browser would not store every file.");
}

/** Caches are listed as they were made, and a later one belongs to an update that is on its way. */
async function deleteEarlierVersions() {
  const ours = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  const earlier = ours.slice(0, Math.max(ours.indexOf(CACHE), 0));
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

async function tabs() {
  const windows = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.filter((each) => nameOf(each.url) === "index.html");
}

/** Replace the running version and return true, unless that would disturb a tab other than the one that asks. */
async function takeOver() {
  if ((await tabs()).length > 1) return false;
  scope.skipWaiting();
  return true;
}
