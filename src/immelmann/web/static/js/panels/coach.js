// The coach gives a tip for each step of a first fight. The page's `coaching` class shows or hides every tip.

import { aidsAreOn } from "../aids.js";
import { h } from "../dom.js";
import { CELLS } from "../grid.js";
import { system } from "../system.js";

/** Make the tip for one step. */
export const tip = (step = "") => h("p", { class: "coach" }, system.tips[step]);

/**
 * Return the tip for a move, from what is on the board just now.
 * @param {View} view
 * @param {string} id
 * @param {{reach: Reach[], knowsShots: boolean}} lit
 * @param {Preview | null} chosen
 * @param {string} [firstTip] names a game's own tip for the time before a hex is picked.
 */
export function moveTip(view, id, { reach, knowsShots }, chosen, firstTip) {
  const { tips } = system;
  if (chosen) return tips[chosen.shots.length ? "shot" : "facing"];
  if (!aidsAreOn()) return `The lit ${CELLS} are where you can end this move. Pick one.`;
  if (firstTip) return tips[firstTip];
  if (!knowsShots || reach.some(({ hits }) => hits)) return tips.hex;
  // A hex is lit for its best path, so one that serves the mission may give a shot by another.
  if (tips.mission && reach.some(({ progress = 0 }) => progress > 0)) return tips.mission;
  const sides = ["both", view.aircraft[id].side];
  const hasSector = view.missions.some(({ kind, side }) => kind === "hold-sector" && sides.includes(side));
  return [tips.noShot, hasSector && tips.sector].filter(Boolean).join(" ");
}
