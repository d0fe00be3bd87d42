// These controls set a move's speed, and its climb or dive.

import { button, disable, fill, h, segments, set } from "../dom.js";
import { height, system } from "../system.js";
import { reason } from "../words.js";

/** @param {number[]} numbers */
const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

export class Throttle {
  /**
   * @param {Aircraft} aircraft
   * @param {Control[]} controls
   * @param {MoveWords} words
   * @param {(onward?: Control) => void} onChange is given the setting that one more such change would reach.
   */
  constructor(aircraft, controls, words, onChange) {
    this.words = words;
    this.aircraft = aircraft;
    this.controls = controls;
    this.allowed = controls.filter(({ refusal }) => !refusal);
    this.notches = ascending(this.allowed.map(({ notch }) => notch));
    /** Under a card, each speed has just one height. */
    this.heightFollowsSpeed =
      new Set(this.allowed.map(({ speed }) => speed)).size === this.allowed.length &&
      this.notches.length > 1 &&
      aircraft.status === "flying";
    /** The speed that was asked for is kept, and comes back when a dive no longer forbids it. */
    const turning = this.allowed.filter(({ straight }) => !straight).map(({ speed }) => speed);
    this.wanted = this.allowed.some(({ straight }) => straight)
      ? Math.min(aircraft.speed, Math.max(...turning))
      : aircraft.speed;
    this.setting = this.allowed[0];
    /** @param {number} notch */
    const change = (notch) => {
      const before = this.setting;
      this.choose(this.wanted, notch);
      onChange(this.#onward(before));
    };
    /** @param {number} notches */
    const nudge = (notches) => change(this.notches[this.notches.indexOf(this.setting.notch) + notches]);
    this.speeds = ascending(controls.map(({ speed }) => speed)).map((speed) => {
      const press = () => {
        this.wanted = speed;
        change(this.setting.notch);
      };
      return { speed, element: button(speed, press, { "aria-label": `Speed ${speed}` }) };
    });
    /** @type {HTMLInputElement} */
    this.stick = h("input", {
      type: "range",
      "aria-label": "Height",
      max: this.notches.length - 1,
      oninput: () => change(this.notches[this.stick.valueAsNumber]),
    });
    this.dive = button("Dive", () => nudge(-1));
    this.climb = button("Climb", () => nudge(1));
    this.readout = h("p", { class: "readout" });
    // A phone has no room for a button for each speed, so it steps through them.
    this.slower = button("−", () => this.#nextSpeed(-1)?.element.click(), { "aria-label": "Slower" });
    this.faster = button("+", () => this.#nextSpeed(1)?.element.click(), { "aria-label": "Faster" });
    this.speedShown = h("span", { "aria-live": "polite" });
    this.heightShown = h("span", { "aria-hidden": "true" });
    const speeds = this.speeds.map(({ element }) => element);
    this.element = h(
      "div",
      { class: "throttle", role: "group", "aria-label": "Speed and climb" },
      segments("Throttle", speeds),
      h("div", { class: "stepper" }, this.slower, this.speedShown, this.faster),
      this.notches.length > 1 &&
        !this.heightFollowsSpeed &&
        h("div", { class: "stick" }, this.dive, h("div", {}, this.heightShown, this.stick), this.climb),
      this.readout,
    );
    this.choose(this.wanted, controls[0].notch);
  }

  /**
   * Keep to these controls, now that part of the move has been flown, and to the present setting if it is left.
   * @param {Control[]} controls
   */
  narrow(controls) {
    this.controls = controls;
    this.allowed = controls.filter(({ refusal }) => !refusal);
    this.notches = ascending(this.allowed.map(({ notch }) => notch));
    set(this.stick, { max: this.notches.length - 1 });
    this.choose(this.setting.speed, this.setting.notch);
  }

  /**
   * Take the allowed setting nearest to this one.
   * @param {number} speed
   * @param {number} notch
   */
  choose(speed, notch) {
    this.setting = this.#nearest(speed, notch);
    this.#show();
  }

  /**
   * @param {number} speed
   * @param {number} notch
   */
  #nearest(speed, notch) {
    /** @param {Control} control */
    const gap = (control) =>
      Math.abs(control.notch - notch) * 1e3 + Math.abs(control.speed - speed) * (this.heightFollowsSpeed ? 1e7 : 1);
    return this.allowed.reduce((best, control) => (gap(control) < gap(best) ? control : best));
  }

  /**
   * Take the setting with which a half-steered order opens. Return whether that is a change.
   * @param {string} order
   */
  chooseFor(order) {
    const fitting = this.allowed.filter(({ opening }) => `${order} `.startsWith(`${opening} `));
    const [control] = fitting.sort((a, b) => b.opening.length - a.opening.length);
    if (!control || control.opening === this.setting.opening) return false;
    this.wanted = control.speed;
    this.choose(control.speed, control.notch);
    return true;
  }

  /**
   * Return the nearest speed that may be picked, above the present one or below it.
   * @param {1 | -1} way
   */
  #nextSpeed(way) {
    const beyond = this.speeds.filter(({ speed, element }) => way * (speed - this.setting.speed) > 0 && !element.title);
    return beyond.at(way > 0 ? 0 : -1);
  }

  /**
   * Return the next setting in the direction in which the player has just gone, if there is one.
   * @param {Control} before
   */
  #onward(before) {
    const { speed, notch } = this.setting;
    if (notch === before.notch) {
      const next = this.#nextSpeed(speed > before.speed ? 1 : -1);
      return this.allowed.find((each) => each.notch === notch && each.speed === next?.speed);
    }
    const next = this.notches[this.notches.indexOf(notch) + Math.sign(notch - before.notch)];
    return next === undefined ? undefined : this.#nearest(this.wanted, next);
  }

