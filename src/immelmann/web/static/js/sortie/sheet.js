// This module draws a sortie's briefing sheet, which is also what is printed: the words, the map and the aircraft.

import { badge, planView } from "../art/aircraft.js";
import { balloon } from "../art/ground.js";
import { extent, features, ground, missionMarks } from "../board/features.js";
import { byId, fill, h, set, svg, svgById } from "../dom.js";
import { xy } from "../geometry.js";
import { CELL, CELLS, centre, degrees, label } from "../grid.js";
import { height, ruleLink, system } from "../system.js";
import { capital, count, SIDES } from "../words.js";

const BOTH = /** @type {Side[]} */ (Object.keys(SIDES));
/** A flight's label stands this far from the flight, and keeps twice as far from the map's sides. */
const LABEL_GAP = 140;

const map = svgById("plan");
const [land, pieces] = [svg("g"), svg("g")];
fill(map, land, pieces);
let drawnBoard = "";

/**
 * @param {View} opening
 * @param {Side} side
 */
const flightOf = ({ scenario, aircraft }, side) =>
  scenario.aircraft.filter((each) => each.side === side).map(({ id }) => ({ ...aircraft[id], id }));

/** @param {View} opening */
const balloonsOf = ({ aircraft }) => Object.values(aircraft).filter(({ status }) => status === "tethered");

/**
 * Return a flight's label, which stands on the side of it that is away from the enemy if there is room.
 * @param {View} opening
 * @param {Side} side
 * @param {Point[]} corners
 */
function flightLabel(opening, side, [[left, top], [right, bottom]]) {
  const [own, enemy] = [side, ...BOTH.filter((each) => each !== side)].map((each) => flightOf(opening, each));
  const rows = own.map(({ at }) => centre(at)[1]);
  const [above, below] = [Math.min(...rows) - LABEL_GAP, Math.max(...rows) + LABEL_GAP];
  const enemyIsBelow = centre(enemy[0].at)[1] > rows[0];
  const y = (enemyIsBelow && above > top) || below > bottom ? above : below;
  const x = Math.max(left + 2 * LABEL_GAP, Math.min(right - 2 * LABEL_GAP, centre(own[0].at)[0]));
  return svg("text", { x, y: y + 22, class: `flight-label ${side}` }, `${SIDES[side]}, ${height(own[0].altitude)}`);
}

/** @param {View} opening */
function drawMap(opening) {
  const [west, north, east, south] = extent(opening);
  const corners = [centre([west, north]), centre([east, south])];
  const [[left, top], [right, bottom]] = corners;
  if (drawnBoard !== JSON.stringify(opening.board)) {
    drawnBoard = JSON.stringify(opening.board);
    set(map, { viewBox: `${left - 40} ${top - 40} ${right - left + 80} ${bottom - top + 100}` });
    fill(land, ground(opening).map);
  }
  const balloons = balloonsOf(opening).map(({ at, side }) =>
    svg("g", { transform: `translate(${xy(centre(at))}) scale(2)` }, balloon(side)),
  );
  const aircraft = BOTH.flatMap((side) => flightOf(opening, side)).map((each) =>
    svg(
      "g",
      { class: `flier ${each.side}`, transform: `translate(${xy(centre(each.at))}) rotate(${degrees(each.facing)})` },
      svg("path", { d: "M0-88L28-40H-28z" }),
      svg("circle", { r: 52 }),
      svg("g", { transform: "scale(1.7)" }, planView(each)),
    ),
  );
  const labels = BOTH.map((side) => flightLabel(opening, side, corners));
  fill(pieces, features(opening), missionMarks(opening), balloons, aircraft, labels);
}

/**
 * @param {Briefed} sortie
 * @param {Record<string, string>} players
 */
function aircraftTable({ opening, sheet }, players) {
  const aircraft = BOTH.flatMap((side) => flightOf(opening, side));
  const headings = ["Aircraft", capital(CELL), "Facing", "Height", "Starts at"];
  const ratings = sheet.ratings[aircraft[0].id].map(([name]) => name);
  const rows = aircraft.map(({ id, name, type, side, at, facing, altitude, speed }) => {
    const start = [label(at), system.facing(facing), height(altitude), system.speed(speed)];
    const about = [name !== type && type, players[id]].filter(Boolean).join(", ");
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, badge(side), ` ${name}`, about && h("small", {}, about)),
      [...start, ...sheet.ratings[id].map(([, words]) => words)].map((words) => h("td", {}, words)),
    );
  });
  const head = h(
    "tr",
    {},
    [...headings, ...ratings].map((words) => h("th", { scope: "col" }, words)),
  );
  return h(
    "div",
    { class: "roster", tabindex: 0, role: "group", "aria-label": "The aircraft" },
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows)),
  );
}

/**
 * Return the sentences that say where a mission is flown, and how it scores.
 * @param {Mission} mission
 */
function missionTerms({ kind, at, radius, lowest, highest, targets = {}, rule }) {
  if (kind !== "hold-sector") {
    const places = Object.entries(targets).map(([name, cell]) => `Target ${name} is at ${label(cell)}. `);
    return [...places, "Rule ", ruleLink(rule), " gives the mission's points. "];
  }
  const heights = lowest === highest ? `at ${height(lowest)}` : `from ${height(lowest)} to ${height(highest)}`;
  return [
    `The sector reaches ${count(radius, CELL, CELLS)} from ${label(at)}, ${heights}. `,
    "A side scores 1 for each turn that ends with only its own aircraft there. ",
  ];
}

/**
 * Return what players at a real table need to know, besides where the aircraft start.
 * @param {Briefed} sortie
 */
function terms({ scenario, opening, sheet }) {
  const sentences = [`The game lasts ${count(scenario.turns, "turn")}.`];
  if (scenario.first) sentences.push(`The ${SIDES[scenario.first]} move first.`);
  if (scenario.margin) sentences.push(`A win needs a lead of ${scenario.margin}.`);
  for (const { at, altitude } of balloonsOf(opening)) {
    sentences.push(`The balloon is over ${label(at)}, at ${height(altitude)}.`);
  }
  return [`${sentences.join(" ")} `, ...opening.missions.flatMap(missionTerms), sheet.terms.join(" ")];
}

/**
 * @param {Briefed} sortie
 * @param {Record<string, string>} players has the name of whoever flies each aircraft, if that is known.
 */
export function drawSheet(sortie, players = {}) {
  const { scenario, sheet } = sortie;
  fill(byId("sortie-title"), scenario.title);
  fill(byId("sortie-text"), scenario.briefing);
  drawMap(sortie.opening);
  const orders = (sheet.orders ? BOTH : []).map((side) =>
    h(
      "div",
      { class: side },
      h("h3", {}, badge(side), ` ${SIDES[side]}: ${sheet.tasks?.[side]}`),
      h("p", {}, sheet.orders?.[side]),
    ),
  );
  const small = h("p", { class: "sortie-terms" }, terms(sortie));
  fill(byId("details"), h("div", { class: "sortie-orders" }, orders), aircraftTable(sortie, players), small);
  for (const id of ["briefing", "details"]) byId(id).hidden = false;
}
