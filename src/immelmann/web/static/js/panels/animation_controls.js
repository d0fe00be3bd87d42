// These buttons let a player pause, hurry or skip the flight of others.

import { button, h, set } from "../dom.js";

const HURRIED = 4;

/** @param {import("../board/animation.js").Animation} animation */
export function animationControls(animation) {
  const pause = button("Pause", () => show({ paused: !animation.paused }));
  const hurry = button("Hurry", () => show({ pace: animation.pace > 1 ? 1 : HURRIED }));

  /** @param {{paused?: boolean, pace?: number}} change */
  function show(change) {
    Object.assign(animation, change);
    set(pause, { "aria-pressed": String(animation.paused) });
    set(hurry, { "aria-pressed": String(animation.pace > 1) });
  }

  show({});
  const skip = button("Skip", () => animation.skip());
  return h("div", { class: "tabs skip" }, pause, hurry, skip);
}
