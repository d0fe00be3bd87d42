// What a scenario marks on the map: its sector, its targets and the direction rose.

import { byId, svg } from "../dom.js";
import { block, border, centre, distance, outline, PITCH, toward } from "../hexes.js";
import { height } from "../system.js";

/**
 * @param {BoardSize} board
 * @param {Mission} sector
 */
function sector({ columns, rows }, { at, radius, lowest, highest }) {
  const inside = block([1, 1], [columns, rows]).filter((hex) => distance(hex, at) <= radius);
  const [x, y] = toward(centre(at), 0, (radius + 0.5) * PITCH + 9);
  const words = `Sector · ${lowest.toLocaleString("en")} to ${height(highest)}`;
  return svg("g", { class: "sector" }, svg("path", { d: border(inside) }), svg("text", { x, y }, words));
}

/**
 * @param {View} view
 * @param {string} name
 * @param {Hex} at
 */
function target({ missions }, name, at) {
  const mission = missions.find(({ targets }) => targets?.[name]);
  const [x, y] = centre(at);
  return svg(
    "g",
    { class: `site${mission ? " wanted" : ""}` },
    svg("path", { d: outline(at, 26) }),
    svg("text", { x, y: y + 9, class: "letter" }, name.slice(0, 2)),
    mission && svg("text", { x, y: y + 44 }, `${name}: photograph from ${height(mission.highest)} or lower`),
  );
}

/** @param {View} view */
export const features = (view) => [
  ...view.missions.filter(({ kind }) => kind === "hold-sector").map((each) => sector(view.board, each)),
  ...Object.entries(view.board.targets ?? {}).map(([name, at]) => target(view, name, at)),
];

/**
 * It lies over a corner of the board, so that it is in view wherever the fight goes.
 * @param {string} letters clockwise from north
 */
export function drawRose(letters) {
  const points = [...letters].flatMap((letter, index) => {
    const [x, y] = toward([0, 0], 60 * index, 27);
    return [
      svg("path", { d: "M0-18L3.500-6H-3.500z", transform: `rotate(${60 * index})` }),
      svg("text", { x, y: y + 4.5 }, letter),
    ];
  });
  const label = "The direction rose: A is north, and the letters run clockwise to F";
  byId("board").append(
    svg(
      "svg",
      { class: "rose", viewBox: "-38 -38 76 76", role: "img", "aria-label": label },
      svg("circle", { r: 37 }),
      points,
    ),
  );
}
