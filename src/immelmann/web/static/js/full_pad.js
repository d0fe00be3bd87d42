// This module draws an aircraft's full pad, with its boxes, its ratings and where they come from.

import { badge } from "./art/aircraft.js";
import { isGroundPiece } from "./art/ground.js";
import { h } from "./dom.js";
import { label } from "./grid.js";
import { height, system } from "./system.js";
import { capital, inTheAir } from "./words.js";

const MOST_BOXES = 32;

/**
 * @param {Aircraft} aircraft
 * @param {string} rating
 */
function origin({ origins }, rating) {
  if (origins[rating] === "owner") return h("abbr", { title: "From the owner's own charts" }, "†");
  return origins[rating] === "stand-in" && h("abbr", { title: "A stand-in: our value, not the publisher's" }, "*");
}

/**
 * @param {View} view
 * @param {string} kind
 * @param {number} total
 * @param {number} marked
 */
function boxes({ hits_a_box: halves = 1 }, kind, total, marked) {
  const state = (/** @type {number} */ box) =>
    marked >= (box + 1) * halves ? "marked" : marked > box * halves && "half-marked";
  const drawn = Array.from({ length: total / halves > MOST_BOXES ? 0 : total / halves }, (_, box) =>
    h("i", { class: state(box) }),
  );
  return h("span", { class: `boxes ${kind}${halves > 1 ? " halved" : ""}`, "aria-hidden": "true" }, drawn);
}

/** @type {(title: string, ...content: Children) => HTMLElement} */
export const track = (title, ...content) => h("p", { class: "track" }, h("span", {}, title), ...content);

/**
 * Return the row for one gun's ammunition.
 * @param {View} view
 * @param {Aircraft} aircraft
 * @param {Gun} gun
 * @param {{full?: number, jam?: string | false, spare?: number}} state is for a game that counts these in its own way.
 */
export function ammunition(view, aircraft, gun, state = {}) {
  const rating = gun === "front" ? "ammo" : "rear_ammo";
  const { full = aircraft.card[rating], jam = aircraft.jammed?.includes(gun) && "jammed", spare } = state;
  const left = aircraft.ammo?.[gun];
  const title = aircraft.guns.length > 1 || gun === "rear" ? capital(gun) : "Ammo";
  if (left === undefined) return track(title, h("em", {}, "secret"));
  const marks = jam ? h("b", { class: "loss" }, jam) : boxes(view, "ammo", full, left);
  return track(title, marks, `${left}/${full}`, spare !== undefined && ` +${spare}`, origin(aircraft, rating));
}

/** @type {NonNullable<GamePage["tracks"]>} */
export function usualTracks(view, _id, aircraft) {
  const { hits, card, guns = [] } = aircraft;
  const most = card.max_damage;
  const damage = most ? [boxes(view, "damage", most, hits), `${Math.min(hits, most)}/${most}`] : hits;
  return [track("Hits", damage, origin(aircraft, "max_damage")), ...guns.map((gun) => ammunition(view, aircraft, gun))];
}

/** @param {unknown} rating may be a list, with a value for each band of height from the lowest up. */
const shown = (rating) =>
  Array.isArray(rating) ? rating.join("/") : ({ true: "yes", false: "no" }[String(rating)] ?? String(rating));

/** @param {Aircraft} aircraft */
export function ratingsTable(aircraft) {
  const { card, ratings, origins } = aircraft;
  const cells = Object.keys(system.ratings ?? card).map((rating) => {
    const isReduced = String(ratings[rating]) !== String(card[rating]);
    const name = h("dt", {}, system.ratings?.[rating] ?? capital(rating.replaceAll("_", " ")));
    const value = h("dd", { class: isReduced && "loss" }, shown(ratings[rating]), origin(aircraft, rating));
    return h("div", { title: `${rating}: ${card[rating]} undamaged (${origins[rating]})` }, name, value);
  });
  return h("dl", { class: !system.ratings && "long-names" }, cells);
}

/**
 * Return what the marks beside an aircraft's ratings mean.
 * @param {Aircraft} aircraft
 */
export function originsKey(aircraft) {
  const origins = Object.values(aircraft.origins);
  return [
    origins.includes("stand-in") && "* A stand-in: our value, not the publisher's. ",
    origins.includes("owner") && "† From the owner's own charts.",
  ];
}

/**
 * Return a few words for each thing that is wrong with an aircraft.
 * @param {View} view
 * @param {string} id
 */
export function troubles(view, id) {
  const { status } = view.aircraft[id];
  const isAsItShouldBe = status === "flying" || status === "tethered";
  return [!isAsItShouldBe && capital(status), ...(system.troubles?.(view, id) ?? [])].filter(Boolean);
}

/**
 * @param {View} view
 * @param {string} id
 * @param {string} pilot
 * @param {string} [remark]
 */
export function fullPad(view, id, pilot, remark) {
  const aircraft = view.aircraft[id];
  const about = [
    aircraft.type !== aircraft.name && aircraft.type,
    system.rank?.(aircraft.kills, view.scenario),
    pilot !== "You" && pilot,
    view.viewer.includes(id) && "yours",
    remark,
  ];
  const position = [
    height(aircraft.altitude),
    ...(isGroundPiece(aircraft) ? [] : [system.speed(aircraft.speed)]),
    `${label(aircraft.at)} ${system.facing(aircraft.facing)}`,
  ];
  const notes = system.notes(view, id).filter(Boolean);
  return h(
    "div",
    { id: `pad-${id}`, class: "full-pad", popover: true },
    h(
      "header",
      {},
      h(
        "h2",
        {},
        badge(aircraft.side),
        ` ${aircraft.full_name ?? aircraft.name} `,
        h("small", {}, about.filter(Boolean).join(" · ")),
      ),
      h("button", { type: "button", popovertarget: `pad-${id}` }, "Close"),
    ),
    h(
      "p",
      { class: "position" },
      inTheAir(aircraft) && `${position.join(" · ")} `,
      troubles(view, id).map((trouble) => h("b", { class: "trouble" }, trouble)),
    ),
    notes.length > 0 && h("p", { class: "notes" }, notes.join(" · ")),
    (system.tracks ?? usualTracks)(view, id, aircraft),
    !isGroundPiece(aircraft) && ratingsTable(aircraft),
    h("p", { class: "footnote" }, originsKey(aircraft)),
  );
}
