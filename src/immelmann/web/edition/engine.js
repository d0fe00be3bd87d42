// The engine stands in for the server. It runs in a worker, and has two more for slow work: the bots' and the lab's.

import { Background } from "./background.js";
import { isNestedTooDeeply, MOST_LEVELS } from "./nesting.js";

const NOT_STARTED = "The game could not start. Reload the page, or try a newer browser.";
const RESTARTED = "The game's engine failed and has started again. Your games are as they were last stored.";
const STOPPED = "The game is no longer running in this tab.";
// This is the code of a WebSocket that was cut off, after which the page connects again.
const CUT_OFF = 1006;

/**
 * @typedef {{
 *   method: string, address: string, token?: string | null, since?: string | null, body?: Uint8Array | null
 * }} EngineRequest
 * @typedef {{status: number, mediaType: string, headers: Record<string, string>, body: Uint8Array}} EngineResponse
 * @typedef {{id: string, token?: string | null, since?: string | null}} Watch
 */

/**
 * Return the answer to a request that the engine could not answer itself.
 * @param {number} status
 * @param {string} code
 * @param {string} message
 * @returns {EngineResponse}
 */
function problem(status, code, message) {
  const body = new TextEncoder().encode(JSON.stringify({ code, message, rule: null }));
  return { status, mediaType: "application/json", headers: {}, body };
}

/** @param {string} why */
const unavailable = (why) => problem(503, "engine_stopped", why);

/**
 * Start the engine, and return at once. Requests that are made before it is `ready` wait for it.
 * @param {{onProgress?: (fraction: number) => void}} [options]
 */
export function startEngine({ onProgress = () => {} } = {}) {
  /** @type {Record<string, Background>} */
  const backgrounds = { bots: new Background(), lab: new Background() };
  /** @type {Map<number, (response: EngineResponse) => void>} */
  const requests = new Map();
  /** @type {Map<number, {onMessage: (text: string) => void, onClose: (code: number) => void}>} */
  const watches = new Map();
  /** @type {object[] | null} Messages wait here while the worker starts. */
  let held = [];
  /** @type {string | undefined} This says why, once the engine has ended for good. */
  let ended;
  /** @type {Worker} */
  let worker;
  let numbered = 0;

  /** @param {object} message */
  function send(message) {
    if (held) held.push(message);
    else worker.postMessage(message);
  }

  /** @param {string} why */
  function endWorkers(why) {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    for (const background of Object.values(backgrounds)) background.stop();
    held = [];
    for (const answer of requests.values()) answer(unavailable(why));
    requests.clear();
    const open = [...watches.values()];
    watches.clear();
    for (const { onClose } of open) onClose(CUT_OFF);
  }

  /**
   * @param {() => void} onReady
   * @param {(error: Error) => void} onFailure
   */
  function launch(onReady, onFailure) {
    const own = new Worker(new URL("engine_worker.js", import.meta.url), { type: "module" });
    worker = own;
    /** @type {Record<string, (message: any) => void>} */
    const byKind = {
      progress: ({ fraction }) => onProgress(fraction),
      ready() {
        for (const message of held ?? []) own.postMessage(message);
        held = null;
        onReady();
      },
      failed({ message = NOT_STARTED }) {
        if (held) {
          ended = message;
          endWorkers(message);
          onFailure(new Error(message));
        } else {
          endWorkers(RESTARTED);
          launch(onReady, onFailure);
        }
      },
      response({ number, response }) {
        requests.get(number)?.(response);
        requests.delete(number);
      },
      live: ({ number, text }) => watches.get(number)?.onMessage(text),
      closed({ number, code }) {
        const watch = watches.get(number);
        watches.delete(number);
        watch?.onClose(code);
      },
      start: (message) => backgrounds[message.worker].start(),
      stop: (message) => backgrounds[message.worker].stop(),
      run({ worker: name, number, work, seconds }) {
        // A third Python takes much memory, so the bots' worker is kept beside the lab's only while it is in use.
        if (name === "lab") backgrounds.bots.endIfIdle();
        backgrounds[name].run({
          work,
          seconds,
          advance: (count) => own.postMessage({ kind: "advance", number, count }),
          finish: (outcome) => own.postMessage({ kind: "outcome", number, ...outcome }),
        });
      },
    };
    own.onmessage = ({ data }) => byKind[data.kind](data);
    own.onerror = () => byKind.failed({});
  }

  return {
    /** @type {Promise<void>} It rejects with an error whose message is for the player. */
    ready: new Promise(launch),

    /**
     * @param {EngineRequest} request
     * @returns {Promise<EngineResponse>}
     */
    request({ method, address, token, since, body }) {
      if (ended) return Promise.resolve(unavailable(ended));
      if (body && isNestedTooDeeply(body)) {
        return Promise.resolve(problem(400, "bad_request", `the data is nested over ${MOST_LEVELS} levels deep`));
      }
      return new Promise((answer) => {
        requests.set(++numbered, answer);
        send({ kind: "request", number: numbered, method, address, token, since, body });
      });
    },

    /**
     * Follow a game, and return a function that stops doing so.
     * @param {Watch} watch
     * @param {(text: string) => void} onMessage
     * @param {(code: number) => void} onClose The code is 4000 more than the status of a refusal.
     */
    watch({ id, token, since }, onMessage, onClose) {
      const number = ++numbered;
      if (ended) {
        queueMicrotask(() => onClose(CUT_OFF));
        return () => {};
      }
      watches.set(number, { onMessage, onClose });
      send({ kind: "watch", number, id, token, since });
      return () => {
        if (watches.delete(number)) send({ kind: "unwatch", number });
      };
    },

    stop() {
      ended = STOPPED;
      endWorkers(STOPPED);
    },
  };
}
