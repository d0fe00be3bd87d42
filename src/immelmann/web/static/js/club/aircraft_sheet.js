// This module draws the sheet that is printed for one aircraft: its crew, its ratings, and boxes to mark off.

import { badge } from "../art/aircraft.js";
import { h } from "../dom.js";
import { originsKey, ratingsTable } from "../full_pad.js";
import { label } from "../grid.js";
import { height, system } from "../system.js";
import { capital, count } from "../words.js";

const LOG_COLUMNS = ["Turn", "Speed", "Height", "Fired at", "Hits scored, and where", "Notes"];
const MOST_TURNS = 20;
const MOST_BOXES = 100;

/** @type {NonNullable<GamePage["printedSheet"]>} */
function usualSheet({ card, hits, guns = [], ammo }) {
  const rounds = (/** @type {Gun} */ gun) => (typeof ammo === "number" ? ammo : (ammo?.[gun] ?? 0));
  /** @type {[string, number][]} */
  const ammunition = guns.map((gun) => [`${capital(gun)} ammunition`, rounds(gun)]);
  return { boxes: [["Damage", (card.max_damage ?? 0) - hits], ...ammunition], notes: [] };
}

/** @param {[string, number]} track has a title, and its number of boxes. */
function boxRow([title, number]) {
  const boxes = Array.from({ length: Math.min(MOST_BOXES, number) }, () => h("i"));
  return h("p", { class: "box-row" }, h("b", {}, `${title} (${number})`), h("span", { "aria-hidden": "true" }, boxes));
}

/** @param {number} turns */
function turnLog(turns) {
  const head = h("tr", {}, ...LOG_COLUMNS.map((words) => h("th", { scope: "col" }, words)));
  const rows = Array.from({ length: Math.min(MOST_TURNS, turns) }, (_, index) =>
    h("tr", {}, h("th", { scope: "row" }, index + 1), ...LOG_COLUMNS.slice(1).map(() => h("td"))),
  );
  return h("table", { class: "turn-log" }, h("thead", {}, head), h("tbody", {}, rows));
}

/**
 * @param {Deal} dealt
 * @param {string} id
 */
export function aircraftSheet({ deal, view, players, pilots, sheet }, id) {
  const [aircraft, pilot] = [view.aircraft[id], pilots[id]];
  const { side, type, at, facing, altitude, speed } = aircraft;
  const { boxes, notes } = (system.printedSheet ?? usualSheet)(aircraft);
  const record = pilot && [count(pilot.missions, "mission"), count(pilot.kills, "kill"), ...pilot.medals];
  const isManned = deal.seats.some((seat) => seat.aircraft === id && (seat.member || seat.guest));
  const player = isManned ? `flown by ${players[id]}` : "a spare aircraft";
  const start = `Starts at ${label(at)}, facing ${system.facing(facing)}, at ${height(altitude)} and ${system.speed(speed)}.`;
  return h(
    "article",
    { class: `aircraft-sheet ${side}` },
    h("p", { class: "sortie-game" }, view.scenario.title),
    h("h2", {}, badge(side), ` ${pilot ? `${pilot.rank} ${pilot.name}` : aircraft.name}`),
    h("p", {}, h("b", {}, type), ` · ${[player, ...(record ?? [])].join(" · ")}`),
    h("p", {}, start, " ", sheet.orders?.[side]),
    ratingsTable(aircraft),
    notes.map((each) => h("p", {}, h("small", {}, each))),
    boxes.filter(([, number]) => number > 0).map(boxRow),
    turnLog(view.last_turn),
    h("p", {}, h("small", {}, originsKey(aircraft))),
  );
}
