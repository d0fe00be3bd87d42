// This form takes a game that was played on a real table.

import { here, reload } from "../addresses.js";
import { button, fill, h } from "../dom.js";
import { leaveFor } from "../once.js";
import { latestOnly } from "../panels/latest.js";
import { capital } from "../words.js";
import { fetchPilots, NO_NAME_YET, pilotOf, sideOf } from "./flier.js";
import {
  ask,
  confirmed,
  eventOptions,
  everyEvent,
  field,
  fields,
  folded,
  form as formOf,
  given,
  input,
  link,
  reasonInput,
  row,
  select,
  setTitle,
  sheet,
  table,
} from "./parts.js";
import { scoreTable } from "./report.js";
import { newCrew, whoFlew } from "./table_crews.js";
import { forgetDraft, keepDraft, keptDraft, openDraft } from "./table_draft.js";
import { endings, otherPoints } from "./table_endings.js";
import { hitPad } from "./table_hits.js";

/**
 * Offer the deals that the member may enter, since their forms have who flew, and perhaps the first turns.
 * @param {Member} me
 */
async function waitingDeals(me) {
  /** @type {DealHeading[]} */
  const deals = (await ask("/deals")).rows;
  const rows = deals
    .filter(({ seats }) => me.secretary || seats.some(({ member }) => member === me.id))
    .map(({ id, title, seats }) => [
      [link(title, `/club/table#deal=${id}`), keptDraft(`deal=${id}`) && h("small", {}, "Begun on this device")],
      seats.length,
    ]);
  const other = h("small", {}, "For any other game, fill in the form below.");
  return rows.length > 0 && sheet("Was it dealt here?", table(["Deal", "#Aircraft"], rows), other);
}

/**
 * @param {TableContext} context
 * @param {ClubEvent[]} events
 */
function aboutTheGame({ form, changed }, events) {
  /** @param {Partial<TableGame>} change */
  function take(change) {
    Object.assign(form, change);
    changed();
  }
  /** @param {string} rules */
  async function changeGame(rules) {
    const warning = "The games differ in their hits and endings, so those that you have entered will be cleared.";
    if (!form.hits.length || (await confirmed("Change the game?", warning, "Leave it", "Change it"))) {
      take({ rules, hits: [], crews: form.crews.map((each) => newCrew(each, each.type)) });
    }
    reload();
  }
  const open = events.filter(({ id, closed }) => !closed || id === form.event);
  const games = given.games.map(({ name, title }) => [name, title]);
  const title = input("text", form.title, { maxlength: 200, required: true }, (typed) => take({ title: typed }));
  const played = input("date", form.played, { required: true }, (date) => date && take({ played: date }));
  const event = select(eventOptions(open), form.event, (id) => take({ event: id || null }));
  const month = select([["", "Not known"], ...given.months], form.month, (chosen) => take({ month: chosen || null }));
  const margin = input("number", form.margin, { min: 0, max: 999 }, (lead) => take({ margin: Number(lead) }));
  return fields(
    field("Title", title),
    field("Played on", played),
    field("Game", select(games, form.rules, changeGame)),
    field("Counts towards", event),
    field("Month of the war", month),
    field("A win needs a lead of", margin),
  );
}

/**
 * Say what "Who flew" still lacks, if anything.
 * @param {TableCrew[]} crews
 */
function stillLacking(crews) {
  if (new Set(crews.map(sideOf)).size < 2) return "The score appears once each side has an aircraft.";
  for (const [index, { new_pilot, guest, type }] of crews.entries()) {
    if ([new_pilot, guest].includes(NO_NAME_YET)) return `Give the name of whoever flew aircraft ${index + 1}.`;
    if (!type.trim()) return `Give the type of aircraft ${index + 1}.`;
  }
  return "";
}

