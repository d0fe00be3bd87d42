// The report's map draws each aircraft's whole flight as one line, in a way that suits a black and white printer.

import { h, svg } from "../dom.js";
import { apart } from "../geometry.js";
import * as hexes from "../grids/hexes.js";
import * as squares from "../grids/squares.js";

const MARGIN = 110;
/** The marks are sized for a map of this width, and grow with a wider one. */
const USUAL_WIDTH = 1500;

/**
 * Return a path through some points, with its corners rounded.
 * @param {Point[]} points
 */
function curve(points) {
  const bends = points.slice(1, -1).map(([x, y], index) => {
    const [nextX, nextY] = points[index + 2];
    return `Q${x} ${y} ${(x + nextX) / 2} ${(y + nextY) / 2}`;
  });
  return `M${points[0].join(" ")}${bends.join("")}L${points[points.length - 1].join(" ")}`;
}

/**
 * @param {AfterActionReport} report
 * @param {Flights} flights
 */
export function flightMap({ crews, kills }, { grid, paths }) {
  const { centre } = grid === "square" ? squares : hexes;
  const flown = crews.map(({ aircraft }) => Object.values(paths[aircraft]).flat().map(centre));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = flown.flat().map((point) => point[axis]);
    return [Math.min(...values) - MARGIN, Math.max(...values) + MARGIN];
  });
  const scale = Math.max(0.6, (right - left) / USUAL_WIDTH, (1.6 * (bottom - top)) / USUAL_WIDTH);
  const at = (/** @type {Point} */ [x, y], turn = 0) => `translate(${x} ${y}) rotate(${turn}) scale(${scale})`;
  const lines = crews.map(({ side }, index) => svg("path", { class: `flown ${side}`, d: curve(flown[index]) }));
  const marks = crews.map(({ aircraft, side }, index) => {
    const points = flown[index];
    const end = points[points.length - 1];
    const before = points.findLast((point) => apart(point, end) > 0) ?? end;
    const heading = (Math.atan2(end[0] - before[0], before[1] - end[1]) * 180) / Math.PI;
    const number = () => svg("text", { y: 11 }, index + 1);
    const last = kills.some(({ victim }) => victim === aircraft)
      ? svg("path", { class: "fell", d: "M-22-22L22 22M22-22L-22 22", transform: at(end) })
      : svg("path", { class: "last", d: "M0-30L19 14H-19z", transform: at(end, heading) });
    return svg(
      "g",
      { class: side },
      svg("g", { class: "start", transform: at(points[0]) }, svg("circle", { r: 26 }), number()),
      last,
      svg("g", { class: "end", transform: `${at(end)} translate(40 -26)` }, number()),
    );
  });
  const frame = {
    viewBox: `${left} ${top} ${right - left} ${bottom - top}`,
    role: "img",
    "aria-label": "The flight map",
  };
  const key =
    "North is up. The Allies' lines are solid and the Germans' dashed. Each flight starts at its number in a ring, and ends at an arrow, or at a cross if it went down.";
  return h(
    "figure",
    { class: "flight-map" },
    svg("svg", frame, lines, marks),
    h("figcaption", {}, h("small", {}, key)),
  );
}
