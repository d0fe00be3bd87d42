// The status pad of each aircraft.

import { badge } from "./art/aircraft.js";
import { laidOut } from "./art/cards.js";
import { damageDiagram } from "./art/damage.js";
import { isPost } from "./art/ground.js";
import { byId, fill, h } from "./dom.js";
import { label } from "./grid.js";
import { height, system } from "./system.js";
import { aloft, capital, inTheAir } from "./words.js";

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

/**
 * @param {View} view
 * @param {Aircraft} aircraft
 * @param {Gun} gun
 */
function ammunition(view, aircraft, gun) {
  const rating = gun === "front" ? "ammo" : "rear_ammo";
  const [left, full] = [aircraft.ammo?.[gun], aircraft.full_ammo?.[gun] ?? aircraft.card[rating]];
  const title = aircraft.guns.length > 1 || gun === "rear" ? capital(gun) : "Ammo";
  if (left === undefined) return h("p", { class: "track" }, h("span", {}, title), h("em", {}, "secret"));
  const barrels = aircraft.sheet?.jammed[gun];
  const jammed =
    (barrels || aircraft.jammed?.includes(gun)) && h("b", { class: "loss" }, barrels ? `${barrels} jammed` : "jammed");
  const drums = aircraft.sheet?.drums[gun];
  return h(
    "p",
    { class: "track" },
    h("span", {}, title),
    jammed || boxes(view, "ammo", full, left),
    `${left}/${full}`,
    drums !== undefined && ` +${drums}`,
    origin(aircraft, rating),
  );
}

/** @param {unknown} rating one for each band of height is given lowest first */
const shown = (rating) =>
  Array.isArray(rating) ? rating.join("/") : ({ true: "yes", false: "no" }[String(rating)] ?? String(rating));

/** @type {Map<string, boolean>} whose ratings are unfolded */
const unfolded = new Map();

/**
 * @param {View} view
 * @param {string} id
 * @param {Aircraft} aircraft
 */
function pad(view, id, aircraft, live = true) {
  const own = view.viewer.includes(id);
  const { card, ratings, hits, kills } = aircraft;
  const rank = view.scenario.rules !== "richthofen" ? false : kills >= 10 ? "double ace" : kills >= 5 && "ace";
  const position = [
    height(aircraft.altitude),
    ...(isPost(aircraft) ? [] : [system.speed(aircraft.speed)]),
    `${label(aircraft.at)} ${system.facing(aircraft.facing)}`,
  ];
  const troubles = [
    aircraft.status !== "flying" && capital(aircraft.status),
    ...(live ? system.troubles(view, id) : []),
  ].filter(Boolean);
  const notes = live ? system.notes(view, id).filter(Boolean) : [];
  return h(
    "article",
    { class: `pad ${aircraft.side}${inTheAir(aircraft) ? "" : " gone"}`, "data-pad": id },
    h(
      "h2",
      {},
      badge(aircraft.side),
      " ",
      aircraft.name,
      " ",
      h(
        "small",
        {},
        [aircraft.type !== aircraft.name && aircraft.type, rank, own && "yours"].filter(Boolean).join(" · "),
      ),
    ),
    h(
      "p",
      { class: "position" },
      inTheAir(aircraft) && `${position.join(" · ")} `,
      troubles.map((trouble) => h("b", { class: "trouble" }, trouble)),
    ),
    notes.length > 0 && h("p", { class: "notes" }, notes.join(" · ")),
    h(
      "p",
      { class: "track" },
      h("span", {}, "Hits"),
      card.profile
        ? [hits, hits > 0 && live && !aircraft.sections && h("em", {}, ", in secret places")]
        : [boxes(view, "damage", card.max_damage, hits), `${Math.min(hits, card.max_damage)}/${card.max_damage}`],
      origin(aircraft, "max_damage"),
    ),
    live && aircraft.sections && damageDiagram(aircraft),
    aircraft.guns.filter(() => aircraft.ammo || !card.profile).map((gun) => ammunition(view, aircraft, gun)),
    aircraft.hand && !view.maneuvers && view.waiting[id] !== "card" && laidOut(view, aircraft.hand),
    !isPost(aircraft) &&
      h(
        "details",
        { open: unfolded.get(id), ontoggle: ({ target }) => unfolded.set(id, target.open) },
        h("summary", {}, "Ratings"),
        h(
          "dl",
          { class: card.profile && "banded" },
          Object.entries(system.ratings).map(([rating, title]) =>
            h(
              "div",
              { title: `${rating}: ${card[rating]} undamaged (${aircraft.origins[rating]})` },
              h("dt", {}, title),
              h(
                "dd",
                { class: String(ratings[rating]) === String(card[rating]) ? null : "loss" },
                shown(ratings[rating]),
                origin(aircraft, rating),
              ),
            ),
          ),
        ),
      ),
  );
}

/**
 * @param {View} view
 * @param {Picture} [earlier] a moment of the replay, which knows places and hits but nothing more
 */
export function drawPads(view, earlier) {
  const own = (/** @type {string} */ id) => view.viewer.includes(id);
  const rank = (/** @type {string} */ id) => Number(own(id)) + 2 * Number(aloft(view.aircraft[id]));
  const ids = Object.keys(view.aircraft)
    .filter((id) => view.aircraft[id].shape !== "ground-gun")
    .sort((a, b) => rank(b) - rank(a));
  const pads = ids.map((id) => {
    if (!unfolded.has(id)) unfolded.set(id, ids.length <= 2);
    const now = view.aircraft[id];
    return pad(view, id, earlier ? { ...now, ...earlier[id], guns: [], ratings: now.card } : now, !earlier);
  });
  const owned = Object.values(view.aircraft).some(({ origins }) => Object.values(origins).includes("owner"));
  const note = ["* A stand-in: our value, not the publisher's.", owned && " † From the owner's own charts."];
  fill(byId("pads"), pads, h("p", { class: "footnote" }, note));
}

/**
 * Bring an aircraft's pad into view, where the pads have a scroll bar of their own.
 * @param {string} id
 */
export function showPad(id) {
  const pad = byId("pads").querySelector(`[data-pad="${id}"]`);
  if (pad instanceof HTMLElement) byId("pads").scrollTop = pad.offsetTop - 8;
}
