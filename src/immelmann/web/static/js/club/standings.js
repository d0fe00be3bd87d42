// This page has the standings, the ladder, the aces and the results of one event, or of the whole club.

import { here, linkTo, reload } from "../addresses.js";
import { h } from "../dom.js";
import { rounded } from "../words.js";
import {
  ask,
  day,
  field,
  fields,
  folded,
  form,
  given,
  inAList,
  input,
  link,
  listing,
  select,
  setTitle,
  sheet,
  table,
  tick,
} from "./parts.js";
import { pilotName, statusOf } from "./roster.js";

const MOST_EVENTS_OFFERED = 5;
export const KINDS = [
  ["season", "Season"],
  ["tournament", "Tournament"],
];

/** @typedef {{member: string, name: string, games: number}} Named */

/** @param {Named} who */
const memberLink = ({ member, name }) => link(name, `/club/roster#${member}`);

/** @param {string} event is an event's id, or is empty for the whole club. */
const standingsOf = (event) =>
  listing(
    `/standings?event=${event}`,
    ["#Place", "Member", "#Points", "#Games", "#Won", "#Kills"],
    (/** @type {Named & Record<"place" | "points" | "won" | "kills", number>} */ each) => [
      each.place,
      memberLink(each),
      h("b", {}, rounded(each.points)),
      each.games,
      each.won,
      each.kills,
    ],
    "No game has been played yet.",
  );

/** @param {string} event */
const ladderOf = (event) =>
  listing(
    `/ladder?event=${event}`,
    ["Member", "#Rating", "#Rated games"],
    (/** @type {Named & {rating: number}} */ each) => [
      memberLink(each),
      h("b", {}, each.rating.toFixed(1)),
      each.games,
    ],
    "A game is rated if it has a member on each side.",
  );

/** @param {string} event */
export async function acesOf(event) {
  /** @type {{line: RosterLine, kills: number}[]} */
  const aces = await ask(`/aces?event=${event}`);
  if (!aces.length)
    return h("p", { class: "empty" }, event ? "No pilot has a kill yet." : "No pilot has five kills yet.");
  const rows = aces.map(({ line, kills }) => [
    [pilotName(line.pilot), h("small", {}, `${line.member_name} · ${statusOf(line)}`)],
    h("b", {}, kills),
    ...(event ? [line.pilot.kills] : []),
  ]);
  return table(event ? ["Pilot", "#Kills here", "#In all"] : ["Pilot", "#Kills"], rows);
}

/** @param {string} event */
export const resultsOf = (event) =>
  listing(
    `/results?event=${event}`,
    ["Game", "#Played"],
    (/** @type {Record<"id" | "title" | "verdict" | "played", string>} */ { id, title, verdict, played }) => [
      [link(title, `/club/results/${id}`), h("small", {}, verdict)],
      day(played),
    ],
    "No game has been finished or entered yet.",
  );

/**
 * @param {ClubEvent} event
 * @param {string[]} leaders
 */
function championsLine({ closed, kind }, leaders) {
  const titles = closed ? ["Champion", "Co-champions"] : ["In the lead", "Sharing the lead"];
  if (!leaders.length) return h("p", { class: "lead" }, `This ${kind} is ${closed ? "closed" : "open"}.`);
  return h("p", { class: closed ? "champions" : "lead" }, `${titles[Number(leaders.length > 1)]}: ${inAList(leaders)}`);
}

/** @param {ClubEvent} event */
function eventForm({ id, name, kind, closed }) {
  const [newName, newKind] = [input("text", name, { maxlength: 60, required: true }), select(KINDS, kind)];
  const closing = tick("It is closed: name its champions, and take no new game", closed);
  const save = async () => {
    await ask(`/events/${id}`, { name: newName.value, kind: newKind.value, closed: closing.box.checked });
    reload();
  };
  const terms = fields(field("The event's name", newName), field("Kind", newKind));
  return folded(`Close or change this ${kind}`, form("Save", save, terms, closing));
}

/** Link to the standings in all games, and to those of the open and the latest events. */
async function eventLinks() {
  /** @type {ClubEvent[]} */
  const events = (await ask("/events")).rows.slice(0, MOST_EVENTS_OFFERED);
  const pages = [["All games", "/club/standings"], ...events.map(({ id, name }) => [name, `/club/events/${id}`])];
  const links = pages.map(([words, path]) =>
    h("a", { href: linkTo(path), class: "button", "aria-current": path === here().pathname && "page" }, words),
  );
  return events.length > 0 && h("nav", { class: "row event-links", "aria-label": "Events" }, links);
}

/** @param {AboutClub} club */
export async function draw({ me }) {
  const id = encodeURIComponent(given.about);
  const [about, links, standings, ladder, aces, results] = await Promise.all([
    id && ask(`/events/${id}`),
    eventLinks(),
    standingsOf(id),
    ladderOf(id),
    acesOf(id),
    resultsOf(id),
  ]);
  setTitle(about ? about.event.name : "Standings in all games");
  const rating = "Ratings are by OpenSkill. Each starts at 0, and rises with wins and as the evidence grows.";
  const left = [sheet("Standings", standings), sheet("Results", results)];
  const right = [sheet(about ? "Aces and scorers" : "Aces", aces), sheet("Ladder", ladder, h("small", {}, rating))];
  return [
    links,
    about ? championsLine(about.event, about.leaders) : null,
    h("div", { class: "two-columns" }, h("div", {}, left), h("div", {}, right)),
    about && me?.secretary ? eventForm(about.event) : null,
  ];
}
