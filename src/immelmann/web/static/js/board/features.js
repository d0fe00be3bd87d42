// What a scenario marks on the map: its sector, its targets and the direction rose.

import { hexTerrain, terrain } from "../art/terrain.js";
import { byId, svg } from "../dom.js";
import { block, line, toward } from "../geometry.js";
import { border, centre, distance, outline, PITCH } from "../grid.js";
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
    svg("path", { d: outline(at, 4) }),
    svg("text", { x, y: y + 9, class: "letter" }, name.slice(0, 2)),
    mission && svg("text", { x, y: y + 44 }, `${name}: straight and level, at ${height(mission.highest)} or lower`),
  );
}

/** @param {number[]} corners west, north, east and south */
function box([west, north, east, south]) {
  const [[x, y], [right, bottom]] = [centre([west - 0.5, north - 0.5]), centre([east + 0.5, south + 0.5])];
  return svg(
    "g",
    { class: "sector" },
    svg("path", { d: `M${x} ${y}H${right}V${bottom}H${x}Z` }),
    svg("text", { x: (x + right) / 2, y: y - 9 }, "The box: two turns outside it are an escape"),
  );
}

const MARGIN = 14;
const MOST_SQUARES = 100;

/**
 * The map, and the corners between which the camera may look. Squares go on beyond their map.
 * @param {View} view
 * @returns {{map: SVGElement, corners: Point[]}}
 */
export function ground({ board, start }) {
  if (board.grid === "hex") return { map: hexTerrain(board), corners: [[0, 0], centre([board.columns, board.rows])] };
  const [column, row] = Object.values(start)[0].at;
  const [west, north, east, south] = board.box ?? [column - 25, row - 25, column + 25, row + 25];
  const [across, down] = [east - west, south - north].map((span) => Math.min(MOST_SQUARES, span + 1 + 2 * MARGIN));
  const [x, y] = centre([Math.round((west + east - across) / 2) + 0.5, Math.round((north + south - down) / 2) + 0.5]);
  const [width, height] = [across * PITCH, down * PITCH];
  const grid = [
    ...block([0, 0], [across, 0]).map(([n]) =>
      line([
        [n * PITCH, 0],
        [n * PITCH, height],
      ]),
    ),
    ...block([0, 0], [down, 0]).map(([n]) =>
      line([
        [0, n * PITCH],
        [width, n * PITCH],
      ]),
    ),
  ];
  const front = height * { german: 0.1, front: 0.5, allied: 0.9 }[board.over ?? "front"];
  const map = svg(
    "g",
    { transform: `translate(${x} ${y})` },
    terrain([width, height], [front - 110, front + 110], grid),
  );
  return {
    map,
    corners: [
      [-1e6, -1e6],
      [1e6, 1e6],
    ],
  };
}

/** @param {View} view */
export const features = (view) => [
  ...view.missions.filter(({ kind }) => kind === "hold-sector").map((each) => sector(view.board, each)),
  view.board.box && box(view.board.box),
  ...Object.entries(view.board.targets ?? {}).map(([name, at]) => target(view, name, at)),
];

/**
 * The hexes that each mission concerns, and those that it has done.
 * @param {View} view
 */
export const missionMarks = ({ missions }) =>
  missions.map(({ kind, area = [], marked = [], label }) => {
    const places = area.filter((_, index) => (area.length > 20 ? index % 10 === 5 : index === area.length >> 1));
    return svg(
      "g",
      { class: `mission ${kind}` },
      area.length > 0 && svg("path", { class: "area", d: border(area) }),
      marked.map((at) => svg("path", { class: "marked", d: outline(at, 8) })),
      places.map((at) => svg("text", { x: centre(at)[0], y: centre(at)[1] + PITCH + 8 }, label)),
    );
  });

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
  byId("report").before(
    svg(
      "svg",
      { class: "rose", viewBox: "-38 -38 76 76", role: "img", "aria-label": label },
      svg("circle", { r: 37 }),
      points,
    ),
  );
}
