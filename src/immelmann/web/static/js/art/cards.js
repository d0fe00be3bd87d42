// This module draws what the cards of every game have in common. Each game draws its own faces.

import { h, svg } from "../dom.js";
import { xy } from "../geometry.js";
import { system } from "../system.js";

const PLANE = "M0-6l1.2 3H6v2.4H1.2L.6 4H3v1.6H-3V4H-.6L-1.2-.6H-6V-3h4.8z";

/**
 * Draw a maneuver that starts at the origin, heading north.
 * @param {string} viewBox
 * @param {{cells: string[], ends: string[], flown: string[]}} paths are its grid, its end cells and its course.
 * @param {{at: Point, angle: number}[]} poses are where it ends, each with its heading in degrees.
 */
export const cardDiagram = (viewBox, paths, poses) =>
  svg(
    "svg",
    { viewBox, "aria-hidden": "true" },
    Object.entries(paths).map(([kind, parts]) => svg("path", { class: kind, d: parts.join("") })),
    svg("path", { class: "before", d: PLANE }),
    poses.map(({ at, angle }) =>
      svg("path", { class: "after", d: PLANE, transform: `translate(${xy(at)}) rotate(${angle})` }),
    ),
  );

/**
 * @param {View} view
 * @param {string[]} cards
 * @param {string} [matched] is the card to pick out.
 */
export const cardRow = (view, cards, matched) =>
  h(
    "span",
    { class: "held-cards small" },
    cards.map((card) =>
      h("span", { class: `playing-card${card === matched ? " matched" : ""}` }, system.cardFace(view, card)),
    ),
  );
