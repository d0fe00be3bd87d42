// Starts Python in a worker, from the files that tools/site/python.py writes.

const FOLDER = new URL("../python/", import.meta.url).href;
// Pyodide waits for ever if it cannot start, as in a browser that is too old for it.
const MOST_SECONDS_TO_START = 180;

/** The message of this error is meant for the player. */
export class StartFailure extends Error {}

const notFetched = () =>
  new StartFailure("The game could not be downloaded. Check your connection, and then reload the page.");

/**
 * Return a `fetch` that reports what fraction of the files has arrived.
 * @param {Record<string, number>} sizes The bytes in each file, by its name.
 * @param {(fraction: number) => void} onProgress
 * @param {(error: Error) => void} onFailure
 */
function countingFetch(sizes, onProgress, onFailure) {
  const plainFetch = globalThis.fetch;
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  /** @param {Response} response */
  async function count(response) {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      arrived += piece.value.length;
      onProgress(Math.min(1, arrived / total));
    }
  }
  /** @param {RequestInfo | URL} address */
  return async (address) => {
    const response = await plainFetch(address).catch(() => null);
    if (!response?.ok) {
      onFailure(notFetched());
      throw notFetched();
    }
    count(response.clone()).catch(() => onFailure(notFetched()));
    // Some hosts do not know WebAssembly's media type, and a browser refuses it under any other.
    if (String(address).endsWith(".wasm") && response.headers.get("content-type") !== "application/wasm") {
      return new Response(response.body, { headers: { "content-type": "application/wasm" } });
    }
    return response;
  };
}

/** @param {string} name */
async function bytesOf(name) {
  return new Uint8Array(await (await fetch(FOLDER + name)).arrayBuffer());
}

/**
 * @param {object} lock What Pyodide is to know of itself.
 * @returns {Promise<any>}
 */
async function load(lock) {
  const scripts = Promise.all([import(`${FOLDER}pyodide.js`), import(`${FOLDER}pyodide.asm.js`)]).catch(() => {
    throw notFetched();
  });
  const started = scripts.then(([{ loadPyodide }, module]) =>
    loadPyodide({
      indexURL: FOLDER,
      packageBaseUrl: FOLDER,
      lockFileContents: lock,
      createPyodideModule: module.default,
    }),
  );
  const [pyodide, packages, libraries] = await Promise.all([
    started,
    bytesOf("packages.zip"),
    bytesOf("libraries.zip"),
  ]);
  // Imports and games make many small objects and few cycles, so the collector would mostly waste time.
  pyodide.runPython("import gc; gc.freeze(); gc.set_threshold(50_000)");
  pyodide.unpackArchive(packages, "zip", { extractDir: "/packages" });
  // These stay packed, and Python reads a module from them only when it is first imported.
  pyodide.FS.writeFile("/libraries.zip", libraries, { canOwn: true });
  pyodide.runPython("import sys; sys.path += ['/packages', '/libraries.zip']");
  return pyodide;
}

/**
 * Return Pyodide, able to import Immelmann.
 * @param {(fraction: number) => void} onProgress It is told what fraction of the files has arrived.
 * @returns {Promise<any>}
 */
export async function startPython(onProgress = () => {}) {
  const plainFetch = globalThis.fetch;
  const listing = await plainFetch(`${FOLDER}files.json`).catch(() => null);
  if (!listing?.ok) throw notFetched();
  const { sizes, lock } = await listing.json();
  let timer = 0;
  try {
    return await new Promise((resolve, reject) => {
      const tooSlow = new StartFailure("The game did not start. Reload the page, or try a newer browser.");
      /** @param {number} fraction */
      function advance(fraction) {
        clearTimeout(timer);
        timer = setTimeout(reject, 1000 * MOST_SECONDS_TO_START, tooSlow);
        onProgress(fraction);
      }
      // Pyodide fetches its own files, and has no other way to tell how far it has got or that it has failed.
      globalThis.fetch = countingFetch(sizes, advance, reject);
      advance(0);
      load(lock).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    globalThis.fetch = plainFetch;
  }
}

/**
 * Return the size of Python's memory, which never shrinks.
 * @param {any} pyodide
 * @returns {number}
 */
export function megabytesOf(pyodide) {
  return pyodide._module.HEAPU8.length / 1e6;
}

/**
 * Return what a Python value holds, and let Python free it.
 * @param {any} proxy
 */
export function taken(proxy) {
  try {
    return proxy.toJs();
  } finally {
    proxy.destroy();
  }
}
