// This module gives the grid of the game on this page, which has hexes or squares.

import { byId } from "./dom.js";
import { line, toward } from "./geometry.js";
import * as hexes from "./grids/hexes.js";
import * as squares from "./grids/squares.js";

export const { CELL, CELLS, PITCH, FACINGS, centre, degrees, label, outline, distance, cellAt } =
  byId("game").dataset.grid === "square" ? squares : hexes;

/**
 * Return the SVG path of the outer edge of a set of hexes.
 * @param {Cell[]} cells
 */
export function border(cells) {
  const inside = new Set(cells.map(String));
  /**
   * @param {Cell} cell
   * @param {number} angle
   */
  const side = (cell, angle) => line([-30, 30].map((corner) => toward(centre(cell), angle + corner, hexes.RADIUS)));
  return cells
    .flatMap((cell) =>
      FACINGS.map(degrees)
        .filter((angle) => !inside.has(String(cellAt(toward(centre(cell), angle, PITCH)))))
        .map((angle) => side(cell, angle)),
    )
    .join("");
}
