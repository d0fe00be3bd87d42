// What a player can do while others fly.

import { button, h, set } from "../dom.js";

const HURRIED = 4;

/** @param {import("../board/animation.js").Animation} animation */
export function watching(animation) {
  /**
   * @param {string} words
   * @param {() => boolean} isOn
   * @param {(on: boolean) => object} change
   */
  function toggle(words, isOn, change) {
    const press = () => {
      Object.assign(animation, change(!isOn()));
      set(element, { "aria-pressed": String(isOn()) });
    };
    /** @type {HTMLButtonElement} */
    const element = button(words, press, { "aria-pressed": String(isOn()) });
    return element;
  }

  return h(
    "div",
    { class: "tabs skip" },
    toggle(
      "Pause",
      () => animation.paused,
      (paused) => ({ paused }),
    ),
    toggle(
      "Hurry",
      () => animation.pace > 1,
      (on) => ({ pace: on ? HURRIED : 1 }),
    ),
    button("Skip", () => animation.skip()),
  );
}
