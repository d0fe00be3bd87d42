// A worker in the background has a queue of work. It is ended if it overruns, and started again when needed.

// Python's memory never shrinks, so a worker that has grown past this is ended once it has no work left.
const MOST_MEGABYTES_KEPT = 150;

/**
 * @typedef {{ending: "done" | "late" | "failed" | "stopped", result?: Uint8Array}} Outcome
 * @typedef {{
 *   work: Uint8Array, seconds: number, advance: (count: number) => void, finish: (outcome: Outcome) => void
 * }} Task
 */

export class Background {
  /** @type {Worker | null} */
  #worker = null;
  #ready = false;
  /** @type {Task[]} */
  #waiting = [];
  /** @type {Task | undefined} */
  #running;
  #timer = 0;

  start() {
    if (this.#worker) return;
    const worker = new Worker(new URL("background_worker.js", import.meta.url), { type: "module" });
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#worker === worker && this.#hear(data);
    worker.onerror = () => this.#worker === worker && this.#hear({ kind: "failed" });
  }

  /** @param {Task} task Its `seconds` count from when a started worker takes it. */
  run(task) {
    this.#waiting.push(task);
    this.#next();
  }

  /** Give back the worker's memory, unless it has work. */
  endIfIdle() {
    if (!this.#running && !this.#waiting.length) this.#end();
  }

  /** End the worker and all its work. */
  stop() {
    this.#endAll("stopped");
  }

  /** @param {any} message */
  #hear(message) {
    if (message.kind === "advance") {
      this.#running?.advance(message.count);
    } else if (message.kind === "ready") {
      this.#ready = true;
      this.#next();
    } else if (message.kind === "done") {
      if (message.megabytes > MOST_MEGABYTES_KEPT && !this.#waiting.length) this.#end();
      this.#finish({ ending: "done", result: message.result });
    } else if (this.#running) {
      this.#end();
      this.#finish({ ending: "failed" });
    } else {
      this.#endAll("failed");
    }
  }

  #next() {
    if (this.#running || !this.#waiting.length) return;
    this.start();
    if (!this.#ready) return;
    const task = /** @type {Task} */ (this.#waiting.shift());
    this.#running = task;
    this.#worker?.postMessage(task.work);
    // Seconds are counted one by one, so that those during which a tablet sleeps do not count.
    let left = task.seconds;
    this.#timer = setInterval(() => {
      left -= 1;
      if (left > 0) return;
      this.#end();
      this.#finish({ ending: "late" });
    }, 1000);
  }

  /** @param {Outcome} outcome */
  #finish(outcome) {
    clearInterval(this.#timer);
    this.#running?.finish(outcome);
    this.#running = undefined;
    this.#next();
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#ready = false;
  }

  /** @param {Outcome["ending"]} ending */
  #endAll(ending) {
    const waiting = this.#waiting.splice(0);
    this.#end();
    this.#finish({ ending });
    for (const task of waiting) task.finish({ ending });
  }
}
