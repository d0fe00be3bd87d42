// This module lets SQLite, in the engine's worker, write straight to the browser's origin private file system.
// A write is synchronous, so an order is on disk before its answer can leave the worker.

import { REFUSED, STORAGE_NAME } from "./storage_names.js";

/**
 * @typedef {object} AccessHandle
 * @property {(bytes: Uint8Array, options: {at: number}) => number} read
 * @property {(bytes: Uint8Array, options: {at: number}) => number} write
 * @property {(size: number) => void} truncate
 * @property {() => number} getSize
 * @property {() => void} flush
 */

/** @typedef {any} Emscripten */

const FOLDER = "/data";
const DATABASE = "immelmann.sqlite3";
const JOURNAL = `${DATABASE}-journal`;
/** The journal keeps this much room, so that a game can still be deleted when the storage is full. */
const JOURNAL_BYTES = 4_000_000;
/** SQLite commits by writing this many zeros at the start of the journal. */
const COMMIT_BYTES = 28;
const REGULAR_FILE = 0o100666;
const SEEK_CUR = 1;
const SEEK_END = 2;
const SECONDS_TO_WAIT = 20;
const FULL = "This browser's storage is full, so Immelmann cannot start. Free some space on this device, and reload.";
const IN_USE = "Your games are still open in another tab or window. Close it, and then reload this page.";

/** The page listens to this, since no request of its own fails when a bot's order cannot be stored. */
const failures = new BroadcastChannel(STORAGE_NAME);

/** @param {unknown} error */
const nameOf = (error) => (error instanceof Error ? error.name : "");

/**
 * Only one worker can have a file open. That of a tab which has just closed may take a moment to let go.
 * @param {FileSystemDirectoryHandle} folder
 * @param {string} name
 * @returns {Promise<AccessHandle>}
 */
