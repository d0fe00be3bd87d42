// This module draws the maneuver cards, and the avenues and runs of the Advanced Level.

import { cardDiagram, cardRow } from "../../art/cards.js";
import { fill, h, svg } from "../../dom.js";
import { usualTracks } from "../../full_pad.js";
import { curve, line, toward } from "../../geometry.js";
import { centre, degrees, PITCH } from "../../grid.js";
import { route } from "../../positions.js";
import { customize } from "../../system.js";
import { cardName, signed } from "../../words.js";

const SIZE = 10;

/**
 * @param {number[]} offset is in axial coordinates, as the pilot sees it.
 * @returns {Point}
 */
const spot = ([q, r]) => [1.5 * SIZE * q, Math.sqrt(3) * SIZE * (r + q / 2)];

/** @param {Maneuver[]} ways */
function diagram(ways) {
  const ends = ways.map(({ ends }) => spot(ends));
  const heights = [0, ...ends.map(([, y]) => y)];
  const middle = (Math.min(...heights) + Math.max(...heights)) / 2;
  const cells = [-3, -2, -1, 0, 1, 2, 3].flatMap((q) =>
    [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5].map((r) => spot([q, r])),
  );
  /** @param {Point} at */
  const cell = (at) => `${line([30, 90, 150, 210, 270, 330].map((angle) => toward(at, angle, SIZE)))}Z`;
  /** @param {Point} end */
  const flown = ([x, y]) => {
    if (!x && !y) return "M0 0a13 13 0 1 1 .1 4";
    // A card that ends behind its start is drawn as a loop.
    if (y > 0) return `M0 0L2-13Q4-26 15-15Q26-4 21 ${y / 2 + 4}Q16 ${y + 12} 8 ${y + 6}L0 ${y}`;
    return curve([
      [0, 0],
      [x / 4, Math.min(y, -16)],
      [x, y],
    ]);
  };
  const paths = { cells: cells.map(cell), ends: ends.map(cell), flown: ends.map(flown) };
  const poses = ways.map(({ turn }, way) => ({ at: ends[way], angle: 60 * turn }));
  return cardDiagram(`-46 ${middle - 38} 92 76`, paths, poses);
}

/** @param {Maneuver} maneuver */
function heightChange({ rise, full_dives, rise_a_spare_mp }) {
  if (!rise_a_spare_mp) return rise ? `${signed(rise)} m` : "level";
  return `${full_dives ? "full dive, " : ""}${signed(rise_a_spare_mp)} m a spare MP`;
}

/** @type {GamePage["cardFace"]} */
function cardFace(view, card) {
  const ways = view.cards?.[card] ?? [];
  const costs = [...new Set(ways.map(({ mp }) => mp ?? "all"))].join("/");
  const standIn =
    ways[0].origin === "stand-in" && h("abbr", { title: "The end hex is a stand-in for a lost diagram" }, "*");
  return [h("b", {}, cardName(card), standIn), diagram(ways), h("small", {}, `${costs} MP · ${heightChange(ways[0])}`)];
}

/**
 * Draw the stretch of a path over which a gun bears, with its Effective Fire.
 * @param {Board} board
 * @param {string} id
 * @param {Leg[]} path
 * @param {Run} run
 */
function drawRun(board, id, path, { first, last, effective_fire }) {
  const points = route(path[first - 1]?.at ?? board.snapshot[id].at, path.slice(first, last + 1)).map(centre);
  const [x, y] = toward(centre(path[(first + last) >> 1].at), degrees(path[last].facing) + 90, 44);
  return svg(
    "g",
    { class: "run" },
    svg("path", { d: curve(points) }),
    svg("text", { x, y: y + 5 }, `EF ${effective_fire}`),
  );
}

/** An avenue is this many hexes long (V2). */
const AVENUE_HEXES = 12;

/**
 * Draw the six numbered rows that radiate from each of these aircraft.
 * @param {Board} board
 * @param {Aircraft[]} targets
 */
export function drawAvenues(board, targets) {
  const avenues = targets.flatMap(({ at, facing }) =>
    [1, 2, 3, 4, 5, 6].map((number) => {
      const along = (/** @type {number} */ hexes) =>
        toward(centre(at), degrees(facing) + 60 * (number - 1), hexes * PITCH);
      const [x, y] = along(2.5);
      return svg(
        "g",
        { class: `avenue number-${number}` },
        svg("path", { d: line([along(0.6), along(AVENUE_HEXES + 0.4)]) }),
        svg("text", { x, y: y + 5 }, number),
      );
    }),
  );
  fill(board.guides, avenues);
}

customize({
  cardFace,
  tracks: (view, id, aircraft) => [
    ...usualTracks(view, id, aircraft),
    aircraft.hand && view.waiting[id] !== "card" && cardRow(view, aircraft.hand),
  ],
  // Under the Advanced Level fire is drawn as runs, and only those that last to the end of the path get a line.
  pathMarks: (board, id, path, { runs }) =>
    runs && {
      // A run that ended before a stop has no part in the rest of the path.
      marks: runs.filter(({ last }) => last >= 0).map((run) => drawRun(board, id, path, run)),
      shots: runs.filter(({ last }) => last === path.length - 1),
      exposed_to: [],
    },
});
