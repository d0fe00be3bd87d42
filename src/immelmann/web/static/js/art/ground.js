// Balloons and ground guns are drawn from above.

import { svg } from "../dom.js";
import { line, toward } from "../geometry.js";
import { insignia } from "./aircraft.js";

/** @type {Record<string, string>} */
const PIECES = {
  "machine-gun": "M0-11V4M-6 10L0 3l6 7M-3-5h6",
  cannon: "M0-14V6M-7-2v11M7-2v11M-7 3H7",
  dummy: "M-6-6L6 6M6-6L-6 6",
};

/** @param {{shape: string}} aircraft */
export const isGroundPiece = ({ shape }) => shape === "balloon" || shape === "ground-gun";

/** @param {number} radius */
const flames = (radius) =>
  `${line(Array.from({ length: 22 }, (_, ray) => toward([0, 0], (ray * 360) / 22, ray % 2 ? radius * 0.6 : radius)))}Z`;

/**
 * @param {Side} side
 * @param {boolean} [burning]
 */
export const balloon = (side, burning) =>
  svg(
    "g",
    { class: "airframe" },
    svg("path", { fill: "#b7a877", d: "M0 10C-20 10-20 30-7 27L0 31l7-4C20 30 20 10 0 10z" }),
    svg("path", { fill: "#dccf9f", d: "M0-27C17-27 14 12 0 25C-14 12-17-27 0-27z" }),
    svg("path", { class: "ribs", fill: "none", d: "M0-27C8-20 7 10 0 25C-7 10-8-20 0-27M-11-14H11M-9 8H9" }),
    insignia(side, "translate(0 -4) scale(1.3)"),
    burning && [svg("path", { fill: "#d9421a", d: flames(30) }), svg("path", { fill: "#ffc933", d: flames(17) })],
  );

/**
 * Draw a ground gun, or a question mark if the viewer does not know what it is.
 * @param {string} name
 * @param {AircraftState} state
 */
export const groundGun = (name, { piece, status }) =>
  svg(
    "g",
    { class: `emplacement ${status}` },
    svg("title", {}, `${name}: ${piece ?? "face down"}`),
    svg("rect", { x: -17, y: -17, width: 34, height: 34, rx: 5 }),
    piece ? svg("path", { d: PIECES[piece] }) : svg("text", { y: 8 }, "?"),
  );
