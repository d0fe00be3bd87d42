// The status pad of each aircraft.

import { badge } from "./art/aircraft.js";
import { laidOut } from "./art/cards.js";
import { byId, fill, h } from "./dom.js";
import { label } from "./hexes.js";
import { aloft, capital, count, metres } from "./words.js";

const MOST_BOXES = 32;
const RATINGS = {
  max_speed: "Top",
  min_speed: "Min",
  max_climb: "Climb",
  max_dive: "Dive",
  dive_speed: "Dive sp.",
  overdive_speed: "Overdive",
  ceiling: "Ceiling",
  schedule: "Turns",
  guns: "Guns",
};

/**
 * @param {Aircraft} aircraft
 * @param {string} rating
 */
const origin = ({ origins }, rating) =>
  origins[rating] === "stand-in" && h("abbr", { title: "A stand-in: our value, not the publisher's" }, "*");

/**
 * @param {View} view
 * @param {string} kind
 * @param {number} total
 * @param {number} marked
 */
function boxes({ hits_a_box: halves }, kind, total, marked) {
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
  const [left, full] = [aircraft.ammo?.[gun], aircraft.card[rating]];
  const title = aircraft.guns.length > 1 || gun === "rear" ? capital(gun) : "Ammo";
  if (left === undefined) return h("p", { class: "track" }, h("span", {}, title), h("em", {}, "secret"));
  const jammed = aircraft.jammed?.includes(gun) && h("b", { class: "loss" }, "jammed");
  return h(
    "p",
    { class: "track" },
    h("span", {}, title),
    jammed || boxes(view, "ammo", full, left),
    `${left}/${full}`,
    origin(aircraft, rating),
  );
}

/** @type {Map<string, boolean>} whose ratings are unfolded */
const unfolded = new Map();

/**
 * @param {View} view
 * @param {string} id
 * @param {Aircraft} aircraft
 */
function pad(view, id, aircraft) {
  const own = view.viewer.includes(id);
  const incoming = view.sequence.strikes.reduce((sum, { burst, hits }) => sum + (burst.target === id ? hits : 0), 0);
  const { card, ratings, hits, kills } = aircraft;
  const rank = kills >= 10 ? "double ace" : kills >= 5 && "ace";
  const position = [metres(aircraft.altitude), `speed ${aircraft.speed}`, `${label(aircraft.at)} ${aircraft.facing}`];
  const fuel = aircraft.status === "flying" && aircraft.fuel !== null && `Fuel for ${aircraft.fuel} more`;
  const troubles = [
    aircraft.status !== "flying" && capital(aircraft.status),
    ...aircraft.criticals,
    fuel,
    incoming && `${count(incoming, "hit")} to land`,
  ].filter(Boolean);
  return h(
    "article",
    { class: `pad ${aircraft.side}${aloft(aircraft) ? "" : " gone"}` },
    h(
      "h2",
      {},
      badge(aircraft.side),
      " ",
      aircraft.name,
      " ",
      h("small", {}, [aircraft.type, rank, own && "yours"].filter(Boolean).join(" · ")),
    ),
    h(
      "p",
      { class: "position" },
      aloft(aircraft) && `${position.join(" · ")} `,
      troubles.map((trouble) => h("b", { class: "trouble" }, trouble)),
    ),
    h(
      "p",
      { class: "track" },
      h("span", {}, "Hits"),
      boxes(view, "damage", card.max_damage, hits),
      `${Math.min(hits, card.max_damage)}/${card.max_damage}`,
      origin(aircraft, "max_damage"),
    ),
    aircraft.guns.map((gun) => ammunition(view, aircraft, gun)),
    aircraft.hand && view.waiting[id] !== "card" && laidOut(view, aircraft.hand),
    h(
      "details",
      { open: unfolded.get(id), ontoggle: ({ target }) => unfolded.set(id, target.open) },
      h("summary", {}, "Ratings"),
      h(
        "dl",
        {},
        Object.entries(RATINGS).map(([rating, title]) =>
          h(
            "div",
            { title: `${rating}: ${card[rating]} undamaged (${aircraft.origins[rating]})` },
            h("dt", {}, title),
            h(
              "dd",
              { class: ratings[rating] === card[rating] ? null : "loss" },
              ratings[rating],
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
  const ids = Object.keys(view.aircraft).sort((a, b) => Number(own(b)) - Number(own(a)));
  const pads = ids.map((id) => {
    if (!unfolded.has(id)) unfolded.set(id, ids.length <= 2);
    const now = view.aircraft[id];
    return pad(
      view,
      id,
      earlier ? { ...now, ...earlier[id], guns: [], criticals: [], fuel: null, ratings: now.card } : now,
    );
  });
  fill(byId("pads"), pads, h("p", { class: "footnote" }, "* A stand-in: our value, not the publisher's."));
}
