// A counter is one aircraft on the board, with its shadow, its smoke and its name tag.

import { planView, shadow } from "../art/aircraft.js";
import { balloon, groundGun, isGroundPiece } from "../art/ground.js";
import { fill, set, svg } from "../dom.js";
import { apart, bearing, toward, xy } from "../geometry.js";
import { system } from "../system.js";
import { aloft, inTheAir } from "../words.js";

export class Counter {
  #leader = svg("path", { class: "leader" });

  /**
   * @param {string} id
   * @param {Aircraft} aircraft
   */
  constructor(id, aircraft) {
    this.aircraft = aircraft;
    this.shadow = isGroundPiece(aircraft) ? svg("ellipse", { class: "shadow", rx: 13, ry: 26 }) : shadow(aircraft);
    this.smoke = svg("g", { class: "smoke" });
    this.element = svg(
      "g",
      { "data-aircraft": id },
      svg("path", { class: "halo", d: "M-7-28L0-38L7-28A29 29 0 1 1-7-28z" }),
      this.smoke,
      planView(aircraft),
      svg("path", { class: "pitch", d: "M-9-17l9-8l9 8M-9-24l9-8l9 8" }),
    );
    this.tag = svg("g", { class: `tag ${aircraft.side}` });
  }

  /**
   * @param {Point} at
   * @param {number} angle
   * @param {number} altitude
   */
  place(at, angle, altitude, size = 1) {
    if (this.aircraft.shape === "ground-gun") return set(this.element, { transform: `translate(${xy(at)})` });
    // The square root lets low heights differ clearly while a high shadow stays near its aircraft.
    const drop = Math.sqrt(altitude * system.heights.metres) * 0.36 * size;
    set(this.element, { transform: `translate(${xy(at)}) rotate(${angle}) scale(${size})` });
    set(this.shadow, {
      transform: `translate(${xy([at[0] + drop * 0.8, at[1] + drop])}) rotate(${angle}) scale(${size * 0.8})`,
    });
  }

  /**
   * @param {AircraftState} state
   * @param {boolean} active
   */
  update(state, active) {
    const { side, card, shape, name } = this.aircraft;
    const hurt =
      state.status !== "flying" ? 1 : card.max_damage ? state.hits / card.max_damage : Number(state.smoke ?? 0) / 2;
    const puffs = hurt && state.status !== "left" ? 2 + Math.round(hurt * 5) : 0;
    set(this.element, {
      class: `counter ${side} ${state.status}${active ? " active" : ""} nose-${state.nose ?? "level"}`,
    });
    set(this.shadow, { visibility: inTheAir(state) ? null : "hidden" });
    if (shape === "balloon") return fill(this.element, balloon(side, state.status === "burning"));
    if (shape === "ground-gun") return fill(this.element, groundGun(name, state));
    fill(
      this.smoke,
      Array.from({ length: puffs }, (_, puff) =>
        svg("circle", {
          cx: 4 + (puff % 2 ? 2.5 : -1) + puff,
          cy: 6 + puff * 8,
          r: 3 + puff * 1.3,
          opacity: (0.2 + hurt * 0.45) * (1 - puff / (puffs + 1)),
        }),
      ),
    );
  }

  /**
   * @param {AircraftState} state
   * @param {boolean} stacked means that its facing is hard to see, and so is written on the tag.
   * @returns {number} The result is half of the tag's width.
   */
  writeTag(state, stacked) {
    const { name, shape } = this.aircraft;
    if (shape === "ground-gun") return 0;
    const words = [
      name.length > 12 ? `${name.slice(0, 11)}…` : name,
      inTheAir(state) ? state.altitude : state.status,
      stacked && system.facing(state.facing),
      aloft(state) && { up: "▲ nose up", down: "▼ nose down" }[state.nose ?? ""],
    ]
      .filter(Boolean)
      .join(" ");
    const half = words.length * 3.2 + 5;
    fill(
      this.tag,
      this.#leader,
      svg("rect", { x: -half, y: -8, width: 2 * half, height: 16, rx: 3 }),
      svg("text", { y: 4 }, words),
    );
    return half;
  }

  /**
   * @param {Point} at
   * @param {number} size
   * @param {Point} counter is where the counter stands. A line runs from the tag to its rim.
   */
  placeTag(at, size, counter) {
    set(this.tag, { transform: `translate(${xy(at)}) scale(${size})` });
    set(this.#leader, { d: `M0 0L${xy(toward([0, 0], bearing(at, counter), (apart(at, counter) - 29) / size))}` });
  }
}