/** @param {TableGame} form */
function scorePreview(form) {
  const [verdict, scores, inTurn] = [h("div", { role: "status" }), h("div"), latestOnly()];
  /** @param {string} words */
  function remind(words) {
    fill(verdict, h("p", { class: "reminder" }, words));
    fill(scores);
  }
  const update = () =>
    inTurn(async () => {
      const lacking = stillLacking(form.crews);
      if (lacking) return remind(lacking);
      const { problem, report } = await ask("/table-games/score", form).catch((error) => ({ problem: error.message }));
      if (problem) return remind(`${capital(problem).replace(/\.$/, "")}.`);
      fill(verdict, h("p", { class: "verdict" }, report.verdict));
      fill(scores, scoreTable(report, false));
    });
  return { element: h("div", {}, verdict, scores), update };
}

/**
 * @param {TableDraft} draft
 * @param {ListedMember[]} members
 * @param {() => unknown} updateScore
 * @returns {TableContext}
 */
function contextOf(draft, members, updateScore) {
  const { form, shot } = draft;
  return {
    form,
    shot,
    game: given.games.find(({ name }) => name === form.rules) ?? given.games[0],
    nameOf(aircraft) {
      const index = form.crews.findIndex((each) => each.aircraft === aircraft);
      const crew = form.crews[index];
      const player = members.find(({ id }) => id === crew.member)?.name ?? crew.guest.trim();
      const pilot = pilotOf(crew)?.name ?? crew.new_pilot.trim();
      return `${index + 1}. ${[player, pilot || crew.type].filter(Boolean).join(": ") || "Aircraft"}`;
    },
    changed() {
      keepDraft(draft);
      updateScore();
    },
  };
}

/** @param {SignedIn} club */
export async function draw({ me }) {
  const source = new URLSearchParams(here().hash.slice(1));
  const [isDealt, isCorrection] = [source.has("deal"), source.has("result")];
  setTitle(isCorrection ? "Correct a game from the table" : "Enter a game from the table");
  addEventListener("hashchange", () => reload());
  const [members, events, deals] = await Promise.all([
    ask("/members"),
    everyEvent(),
    !isDealt && !isCorrection && waitingDeals(me),
  ]);
  const draft = await openDraft(source, events);
  const { form } = draft;
  await fetchPilots(form.crews);
  const score = scorePreview(form);
  const context = contextOf(draft, members, score.update);
  const ends = endings(context);
  const [hits, others] = [hitPad(context, ends.draw), otherPoints(context)];
  const drawTheRest = () => {
    for (const part of [hits, ends, others]) part.draw();
  };
  drawTheRest();
  score.update();

  const reason = reasonInput();
  async function send() {
    await (isCorrection ? ask("/table-games/correct", { form, reason: reason.value }) : ask("/table-games", form));
    forgetDraft(draft);
    leaveFor(`/club/results/${form.id}`);
  }
  async function startAgain() {
    if (!(await confirmed("Start again?", "All that you have typed here is cleared.", "Keep it", "Clear it"))) return;
    forgetDraft(draft);
    reload();
  }
  // Once these are filled in they start folded, since on a phone they put the hits several screens down.
  const isFilledIn = isDealt || form.hits.length > 0;
  const opening = [
    folded(isFilledIn ? `The game: ${form.title}` : "The game", aboutTheGame(context, events)),
    folded("Who flew", whoFlew(context, members, me, drawTheRest)),
  ];
  for (const part of opening) {
    part.open = !isFilledIn;
    part.addEventListener("invalid", () => part.setAttribute("open", ""), { capture: true });
  }
  const whole = formOf(
    isCorrection ? "Correct the result" : "Record the game",
    send,
    opening,
    sheet("Hits", hits.element),
    sheet("How it ended", ends.element),
    sheet("Other points", others.element),
    sheet("The score", score.element, isCorrection && field("The reason, for the minutes", reason)),
  );
  // On a phone the keyboard's Go would otherwise record a game that is only half entered.
  whole.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  return [!isFilledIn && deals, whole, row(button("Start again", startAgain))];
}
