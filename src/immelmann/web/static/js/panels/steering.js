// Flying a path one step at a time, by buttons or arrow keys.

import { bar, button, h, notify } from "../dom.js";
import { system } from "../system.js";
import { cardName, reason } from "../words.js";

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "L", ArrowUp: "F", ArrowRight: "R", ArrowDown: "D", Backspace: "back" };

/**
 * Where the next step has to be a dive hex or a card, ahead means that.
 * @param {string} step
 * @param {Steering} steering
 */
function meaning(step, { next }) {
  const onward = Object.keys(next).find((other) => next[other].order && !["L", "R", "exit"].includes(other));
  return next[step === "F" ? (onward ?? step) : step];
}

export class Steerer {
  /** @type {Steering | null} */
  #now = null;
  /** Presses wait their turn, so that none is lost while the server answers the one before. */
  idle = Promise.resolve();

  /**
   * @param {Desk} desk
   * @param {() => {opening: string, order?: string}} shown the setting, and the order that is on the board
   * @param {(steering: Steering) => Promise<void>} onSteer
   */
  constructor(desk, shown, onSteer) {
    this.desk = desk;
    this.shown = shown;
    this.onSteer = onSteer;
    this.buttons = Object.entries(system.steps).map(([step, words]) => ({
      step,
      element: button(words, () => this.#press(step)),
    }));
    const back = button("⌫ Back", () => this.#press("back"));
    this.element = h(
      "div",
      { class: "steer", role: "group", "aria-label": "Steer" },
      this.buttons.map(({ element }) => element),
      back,
    );
  }

  /**
   * Add a button for each way of flying a card that must open the move.
   * @param {string[]} steps
   */
  offer(steps) {
    const added = steps.map((step) => ({ step, element: button(cardName(step), () => this.#press(step)) }));
    this.buttons.push(...added);
    this.element[this.desk.view.maneuvers ? "append" : "prepend"](...added.map(({ element }) => element));
  }

  /** @param {Steering} steering */
  resume(steering) {
    this.#show(steering);
  }

  /** Forget the path, so that the next step starts a new one. */
  reset() {
    this.#show(null);
  }

  /** @param {string} key */
  onKey(key) {
    const steers = KEYS[key] === "back" || KEYS[key] in system.steps;
    if (steers) this.#press(KEYS[key]);
    return steers;
  }

  /** @param {string} step */
  #press(step) {
    this.idle = this.idle.then(() => this.#take(step));
  }

  /** @param {string} step */
  async #take(step) {
    const { opening, order } = this.shown();
    const from = this.#now ?? (await this.desk.ask("steer", { order: (step === "back" && order) || opening }));
    if (!from) return;
    const next = step === "back" ? { order: from.back, refusal: undefined } : meaning(step, from);
    if (next.order === undefined) return notify(reason(next.refusal) ?? "");
    const steering = await this.desk.ask("steer", { order: next.order });
    if (!steering || steering.refusal) return;
    this.#show(steering);
    await this.onSteer(steering);
  }

  /** @param {Steering | null} steering */
  #show(steering) {
    this.#now = steering;
    for (const { step, element } of this.buttons) {
      bar(element, steering && reason(meaning(step, steering).refusal));
    }
  }
}