async function openWhenFree(folder, name) {
  /** @type {Emscripten} */
  const file = await folder.getFileHandle(name, { create: true });
  const deadline = Date.now() + 1000 * SECONDS_TO_WAIT;
  while (true) {
    try {
      return await file.createSyncAccessHandle();
    } catch (error) {
      // Safari gives the second of these names.
      if (!["NoModificationAllowedError", "InvalidStateError"].includes(nameOf(error))) throw error;
      if (Date.now() > deadline) throw new DOMException(IN_USE, "TimeoutError");
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

/** Open the database and its journal beforehand, since SQLite cannot wait for a promise. */
async function openFiles() {
  /** @type {Map<string, AccessHandle>} */
  const handles = new Map();
  try {
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle(STORAGE_NAME, { create: true });
    for (const name of [DATABASE, JOURNAL]) handles.set(name, await openWhenFree(folder, name));
  } catch (cause) {
    /** @type {Record<string, string>} */
    const messages = { TimeoutError: IN_USE, QuotaExceededError: FULL };
    throw new Error(messages[nameOf(cause)] ?? REFUSED, { cause });
  }
  return handles;
}

/** @param {AccessHandle | undefined} journal */
function reserveRoom(journal) {
  try {
    if (journal && journal.getSize() < JOURNAL_BYTES) journal.truncate(JOURNAL_BYTES);
  } catch {
    // The storage is full already, but the games can still be read and saved to a file.
  }
}

/**
 * Pyodide ignores SQLite's calls of fdatasync, so this class flushes at the points where SQLite needs it to:
 * the journal before the database is touched, the database before the commit, and the commit itself.
 */
class Writer {
  /** @type {AccessHandle | undefined} */
  #unflushed;

  /** @param {AccessHandle | undefined} handle is the file that is to be written next, if any is. */
  #turnTo(handle) {
    if (this.#unflushed !== handle) this.#unflushed?.flush();
    this.#unflushed = handle;
  }

  /**
   * @param {AccessHandle} handle
   * @param {Uint8Array} bytes
   * @param {number} at
   */
  write(handle, bytes, at) {
    this.#turnTo(handle);
    // A browser that is out of space may give a wrong count, and throw nothing.
    if (handle.write(bytes, { at }) !== bytes.length) throw new DOMException(FULL, "QuotaExceededError");
    if (at === 0 && bytes.length === COMMIT_BYTES) this.#turnTo(undefined);
    return bytes.length;
  }

  /**
   * @param {AccessHandle} handle
   * @param {number} size
   */
  truncate(handle, size) {
    this.#turnTo(handle);
    handle.truncate(size);
    this.#turnTo(undefined);
  }
}

/**
 * Return the operations with each of the browser's errors turned into the errno that SQLite understands.
 * @param {Emscripten} pyodide
 * @param {Record<string, (...given: Emscripten[]) => unknown>} operations
 */
function withErrno({ FS, ERRNO_CODES }, operations) {
  const guarded = Object.entries(operations).map(([name, operation]) => [
    name,
    (/** @type {unknown[]} */ ...given) => {
      try {
        return operation(...given);
      } catch (error) {
        const isFull = nameOf(error) === "QuotaExceededError";
        failures.postMessage({ isFull });
        throw new FS.ErrnoError(isFull ? ERRNO_CODES.ENOSPC : ERRNO_CODES.EIO);
      }
    },
  ]);
  return Object.fromEntries(guarded);
}

/**
 * Make a file of Emscripten's keep its bytes in the browser's file, where it would have kept them in memory.
 * @param {Emscripten} pyodide
 * @param {Emscripten} node
 * @param {AccessHandle} handle
 * @param {Writer} writer
 */
function connect(pyodide, node, handle, writer) {
  const { getattr } = node.node_ops;
  /** @type {(heap: Int8Array, offset: number, length: number) => Uint8Array} */
  const part = (heap, offset, length) => new Uint8Array(heap.buffer, heap.byteOffset + offset, length);
  node.node_ops = withErrno(pyodide, {
    getattr: () => ({ ...getattr(node), size: handle.getSize() }),
    setattr(_, { size }) {
      if (size !== undefined) writer.truncate(handle, size);
    },
  });
  node.stream_ops = withErrno(pyodide, {
    read: (_, heap, offset, length, at) => handle.read(part(heap, offset, length), { at }),
    write: (_, heap, offset, length, at) => writer.write(handle, part(heap, offset, length), at),
    llseek(stream, offset, whence) {
      if (whence === SEEK_CUR) return stream.position + offset;
      return whence === SEEK_END ? handle.getSize() + offset : offset;
    },
  });
}

/**
 * Make the folder in which `immelmann.browser.storage` keeps the database.
 * @param {Emscripten} pyodide
 * @param {Map<string, AccessHandle>} handles
 */
function mount(pyodide, handles) {
  const writer = new Writer();
  const folder = pyodide.FS.mkdir(FOLDER);
  const inMemory = folder.node_ops;
  folder.node_ops = {
    ...inMemory,
    /** @type {(parent: Emscripten, name: string, mode: number, device: number) => Emscripten} */
    mknod(parent, name, mode, device) {
      const handle = handles.get(name);
      if (!handle) throw new pyodide.FS.ErrnoError(pyodide.ERRNO_CODES.EPERM);
      const node = inMemory.mknod(parent, name, mode, device);
      connect(pyodide, node, handle, writer);
      return node;
    },
    /** @type {(parent: Emscripten, name: string) => void} */
    unlink(parent, name) {
      pyodide.FS.truncate(`${FOLDER}/${name}`, 0);
      inMemory.unlink(parent, name);
    },
  };
  // The browser's files always exist, so an empty one stands for one that does not.
  for (const [name, handle] of handles) {
    if (handle.getSize()) pyodide.FS.mknod(`${FOLDER}/${name}`, REGULAR_FILE, 0);
  }
}

/**
 * Return the Python store, or throw an error whose message is for the player.
 * @param {Emscripten} pyodide
 */
export async function openStore(pyodide) {
  const handles = await openFiles();
  mount(pyodide, handles);
  const { open_store } = pyodide.pyimport("immelmann.browser.storage");
  try {
    const store = open_store();
    reserveRoom(handles.get(JOURNAL));
    return store;
  } catch (cause) {
    const why = String(cause).trim().split(`${DATABASE}: `).at(-1);
    if (why?.includes("disk is full")) throw new Error(FULL, { cause });
    const cure = "If reloading does not help, clear this site's data in the browser's settings, and restore a file.";
    throw new Error(`The file of your games ${why}. ${cure}`, { cause });
  }
}