  #show() {
    const { speed, altitude, notch, risk } = this.setting;
    /**
     * @param {number} atSpeed
     * @param {number} atNotch
     */
    const refusal = (atSpeed, atNotch) =>
      reason(this.controls.find((each) => each.speed === atSpeed && each.notch === atNotch)?.refusal);
    for (const each of this.speeds) {
      const heightFollowsSpeed = this.heightFollowsSpeed && this.allowed.some(({ speed }) => speed === each.speed);
      disable(each.element, heightFollowsSpeed ? null : refusal(each.speed, notch));
      set(each.element, { "aria-pressed": String(each.speed === speed) });
    }
    const chosen = this.speeds.findIndex((each) => each.speed === speed);
    /** @type {(way: 1 | -1, limit: string) => string | null} */
    const stop = (way, limit) => (this.#nextSpeed(way) ? null : this.speeds[chosen + way]?.element.title || limit);
    disable(this.slower, stop(-1, "This is the slowest that this move can be flown."));
    disable(this.faster, stop(1, "This is the fastest that this move can be flown."));
    this.speedShown.textContent = system.speed(speed);
    const place = this.notches.indexOf(notch);
    disable(this.dive, place ? null : (refusal(speed, notch - this.words.notch) ?? this.words.stops.dive));
    disable(
      this.climb,
      place < this.notches.length - 1 ? null : (refusal(speed, notch + this.words.notch) ?? this.words.stops.climb),
    );
    const rise = altitude - this.aircraft.altitude;
    const verb = risk ? "Overdive" : rise < 0 ? "Dive" : "Climb";
    const climbsAStep = this.setting.steps && notch > 0;
    const keeping = `${climbsAStep ? "Climbing from" : "Level at"} ${height(altitude)}`;
    const words = rise ? `${verb} ${height(Math.abs(rise))} to ${height(altitude)}` : keeping;
    this.stick.value = String(place);
    if (rise) fill(this.heightShown, `${rise < 0 ? "▼" : "▲"} ${height(altitude)}`);
    else if (climbsAStep) fill(this.heightShown, "Climbing", h("span", {}, ` from ${height(altitude)}`));
    else fill(this.heightShown, h("span", {}, "Level at "), height(altitude));
    set(this.stick, { "aria-valuetext": words });
    const notes = [words, system.speed(speed), ...this.words.throttle(this.setting, this.aircraft)];
    this.readout.textContent = notes.filter(Boolean).join(" · ");
    this.readout.classList.toggle("loss", risk > 0);
  }
}
