// These controls fly a path one step at a time, by buttons or arrow keys.

import { button, disable, h, notify } from "../dom.js";
import { isManeuver } from "../positions.js";
import { cardName, reason } from "../words.js";

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "L", ArrowUp: "F", ArrowRight: "R", ArrowDown: "D", Backspace: "back" };

/**
 * Return where a step leads. If the next step has to be a dive hex or a card, "ahead" stands for that.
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
   * @param {PanelContext} context
   * @param {MoveWords["steps"]} steps
   * @param {() => {opening: string, order?: string}} shown gives the setting, and the order on the board.
   * @param {(steering: Steering) => Promise<void>} onSteer
   * @param {(order: string) => Promise<boolean>} [mayEnter] is asked before each step that is no mere turn.
   */
  constructor(context, steps, shown, onSteer, mayEnter) {
    this.mayEnter = mayEnter;
    this.context = context;
    this.shown = shown;
    this.onSteer = onSteer;
    this.buttons = Object.entries(steps).map(([step, words]) => ({
      step,
      element: button(words, () => this.#press(step)),
    }));
    this.back = button("⌫ Back", () => this.#press("back"));
    const buttons = this.buttons.map(({ element }) => element);
    this.element = h("div", { class: "steer", role: "group", "aria-label": "Steer" }, buttons, this.back);
  }

  /**
   * Add a button for each way of flying a card that must open the move.
   * @param {string} order is the start of the order, which sets the speed and the height.
   * @param {"prepend" | "append"} place
   */
  async offerManeuvers(order, place) {
    const steps = Object.keys((await this.context.ask("steer", { order }))?.next ?? {}).filter(isManeuver);
    const added = steps.map((step) => ({ step, element: button(cardName(step), () => this.#press(step)) }));
    this.buttons.push(...added);
    this.element[place](...added.map(({ element }) => element));
  }

  /** @param {string} key */
  onKey(key) {
    const steers = KEYS[key] === "back" || this.buttons.some(({ step }) => step === KEYS[key]);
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
    const from = this.#now ?? (await this.context.ask("steer", { order: (step === "back" && order) || opening }));
    if (!from) return;
    /** @type {Steering["next"][string]} */
    const next = step === "back" ? (from.no_back ?? { order: from.back }) : meaning(step, from);
    if (next.order === undefined) return notify(reason(next.refusal) ?? "");
    if (this.mayEnter && !["back", "L", "R"].includes(step) && !(await this.mayEnter(next.order))) return;
    const steering = await this.context.ask("steer", { order: next.order });
    if (!steering || steering.refusal) return;
    this.show(steering);
    await this.onSteer(steering);
  }

  /** @param {Steering | null} steering is the path so far. With null, the next step starts a new one. */
  show(steering) {
    this.#now = steering;
    disable(this.back, reason(steering?.no_back?.refusal));
    for (const { step, element } of this.buttons) {
      disable(element, steering && reason(meaning(step, steering).refusal));
    }
  }
}
