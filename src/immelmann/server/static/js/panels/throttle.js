// The first gesture: speed, and climb or dive.

import { bar, button, h, set } from "../dom.js";
import { count, metres, percent, reason } from "../words.js";

/** @param {number[]} numbers */
const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

export class Throttle {
  /**
   * @param {Aircraft} aircraft
   * @param {Control[]} controls
   * @param {() => void} onChange
   */
  constructor(aircraft, controls, onChange) {
    this.aircraft = aircraft;
    this.controls = controls;
    this.allowed = controls.filter(({ refusal }) => !refusal);
    this.heights = ascending(this.allowed.map(({ altitude }) => altitude));
    /** Under a card, each speed has just one height. */
    this.geared =
      new Set(this.allowed.map(({ speed }) => speed)).size === this.allowed.length &&
      this.heights.length > 1 &&
      aircraft.status === "flying";
    /** The speed asked for, which comes back when a dive no longer forbids it. */
    this.wanted = aircraft.speed;
    this.setting = this.allowed[0];
    /** @param {number} altitude */
    const change = (altitude) => {
      this.choose(this.wanted, altitude);
      onChange();
    };
    /** @param {number} notches */
    const nudge = (notches) => change(this.heights[this.heights.indexOf(this.setting.altitude) + notches]);
    this.speeds = ascending(controls.map(({ speed }) => speed)).map((speed) => {
      const press = () => {
        this.wanted = speed;
        change(this.setting.altitude);
      };
      return { speed, element: button(speed, press, { "aria-label": `Speed ${speed}` }) };
    });
    /** @type {HTMLInputElement} */
    this.stick = h("input", {
      type: "range",
      "aria-label": "Height",
      max: this.heights.length - 1,
      oninput: () => change(this.heights[this.stick.valueAsNumber]),
    });
    this.dive = button("Dive", () => nudge(-1));
    this.climb = button("Climb", () => nudge(1));
    this.readout = h("p", { class: "readout" });
    this.element = h(
      "fieldset",
      {},
      h("legend", {}, "1 · Throttle and height"),
      h(
        "div",
        { class: "segments" },
        this.speeds.map(({ element }) => element),
      ),
      this.heights.length > 1 && !this.geared && h("div", { class: "stick" }, this.dive, this.stick, this.climb),
      this.readout,
    );
    this.choose(aircraft.speed, aircraft.altitude);
  }

  /** How an order at this setting begins. */
  get opening() {
    const rise = this.setting.altitude - this.aircraft.altitude;
    return `speed ${this.setting.speed} ${rise < 0 ? "dive" : "climb"} ${Math.abs(rise)}`;
  }

  /**
   * Take the allowed setting nearest to this one.
   * @param {number} speed
   * @param {number} altitude
   */
  choose(speed, altitude) {
    /** @param {Control} control */
    const gap = (control) =>
      Math.abs(control.altitude - altitude) + Math.abs(control.speed - speed) * (this.geared ? 1e4 : 1);
    this.setting = this.allowed.reduce((best, control) => (gap(control) < gap(best) ? control : best));
    this.#show();
  }

  #show() {
    const { speed, altitude, mp, dive_hexes, risk } = this.setting;
    /**
     * @param {number} atSpeed
     * @param {number} atHeight
     */
    const refusal = (atSpeed, atHeight) =>
      reason(this.controls.find((each) => each.speed === atSpeed && each.altitude === atHeight)?.refusal);
    for (const each of this.speeds) {
      bar(
        each.element,
        this.geared && this.allowed.some(({ speed }) => speed === each.speed) ? null : refusal(each.speed, altitude),
      );
      set(each.element, { "aria-pressed": String(each.speed === speed) });
    }
    const notch = this.heights.indexOf(altitude);
    bar(
      this.dive,
      notch
        ? null
        : (refusal(speed, altitude - 50) ?? "This is the steepest dive that the aircraft can make (R7, R8)."),
    );
    bar(
      this.climb,
      notch < this.heights.length - 1
        ? null
        : (refusal(speed, altitude + 50) ?? "This is the most that the aircraft can climb (R6)."),
    );
    const rise = altitude - this.aircraft.altitude;
    const verb = risk ? "Overdive" : rise < 0 ? "Dive" : "Climb";
    const height = rise ? `${verb} ${metres(Math.abs(rise))} to ${metres(altitude)}` : `Level at ${metres(altitude)}`;
    this.stick.value = String(notch);
    set(this.stick, { "aria-valuetext": height });
    const notes = [
      height,
      `speed ${speed}`,
      `${mp}\u00a0MP to fly`,
      dive_hexes && count(dive_hexes, "dive hex", "dive hexes"),
      risk && `${percent(risk)} to lose the wings`,
    ];
    this.readout.textContent = notes.filter(Boolean).join(" · ");
    this.readout.classList.toggle("loss", risk > 0);
  }
}
