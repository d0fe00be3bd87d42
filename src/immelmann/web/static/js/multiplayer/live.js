// A live connection keeps one seat's view up to date. After any gap it connects again, and is sent what it lacks.

import { giveWayTo, reload } from "../addresses.js";
import { extendLog, knownLog } from "../known_logs.js";
import { watch } from "../transport.js";

const LONGEST_WAIT = 5000;
/** Browsers do not always notice a dead connection when a device wakes. */
const WAKE_EVENTS = ["online", "pageshow", "visibilitychange"];

export class Live {
  /** @type {(View & SeatsAndChat) | null} */
  view = null;
  /** @type {(() => void) | null} */
  #disconnect = null;
  /** @type {string | undefined} */
  #token;
  #wait = 0;
  #retry = 0;

  /**
   * @param {string} id is the game's id.
   * @param {{onNews(view: View & SeatsAndChat): void, onLink(up: boolean): void, onUnseated(): void}} listener
   */
  constructor(id, listener) {
    this.id = id;
    this.listener = listener;
    for (const event of WAKE_EVENTS) addEventListener(event, () => this.view && !document.hidden && this.#connect());
  }

  /** @param {string | undefined} token */
  follow(token) {
    if (this.#disconnect && token === this.#token) return;
    this.#token = token;
    this.view = null;
    this.#connect();
  }

  /** Stop listening, until `follow` is called again. */
  stop() {
    clearTimeout(this.#retry);
    this.#disconnect?.();
    this.#disconnect = null;
    this.view = null;
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#disconnect?.();
    const known = knownLog(this.id, this.#token);
    this.#disconnect = watch(
      { id: this.id, token: this.#token ?? null, since: known.mark },
      (text) => this.#receive(JSON.parse(text), known.log),
      (code) => this.#closed(code),
    );
  }

  /** @param {number} code */
  #closed(code) {
    if (code === 4401) return this.listener.onUnseated();
    if (code === 4404) return giveWayTo("/deleted");
    // The server has a page that says how the game is damaged.
    if (code === 4422) return reload();
    this.listener.onLink(false);
    this.#wait = Math.min(LONGEST_WAIT, 2 * this.#wait + 200);
    this.#retry = setTimeout(() => this.#connect(), this.#wait * (0.5 + Math.random() / 2));
  }

  /**
   * @param {{n: number, after: number | null, changed: any, mark: string, log_from: number, log: GameEvent[]}} message
   * @param {GameEvent[]} greetedWith is the log that the page had as it connected.
   */
  #receive({ n, after, changed, ...news }, greetedWith) {
    if (after !== null && after !== this.view?.version) return this.#connect();
    const known = after === null ? null : this.view;
    const log = extendLog(this.id, this.#token, known?.log ?? greetedWith, news);
    const view = { ...known, ...changed, version: n, log };
    this.view = view;
    this.#wait = 0;
    this.listener.onLink(true);
    this.listener.onNews(view);
  }
}
