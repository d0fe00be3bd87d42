// This module writes the turn and the score in the bar at the top of the page.

import { badge } from "./art/aircraft.js";
import { byId, fill, h } from "./dom.js";
import { rounded, SIDES } from "./words.js";

/**
 * @param {View} view
 * @param {number} [replayTurn] is the turn at a moment of a replay, which shows no score.
 */
export function drawScoreBar(view, replayTurn) {
  const sides = /** @type {Side[]} */ (replayTurn ? [] : Object.keys(SIDES));
  fill(
    byId("standing"),
    h("span", {}, `Turn ${replayTurn ?? view.turn}`, h("span", { class: "wide" }, ` of ${view.last_turn}`)),
    sides.map((side) =>
      h("span", {}, badge(side), h("span", { class: "wide" }, SIDES[side]), h("b", {}, rounded(view.points[side]))),
    ),
  );
}
