// The face of a maneuver card: where it ends, what it costs and what it does to height.

import { h, svg } from "../dom.js";
import { curve, line, toward, xy } from "../geometry.js";
import { cardName, signed } from "../words.js";
import { patrolFace } from "./patrol-cards.js";

const SIZE = 10;
const PLANE = "M0-6l1.2 3H6v2.4H1.2L.6 4H3v1.6H-3V4H-.6L-1.2-.6H-6V-3h4.8z";

/**
 * @param {number[]} offset axial, as the pilot sees it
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
    return curve(
      y > 0
        ? [
            [0, 0],
            [4, -26],
            [26, -4],
            [16, y + 12],
            [0, y],
          ]
        : [
            [0, 0],
            [x / 4, Math.min(y, -16)],
            [x, y],
          ],
    );
  };
  return svg(
    "svg",
    { viewBox: `-46 ${middle - 38} 92 76`, "aria-hidden": "true" },
    svg("path", { class: "cells", d: cells.map(cell).join("") }),
    svg("path", { class: "ends", d: ends.map(cell).join("") }),
    svg("path", { class: "flown", d: ends.map(flown).join("") }),
    svg("path", { class: "before", d: PLANE }),
    ways.map(({ turn }, way) =>
      svg("path", { class: "after", d: PLANE, transform: `translate(${xy(ends[way])}) rotate(${60 * turn})` }),
    ),
  );
}

/** @param {Maneuver} maneuver */
function height({ rise, full_dives, rise_a_spare_mp }) {
  if (!rise_a_spare_mp) return rise ? `${signed(rise)} m` : "level";
  return `${full_dives ? "full dive, " : ""}${signed(rise_a_spare_mp)} m a spare MP`;
}

/**
 * @param {View} view
 * @param {string} card
 */
export function cardFace(view, card) {
  if (view.maneuvers) return patrolFace(card, view.maneuvers[card]);
  const ways = view.cards?.[card] ?? [];
  const costs = [...new Set(ways.map(({ mp }) => mp ?? "all"))].join("/");
  const standIn =
    ways[0].origin === "stand-in" && h("abbr", { title: "The end hex is a stand-in for a lost diagram" }, "*");
  return [h("b", {}, cardName(card), standIn), diagram(ways), h("small", {}, `${costs} MP · ${height(ways[0])}`)];
}

/**
 * @param {View} view
 * @param {string[]} cards
 * @param {string} [matched] the card to pick out
 */
export const laidOut = (view, cards, matched) =>
  h(
    "span",
    { class: "held-cards small" },
    cards.map((card) =>
      h("span", { class: `playing-card${card === matched ? " matched" : ""}` }, cardFace(view, card)),
    ),
  );
