// Some variants put slow players on the clock. The server keeps the time, and this module shows it.

import { button, h } from "../dom.js";
import { once } from "../once.js";
import { system } from "../system.js";

export class Clocks {
  #element = h("div", { class: "clocks" });
  /** @type {SeatsAndChat["seats"]} */
  seats = [];
  #drawn = "";
  #draft = "";
  /** @type {Promise<unknown>} Drafts wait their turn, so that an earlier one cannot overtake a later one. */
  #sent = Promise.resolve();
  /** @type {Map<string, {face: HTMLElement, ends?: number}>} */
  #faces = new Map();

  /**
   * @param {SavedGame | undefined} mine
   * @param {(token: string, action: object) => Promise<unknown>} act
   */
  constructor(mine, act) {
    this.mine = mine;
    this.act = once(act);
    setInterval(() => this.#tick(), 200);
  }

  /**
   * Nobody calls the clock in a game that one person plays against the computer, or that has deadlines.
   * @param {View} view
   */
  inUse(view) {
    if (view.correspondence) return false;
    return view.page.actions.includes("clock") && this.seats.filter(({ bot }) => !bot).length !== 1;
  }

  /**
   * @param {View} view
   * @param {{aircraft: string, order: string, finished?: boolean}} draft
   * @param {(action: object) => Promise<unknown>} send
   */
  draft(view, draft, send) {
    const text = JSON.stringify([draft, view.decisions[draft.aircraft]?.id]);
    if (!this.inUse(view) || text === this.#draft) return;
    this.#draft = text;
    this.#sent = this.#sent.then(() => send({ action: "draft", ...draft }).catch(() => {}));
  }

  /**
   * Bring the clocks up to date, and return their element, which is always the same one.
   * @param {View} view
   */
  show(view) {
    const isTimed = (/** @type {string} */ id) => system.timedKinds?.includes(view.waiting[id]) ?? true;
    const timed = Object.keys(this.inUse(view) ? view.waiting : {}).filter(
      (id) => isTimed(id) && !this.seats.some(({ bot, aircraft }) => bot && aircraft.includes(id)),
    );
    const state = JSON.stringify(timed.map((id) => [id, view.clocks?.[id]?.running, view.clocks?.[id]?.overtime]));
    if (state !== this.#drawn) {
      this.#drawn = state;
      this.#faces.clear();
      this.#element.replaceChildren(...timed.map((id) => this.#row(view, id)));
    }
    for (const [id, entry] of this.#faces) {
      const { seconds_left: left = null, running = false } = view.clocks?.[id] ?? {};
      entry.ends = running && left !== null ? performance.now() + 1000 * left : undefined;
      entry.face.textContent = left === null ? "" : `${Math.ceil(left)} s`;
    }
    return this.#element;
  }

  /**
   * @param {View} view
   * @param {string} aircraft
   */
  #row(view, aircraft) {
    const [clock, { name }] = [view.clocks?.[aircraft], view.aircraft[aircraft]];
    /**
     * @param {string | undefined} token
     * @param {string} action
     * @param {string} words
     */
    const offer = (token, action, words) => token && button(words, () => this.act(token, { action, aircraft }));
    const other = this.mine?.seats.find((seat) => !seat.aircraft.includes(aircraft))?.token;
    const overtime =
      clock?.overtime && h("span", {}, `Time is up for ${name}: the path stands, and only its height is open.`);
    if (!clock || clock.seconds_left === null)
      return h("p", {}, overtime, offer(other, "clock", `Put ${name} on the clock`));
    const face = h("b", { role: "timer", class: clock.running && "running" });
    this.#faces.set(aircraft, { face });
    const [action, words] = clock.running ? ["stop-clock", "Stop the clock"] : ["restart-clock", "Restart the clock"];
    return h(
      "p",
      {},
      face,
      h("span", { role: "status" }, `${name} is on the clock`),
      offer(this.mine?.host, action, words) || (!clock.running && !clock.held && offer(other, "clock", words)),
    );
  }

  #tick() {
    for (const { face, ends } of this.#faces.values()) {
      if (ends) face.textContent = `${Math.max(0, Math.ceil((ends - performance.now()) / 1000))} s`;
    }
  }
}
