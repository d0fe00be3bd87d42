// This module draws the ground, and what a scenario's missions mark on it.

import { hexTerrain, terrain } from "../art/terrain.js";
import { svg } from "../dom.js";
import { block, toward } from "../geometry.js";
import { border, centre, distance, outline, PITCH } from "../grid.js";
import { height, system } from "../system.js";

/**
 * @param {BoardSize} board
 * @param {Mission} sector
 */
function sectorEdge({ grid, columns, rows }, { at, radius }) {
  if (grid === "square") return outline(at, -radius * PITCH);
  return border(block([1, 1], [columns, rows]).filter((hex) => distance(hex, at) <= radius));
}

/**
 * @param {BoardSize} board
 * @param {Mission} mission
 */
function sector(board, mission) {
  const { at, radius, lowest, highest } = mission;
  const [x, y] = toward(centre(at), 0, (radius + 0.5) * PITCH + 9);
  const from = lowest === highest ? "" : `${lowest.toLocaleString("en")} to `;
  const words = `Sector · ${from}${height(highest)}`;
  return svg("g", { class: "sector" }, svg("path", { d: sectorEdge(board, mission) }), svg("text", { x, y }, words));
}

const MARGIN = 14;
const MOST_SQUARES = 100;
const ROOM_TO_FIGHT = 18;

/**
 * Return the west, north, east and south edges of the board, or of the part of an endless one where the fight is.
 * That part holds every aircraft's start, and the box unless it is too large to draw ground for.
 * @param {View} view
 */
export function extent({ board, start }) {
  if (board.columns) return [1, 1, board.columns, board.rows];
  const [columns, rows] = [0, 1].map((axis) => Object.values(start).map(({ at }) => at[axis]));
  const starts = [Math.min(...columns), Math.min(...rows), Math.max(...columns), Math.max(...rows)];
  const { box } = board;
  if (box && Math.max(box[2] - box[0], box[3] - box[1]) < MOST_SQUARES) {
    return box.map((edge, n) => (n < 2 ? Math.min : Math.max)(edge, starts[n]));
  }
  return starts.map((edge, n) => edge + (n < 2 ? -ROOM_TO_FIGHT : ROOM_TO_FIGHT));
}

/**
 * Return the map, and the corners between which the camera may look. An endless board goes on beyond its map.
 * @param {View} view
 * @returns {{map: SVGElement, corners: Point[]}}
 */
export function ground(view) {
  const { board } = view;
  if (board.grid === "hex") return { map: hexTerrain(board), corners: [[0, 0], centre([board.columns, board.rows])] };
  const [west, north, east, south] = extent(view);
  const [across, down] = board.columns
    ? [board.columns, board.rows]
    : [east - west, south - north].map((span) => Math.min(MOST_SQUARES, span + 1 + 2 * MARGIN));
  const [x, y] = centre(
    board.columns
      ? [0.5, 0.5]
      : [Math.round((west + east - across) / 2) + 0.5, Math.round((north + south - down) / 2) + 0.5],
  );
  const [width, height] = [across * PITCH, down * PITCH];
  const grid = [
    ...Array.from({ length: across + 1 }, (_, column) => `M${column * PITCH} 0V${height}`),
    ...Array.from({ length: down + 1 }, (_, row) => `M0 ${row * PITCH}H${width}`),
  ];
  const front = height * { german: 0.1, front: 0.5, allied: 0.9 }[board.over ?? "front"];
  const map = svg(
    "g",
    { transform: `translate(${x} ${y})` },
    terrain([width, height], [front - 110, front + 110], grid),
  );
  return { map, corners: [-1e6, 1e6].map((far) => [far, far]) };
}

/** @param {View} view */
export const features = (view) => [
  ...view.missions.filter(({ kind }) => kind === "hold-sector").map((each) => sector(view.board, each)),
  ...(system.features?.(view) ?? []),
];

/**
 * Mark the hexes that each mission concerns, and those in which its work is done.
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
