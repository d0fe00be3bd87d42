// Where hexes are drawn. What may be done in them is always the server's to say.

export const RADIUS = 30;
export const PITCH = RADIUS * Math.sqrt(3);
export const FACINGS = ["N", "NE", "SE", "S", "SW", "NW"];

/**
 * @param {Hex} hex
 * @returns {Point}
 */
export const centre = ([column, row]) => [1.5 * RADIUS * (column - 1), PITCH * (row - 1 + (column % 2 ? 0 : 0.5))];

/** @param {string} facing */
export const degrees = (facing) => 60 * FACINGS.indexOf(facing);

/** @param {Hex} hex */
export const label = (hex) => hex.map((number) => String(number).padStart(2, "0")).join("");

/**
 * @param {Point} point
 * @param {number} angle degrees clockwise from north
 * @param {number} length
 * @returns {Point}
 */
export function toward([x, y], angle, length) {
  const radians = (angle * Math.PI) / 180;
  return [x + length * Math.sin(radians), y - length * Math.cos(radians)];
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export const apart = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/**
 * @param {Point} from
 * @param {Point} to
 */
export const bearing = (from, to) => (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI;

/** @param {Point} point */
export const xy = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** @param {Point[]} points */
export const line = (points) => `M${points.map(xy).join("L")}`;

/**
 * A line with its corners rounded off.
 * @param {Point[]} points
 */
export function curve(points) {
  const bends = points.slice(1, -1).map((point, index) => {
    const [before, after] = [points[index], points[index + 2]];
    /** @param {Point} other */
    const halfway = (other) => xy([(point[0] + other[0]) / 2, (point[1] + other[1]) / 2]);
    return `L${halfway(before)}Q${xy(point)} ${halfway(after)}`;
  });
  return `M${xy(points[0])}${bends.join("")}L${xy(points[points.length - 1])}`;
}

/** @param {Hex} hex */
export const outline = (hex, radius = RADIUS) =>
  `${line([30, 90, 150, 210, 270, 330].map((angle) => toward(centre(hex), angle, radius)))}Z`;

/**
 * @param {Hex} from
 * @param {Hex} to
 */
export function distance(from, to) {
  const across = Math.abs(to[0] - from[0]);
  const down = Math.abs(centre(to)[1] - centre(from)[1]) / PITCH;
  return Math.round(across + Math.max(0, down - across / 2));
}

/**
 * @param {Hex} first the north-west corner
 * @param {Hex} last
 */
export function block(first, last) {
  /** @type {Hex[]} */
  const hexes = [];
  for (let column = first[0]; column <= last[0]; column++) {
    for (let row = first[1]; row <= last[1]; row++) hexes.push([column, row]);
  }
  return hexes;
}

/** @param {Point} point */
export function hexAt(point) {
  const [column, row] = [Math.round(point[0] / (1.5 * RADIUS)) + 1, Math.round(point[1] / PITCH) + 1];
  const near = block([column - 1, row - 1], [column + 1, row + 1]);
  return near.reduce((best, hex) => (apart(centre(hex), point) < apart(centre(best), point) ? hex : best));
}

/**
 * The outer edge of a set of hexes.
 * @param {Hex[]} hexes
 */
export function border(hexes) {
  const inside = new Set(hexes.map(String));
  return hexes
    .flatMap((hex) =>
      FACINGS.map(degrees)
        .filter((angle) => !inside.has(String(hexAt(toward(centre(hex), angle, PITCH)))))
        .map((angle) => line([toward(centre(hex), angle - 30, RADIUS), toward(centre(hex), angle + 30, RADIUS)])),
    )
    .join("");
}
