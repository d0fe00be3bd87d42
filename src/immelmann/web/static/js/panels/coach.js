// One tip for each step of a first fight. The page's `coaching` class shows or hides them all.

import { h } from "../dom.js";
import { system } from "../system.js";

/** @param {string} [first] */
export function coach(first) {
  const element = h("p", { class: "coach" }, first && system.tips[first]);
  return {
    element,
    /** @param {string} step */
    say(step) {
      element.textContent = system.tips[step];
    },
  };
}
