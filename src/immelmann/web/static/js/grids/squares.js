// This module says where squares are drawn. What may be done in them is always the server's to say.

export const CELL = "square";
export const CELLS = "squares";
export const PITCH = 54;
export const FACINGS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/**
 * @param {Cell} square
 * @returns {Point}
 */
export const centre = ([column, row]) => [PITCH * column, PITCH * row];

/** @param {string} facing */
export const degrees = (facing) => 45 * FACINGS.indexOf(facing);

/** @param {Cell} square */
export const label = (square) => square.join(",");

/** @param {Cell} square */
export function outline(square, inset = 0) {
  const [[x, y], side] = [centre(square), PITCH - 2 * inset];
  return `M${x - side / 2} ${y - side / 2}h${side}v${side}h${-side}z`;
}

/**
 * @param {Cell} from
 * @param {Cell} to
 */
export const distance = (from, to) => Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));

/**
 * @param {Point} point
 * @returns {Cell}
 */
export const cellAt = ([x, y]) => [Math.round(x / PITCH), Math.round(y / PITCH)];
