// This module shows the dummy counter of the Advanced Level, against which each turn is priced (V1).

import { svg } from "../../dom.js";
import { toward, xy } from "../../geometry.js";
import { centre, degrees, PITCH } from "../../grid.js";

/**
 * Draw the dummy counter beside the end of a path, and return a sentence that says how it faces.
 * @param {Board} board
 * @param {Aircraft} aircraft
 * @param {Preview | Steering} [drawn] is the path so far, if one has been begun.
 */
export function showDummy(board, aircraft, drawn) {
  const end = drawn?.path.at(-1) ?? aircraft;
  const facing = drawn?.dummy ?? aircraft.facing;
  // It lies to the left, since a run's Effective Fire is written to the right.
  const place = toward(centre(end.at), degrees(end.facing) - 90, 1.4 * PITCH);
  board.plan.append(
    svg(
      "g",
      { class: "dummy-counter", "data-dummy": facing, transform: `translate(${xy(place)})` },
      svg("rect", { x: -16, y: -16, width: 32, height: 32, rx: 4 }),
      svg("path", { d: "M0-13l9 12H3.5v13h-7V-1H-9z", transform: `rotate(${degrees(facing)})` }),
      svg("text", { y: 30 }, "dummy"),
    ),
  );
  return `The dummy counter faces ${facing} (V1).`;
}
