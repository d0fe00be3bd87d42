// This worker runs `immelmann.browser.engine`. It passes messages between that and `engine.js`.

import { StartFailure, startPython, taken } from "./python.js";
import { openStore } from "./storage.js";

// The rest of the progress bar is for starting Python and importing.
const SHARE_OF_DOWNLOADS = 0.8;

/** @type {Map<number, {advance?: (count: number) => void, finish: (outcome: object) => void}>} */
const tasks = new Map();
let tasksGiven = 0;

/**
 * Return what `immelmann.browser.runners.Worker` describes. The worker itself belongs to `engine.js`.
 * @param {string} worker
 */
function inBackground(worker) {
  return {
    start: () => postMessage({ kind: "start", worker }),
    stop: () => postMessage({ kind: "stop", worker }),
    /**
     * @param {any} work
     * @param {number} seconds
     * @param {(count: number) => void} [advance]
     */
    run: (work, seconds, advance) =>
      new Promise((finish) => {
        tasks.set(++tasksGiven, { advance, finish });
        postMessage({ kind: "run", worker, number: tasksGiven, work: work.toJs(), seconds });
      }),
  };
}

/**
 * Return what is to be done with each kind of message.
 * @param {any} pyodide
 * @param {any} engine
 * @returns {Record<string, (message: any) => unknown>}
 */
function handlers(pyodide, engine) {
  return {
    async request({ number, method, address, body, token, since }) {
      const bytes = pyodide.toPy(body ?? new Uint8Array());
      const answering = engine.request(method, address, bytes, token ?? undefined, since ?? undefined);
      bytes.destroy();
      const [status, mediaType, headers, content] = taken(await answering);
      const response = { status, mediaType, headers: Object.fromEntries(headers), body: content };
      postMessage({ kind: "response", number, response }, { transfer: [content.buffer] });
    },
    watch({ number, id, token, since }) {
      /** @param {string} text */
      const send = (text) => postMessage({ kind: "live", number, text });
      /** @param {number} code */
      const close = (code) => postMessage({ kind: "closed", number, code });
      engine.watch(number, id, token ?? undefined, since ?? "", send, close);
    },
    unwatch: ({ number }) => engine.unwatch(number),
    advance: ({ number, count }) => tasks.get(number)?.advance?.(count),
    outcome({ number, ending, result }) {
      tasks.get(number)?.finish({ ending, result });
      tasks.delete(number);
    },
  };
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ kind: "failed", message: error instanceof StartFailure ? error.message : undefined });
}

async function start() {
  /** @param {number} fraction */
  const report = (fraction) => postMessage({ kind: "progress", fraction });
  const pyodide = await startPython((fraction) => report(SHARE_OF_DOWNLOADS * fraction));
  // Nothing can be asked of Python after a fatal error, such as running out of stack.
  pyodide._api.on_fatal = fail;
  report((1 + SHARE_OF_DOWNLOADS) / 2);
  const store = await openStore(pyodide).catch((/** @type {Error} */ error) => {
    throw new StartFailure(error.message);
  });
  const { Engine } = pyodide.pyimport("immelmann.browser.engine");
  const byKind = handlers(pyodide, Engine(store, inBackground("bots"), inBackground("lab")));
  addEventListener("message", async ({ data }) => {
    try {
      await byKind[data.kind](data);
    } catch (error) {
      fail(error);
    }
  });
  report(1);
  postMessage({ kind: "ready" });
}

start().catch(fail);
