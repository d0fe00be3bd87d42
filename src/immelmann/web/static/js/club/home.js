// The club's first page has the games that wait for the member, the events, the latest results and the aces.

import { h } from "../dom.js";
import { leaveFor } from "../once.js";
import { deadlineInWords } from "../pace.js";
import { capital } from "../words.js";
import { ask, field, fields, form, inAList, input, link, listing, row, select, setTitle, sheet } from "./parts.js";
import { acesOf, KINDS, resultsOf } from "./standings.js";

/** @param {Member} me */
const gamesInPlay = (me) =>
  listing(
    "/games",
    ["Game", "Waiting for"],
    (
      /** @type {{id: string, title: string, turn: number, players: string[], waiting_for: string[], due: number}} */ game,
    ) => [
      [link(game.title, `/games/${game.id}`), h("small", {}, `Turn ${game.turn} · ${inAList(game.players)}`)],
      [
        game.waiting_for.includes(me.name)
          ? link("Your move", `/games/${game.id}`, "your-move")
          : inAList(game.waiting_for),
        game.due ? h("small", {}, `Due ${deadlineInWords(game.due)}`) : null,
      ],
    ],
    "No game of the club's is being played on the screen.",
  );

const deals = () =>
  listing(
    "/deals",
    ["Dealt, and not yet played", "#Aircraft"],
    (/** @type {DealHeading} */ { id, rules, title, seats }) => [
      link(title, `/club/deals/${rules}/${id}`),
      seats.length,
    ],
    "",
  );

const events = () =>
  listing(
    "/events",
    ["Event", "Kind"],
    (/** @type {ClubEvent} */ { id, name, kind, closed }) => [
      link(name, `/club/events/${id}`),
      `${capital(kind)}${closed ? ", closed" : ""}`,
    ],
    "No season or tournament has been opened yet.",
  );

function newEvent() {
  const [name, kind] = [input("text", "", { maxlength: 60, required: true }), select(KINDS, "season")];
  const open = async () =>
    leaveFor(`/club/events/${(await ask("/events", { name: name.value, kind: kind.value })).id}`);
  const terms = fields(field("The event's name", name), field("Kind", kind));
  return h("details", {}, h("summary", {}, "Open a season or a tournament"), form("Open it", open, terms));
}

/** @param {AboutClub} club */
export async function draw({ me, settings }) {
  setTitle(String(settings?.name));
  const [playing, dealt, eventList, results, aces] = await Promise.all([
    me && gamesInPlay(me),
    me && deals(),
    events(),
    resultsOf(""),
    acesOf(""),
  ]);
  const actions = row(
    link("Tonight's game", "/club/tonight", "button"),
    link("Enter a game from the table", "/club/table", "button"),
  );
  const left = [me && sheet("Games", playing, dealt, actions), sheet("Latest results", results)];
  const right = [sheet("Events", eventList, me?.secretary && newEvent()), sheet("Aces", aces)];
  return [h("div", { class: "two-columns" }, h("div", {}, left), h("div", {}, right))];
}
