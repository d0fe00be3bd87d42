// This module writes the turn and the score in the bar at the top of the page.

import { badge } from "./art/aircraft.js";
import { byId, fill, h } from "./dom.js";
import { stillNeeded } from "./panels/score.js";
import { rounded, SIDES } from "./words.js";

/**
 * Say what the viewer's side still needs to win. Someone with both sides, or neither, is told the margin.
 * @param {View} view
 */
function goal(view) {
  const [side, ...others] = new Set(view.viewer.map((id) => view.aircraft[id].side));
  if (!view.margin) return null;
  const words = side && !others.length ? `You: ${stillNeeded(view, side)}` : `A lead of ${view.margin} wins`;
  return h("span", { class: "goal wide" }, words);
}

/**
 * @param {View} view
 * @param {number} [replayTurn] is the turn at a moment of a replay, which shows no score.
 */
export function drawScoreBar(view, replayTurn) {
  const sides = /** @type {Side[]} */ (replayTurn ? [] : Object.keys(SIDES));
  fill(
    byId("standing"),
    h("span", {}, `Turn ${replayTurn ?? view.turn} of ${view.last_turn}`),
    sides.map((side) =>
      h("span", {}, badge(side), h("span", { class: "wide" }, SIDES[side]), h("b", {}, rounded(view.points[side]))),
    ),
    !replayTurn && !view.outcome && goal(view),
  );
}
