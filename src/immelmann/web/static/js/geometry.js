// These functions work with points, lines and curves on the map.

/**
 * @param {Point} point
 * @param {number} angle is in degrees clockwise from north.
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
 * Return the SVG path of a line with its corners rounded off.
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

/**
 * @param {Cell} first is the north-west corner of a rectangle, whose cells are returned.
 * @param {Cell} last
 */
export function block(first, last) {
  /** @type {Cell[]} */
  const hexes = [];
  for (let column = first[0]; column <= last[0]; column++) {
    for (let row = first[1]; row <= last[1]; row++) hexes.push([column, row]);
  }
  return hexes;
}

/**
 * Return the north-west and south-east corners of the smallest rectangle that holds the points.
 * @param {Point[]} points
 * @returns {Point[]}
 */
export function corners(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
}
