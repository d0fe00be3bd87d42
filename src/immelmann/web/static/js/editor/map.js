// This module draws the editor's map, and lets aircraft and missions be dragged on it.

import { planView, typeOf } from "../art/aircraft.js";
import { extent, features, ground, missionMarks } from "../board/features.js";
import { byId, fill, h, set, svg, svgById } from "../dom.js";
import { xy } from "../geometry.js";
import { cellAt, centre, degrees } from "../grid.js";
import { height } from "../system.js";
import { capital } from "../words.js";
import { shownName } from "./names.js";

const MARGIN = 4;
const map = svgById("plan");
const [land, marks, pieces] = [svg("g"), svg("g"), svg("g")];
fill(map, land, marks, pieces);
let drawn = "";
let [west, north, east, south] = [1, 1, 1, 1];

/** @param {Cell} cell */
const isOnMap = ([column, row]) => column >= west && column <= east && row >= north && row <= south;

/** @param {View} opening */
export function drawGround(opening) {
  const { board } = opening;
  fill(marks, features(opening), missionMarks(opening));
  // An endless board is drawn again only if it must be, so that it stays still while aircraft are dragged.
  if (drawn === JSON.stringify(board) && Object.values(opening.start).every(({ at }) => isOnMap(at))) return;
  drawn = JSON.stringify(board);
  const margin = board.columns ? 0 : MARGIN;
  [west, north, east, south] = extent(opening).map((edge, n) => edge + (n < 2 ? -margin : margin));
  const [[left, top], [right, bottom]] = [centre([west, north]), centre([east, south])];
  set(map, { viewBox: `${left - 40} ${top - 40} ${right - left + 80} ${bottom - top + 100}` });
  fill(land, ground(opening).map);
}

/** @returns {Cell} */
export const middle = () => [Math.floor((west + east) / 2), Math.floor((north + south) / 2)];

/**
 * Return a free place in that side's half of the map.
 * @param {Side} side
 * @param {DraftAircraft[]} aircraft
 * @returns {Cell}
 */
export function placeFor(side, aircraft) {
  const row = Math.round(north + (south - north) * (side === "allied" ? 0.25 : 0.75));
  const columns = [0, 4, -4, 8, -8, 12, -12, 16, -16].map((step) => Math.round((west + east) / 2) + step);
  const free = columns.find((column) => !aircraft.some(({ at }) => Math.hypot(at[0] - column, at[1] - row) < 3));
  return [free ?? columns[0], row];
}

/** @param {PointerEvent} event */
function cellUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM()?.inverse());
  const cell = cellAt([x, y]);
  return isOnMap(cell) ? cell : null;
}

/**
 * @param {PointerEvent} down
 * @param {SVGElement} piece
 * @param {(at: Cell | null) => void} drop is given null if the pointer never reached another place.
 */
function drag(down, piece, drop) {
  const until = new AbortController();
  /** @type {Cell | null} */
  let at = null;
  const move = (/** @type {PointerEvent} */ event) => {
    if (!at && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 5) return;
    at = cellUnder(event) ?? at;
    if (!at) return;
    set(piece, { transform: `translate(${xy(centre(at))})` });
    if (!piece.isConnected) pieces.append(piece);
  };
  const end = () => {
    until.abort();
    drop(at);
  };
  addEventListener("pointermove", move, until);
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, end, until);
}

/**
 * @param {string} side
 * @param {string} words
 * @param {SVGElement} [art]
 */
function piece(side, words, art) {
  // A piece stays large enough for a finger, however small the map is drawn.
  const scale = Math.max(1, 0.36 / (map.getScreenCTM()?.a ?? 1));
  const parts = [svg("circle", { r: art ? 52 : 26 }), art, svg("text", { y: art ? 88 : 60 }, words)];
  return svg("g", { class: `piece ${side}` }, svg("g", { transform: `scale(${scale})` }, parts));
}

/**
 * @param {Aircraft} type
 * @param {string} facing
 */
const flying = (type, facing) => svg("g", { transform: `rotate(${degrees(facing)}) scale(1.6)` }, planView(type));

/**
 * @param {Draft} draft
 * @param {ChartRow[]} types
 * @param {(thing: DraftAircraft | DraftMission) => void} touched
 */
export function drawPieces({ aircraft, missions = [] }, types, touched) {
  /**
   * @param {DraftAircraft | DraftMission} thing
   * @param {SVGElement} element
   */
  function placed(thing, element) {
    const drop = (/** @type {Cell | null} */ at) => touched(Object.assign(thing, at && { at }));
    set(element, {
      transform: `translate(${xy(centre(thing.at ?? [0, 0]))})`,
      onpointerdown: (event) => drag(event, element, drop),
    });
    return element;
  }
  const flight = aircraft.map((each) => {
    const type = { ...typeOf(types.find(([name]) => name === each.type) ?? types[0]), side: each.side };
    const words = `${shownName(each)} ${height(each.altitude ?? 0)}`;
    return placed(each, piece(each.side, words, flying(type, each.facing)));
  });
  const aims = missions
    .filter(({ at }) => at)
    .map((each) => placed(each, piece("", capital(each.kind.replace("-", " ")))));
  fill(pieces, aims, flight);
}

/**
 * @param {ChartRow[]} types
 * @param {(type: Aircraft, at?: Cell) => void} add
 */
export function drawPalette(types, add) {
  const buttons = types.map(typeOf).map((type) =>
    h(
      "button",
      {
        type: "button",
        "aria-label": `Add ${type.type}`,
        onclick: () => add(type),
        onpointerdown: (event) =>
          drag(event, piece(type.side, type.type, flying(type, "N")), (at) => at && add(type, at)),
      },
      svg("svg", { viewBox: "-32 -28 64 56", "aria-hidden": "true" }, planView(type)),
      type.type,
    ),
  );
  const [germans, allies] = ["german", "allied"].map((side) =>
    buttons.filter((_, n) => typeOf(types[n]).side === side),
  );
  const turns = Array.from(buttons, (_, n) => [allies[n], germans[n]]);
  fill(byId("palette"), turns.flat());
}
