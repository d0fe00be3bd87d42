// The club's first page has the games that wait for the member, the events, the latest results and the aces.

import { fill, h } from "../dom.js";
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
    (/** @type {GameInPlay} */ game) => [
      [link(game.title, `/games/${game.id}`), h("small", {}, `Turn ${game.turn} · ${inAList(game.players)}`)],
      [
        game.waiting_for.includes(me.name)
          ? link("Your move", `/games/${game.id}`, "your-move")
          : inAList(game.waiting_for),
        game.due ? h("small", {}, `Due ${deadlineInWords(game.due)}`) : null,
      ],
    ],
    "No club game is being played on the screen.",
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

/**
 * Return the games that are under way. They are asked for again whenever the member comes back to the page.
 * @param {Member} me
 */
async function games(me) {
  const lists = h("div", { class: "game-lists" });
  const drawLists = async () => fill(lists, await Promise.all([gamesInPlay(me), deals()]));
  await drawLists();
  // If the server does not answer, the last lists stay.
  document.addEventListener("visibilitychange", () => document.hidden || drawLists().catch(() => {}));
  const actions = row(
    link("Tonight's game", "/club/tonight", "button"),
    link("Enter a game from the table", "/club/table", "button"),
  );
  return sheet("Games", lists, actions);
}

/** @param {AboutClub} club */
export async function draw({ me, settings }) {
  setTitle(String(settings?.name));
  const [underWay, eventList, results, aces] = await Promise.all([
    me && games(me),
    events(),
    resultsOf(""),
    acesOf(""),
  ]);
  const who = me ? `You are signed in as ${me.name}.` : "You are a visitor. A member signs in with his personal link.";
  const left = [underWay, sheet("Latest results", results)];
  const right = [sheet("Events", eventList, me?.secretary && newEvent()), sheet("Aces", aces)];
  return [h("p", { class: "lead" }, who), h("div", { class: "two-columns" }, h("div", {}, left), h("div", {}, right))];
}
