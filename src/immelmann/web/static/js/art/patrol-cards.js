// The face of a Dawn Patrol card: its path, its cost and its height limits.

import { h, svg } from "../dom.js";
import { block, curve, xy } from "../geometry.js";
import { degrees } from "../grids/squares.js";
import { cardName } from "../words.js";

const SIZE = 13;
const PLANE = "M0-6l1.2 3H6v2.4H1.2L.6 4H3v1.6H-3V4H-.6L-1.2-.6H-6V-3h4.8z";

/**
 * @param {Hex} square
 * @returns {Point}
 */
const spot = ([east, south]) => [SIZE * east, SIZE * south];

/** @param {Hex} square */
const cell = ([east, south]) => `M${xy(spot([east - 0.5, south - 0.5]))}h${SIZE}v${SIZE}h${-SIZE}z`;

/** @param {Leg[]} path */
function diagram(path) {
  const points = [spot([0, 0]), ...path.map(({ at }) => spot(at))];
  const [x, y] = [0, 1].map((axis) => {
    const along = points.map((point) => point[axis]);
    return (Math.min(...along) + Math.max(...along)) / 2;
  });
  const end = path[path.length - 1];
  return svg(
    "svg",
    { viewBox: `${x - 46} ${y - 35} 92 70`, "aria-hidden": "true" },
    svg("path", { class: "cells", d: block([-6, -6], [6, 5]).map(cell).join("") }),
    svg("path", { class: "ends", d: cell(end.at) }),
    svg("path", { class: "flown", d: curve(points) }),
    svg("path", { class: "before", d: PLANE }),
    svg("path", {
      class: "after",
      d: PLANE,
      transform: `translate(${xy(spot(end.at))}) rotate(${degrees(end.facing)})`,
    }),
  );
}

/**
 * @param {string} name
 * @param {PatrolCard} card
 */
export const patrolFace = (name, { path, squares, grows, kind, origin }) => [
  h("b", {}, cardName(name), origin === "stand-in" && h("abbr", { title: "Its path is a stand-in" }, "*")),
  diagram(path),
  h("small", {}, `${squares}${grows ? "+" : ""} squares`, kind === "reversal" && h("i", {}, " reversal")),
];
