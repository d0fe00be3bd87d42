// This module draws the targets to photograph, the direction rose, and where each enemy could end his plot.

import { foreseen } from "../../board/marks.js";
import { fill, svg } from "../../dom.js";
import { toward } from "../../geometry.js";
import { border, centre, outline } from "../../grid.js";
import { customize, height } from "../../system.js";

/**
 * @param {View} view
 * @param {string} name
 * @param {Cell} at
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

/**
 * Return the direction rose. It stands beside the board, so that it is in view wherever the fight goes.
 * @param {View} view
 */
function rose({ board }) {
  const points = [...(board.rose ?? "")].flatMap((letter, index) => {
    const [x, y] = toward([0, 0], 60 * index, 27);
    return [
      svg("path", { d: "M0-18L3.500-6H-3.500z", transform: `rotate(${60 * index})` }),
      svg("text", { x, y: y + 5.5 }, letter),
    ];
  });
  const label = "The direction rose: A is north, and the letters run clockwise to F";
  const attributes = { class: "rose", viewBox: "-38 -38 76 76", role: "img", "aria-label": label };
  return svg("svg", attributes, svg("circle", { r: 37 }), points);
}

/**
 * Draw where each enemy could end, and where the player supposes that it will.
 * @param {Board} board
 * @param {Record<string, Outlook>} enemies
 */
export function drawOutlook(board, enemies) {
  const all = Object.entries(enemies);
  board.supposed = Object.fromEntries(all.flatMap(([id, { move }]) => (move ? [[id, move.at]] : [])));
  fill(
    board.guides,
    all.map(([id, { hexes, move }]) =>
      svg(
        "g",
        { class: `outlook ${board.view.aircraft[id].side}` },
        svg("path", { class: "within", d: hexes.map((hex) => outline(hex)).join("") }),
        svg("path", { class: "bounds", d: border(hexes) }),
        move && foreseen(board, id, move),
      ),
    ),
  );
}

customize({
  printedSheet({ card, hits, guns, ammo }) {
    /** @type {[string, number][]} */
    const bursts = guns.map((gun) => [`Bursts, ${gun} gun`, ammo?.[gun] ?? 0]);
    const note = "Each hit takes one box from the top of the speed track (C10).";
    return { boxes: [["Speed track", card.max_speed - card.min_speed + 1 - hits], ...bursts], notes: [note] };
  },
  overlay: rose,
  features: (view) => Object.entries(view.board.targets ?? {}).map(([name, at]) => target(view, name, at)),
  links: ({ sequence }) => Object.entries(sequence.quarries).map((pair) => ["tails", ...pair]),
});
