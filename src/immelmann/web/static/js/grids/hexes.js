// This module says where hexes are drawn. What may be done in them is always the server's to say.

import { apart, block, line, toward } from "../geometry.js";

export const CELL = "hex";
export const CELLS = "hexes";
export const RADIUS = 30;
export const PITCH = RADIUS * Math.sqrt(3);
export const FACINGS = ["N", "NE", "SE", "S", "SW", "NW"];

/**
 * @param {Cell} hex
 * @returns {Point}
 */
export const centre = ([column, row]) => [1.5 * RADIUS * (column - 1), PITCH * (row - 1 + (column % 2 ? 0 : 0.5))];

/** @param {string} facing */
export const degrees = (facing) => 60 * FACINGS.indexOf(facing);

/** @param {Cell} hex */
export const label = (hex) => hex.map((number) => String(number).padStart(2, "0")).join("");

/** @param {Cell} hex */
export const outline = (hex, inset = 0) =>
  `${line([30, 90, 150, 210, 270, 330].map((angle) => toward(centre(hex), angle, RADIUS - inset)))}Z`;

/**
 * @param {Cell} from
 * @param {Cell} to
 */
export function distance(from, to) {
  const across = Math.abs(to[0] - from[0]);
  const down = Math.abs(centre(to)[1] - centre(from)[1]) / PITCH;
  return Math.round(across + Math.max(0, down - across / 2));
}

/** @param {Point} point */
export function cellAt(point) {
  const [column, row] = [Math.round(point[0] / (1.5 * RADIUS)) + 1, Math.round(point[1] / PITCH) + 1];
  const near = block([column - 1, row - 1], [column + 1, row + 1]);
  return near.reduce((best, hex) => (apart(centre(hex), point) < apart(centre(best), point) ? hex : best));
}
