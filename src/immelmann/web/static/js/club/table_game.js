// This form takes a game that was played on a real table. The browser keeps it until it is sent.

import { here, reload } from "../addresses.js";
import { question } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { leaveFor } from "../once.js";
import { latestOnly } from "../panels/latest.js";
import { stored } from "../user_files.js";
import { capital } from "../words.js";
import { fetchPilots, pilotsFor } from "./flier.js";
import {
  ask,
  eventOptions,
  everyEvent,
  field,
  fields,
  folded,
  form as formOf,
  given,
  input,
  row,
  select,
  setTitle,
  sheet,
} from "./parts.js";
import { scoreTable } from "./report.js";
import { newCrew, whoFlew } from "./table_crews.js";
import { endings, otherPoints } from "./table_endings.js";
import { hitPad } from "./table_hits.js";

/** The address may name a `deal` that was played, or a `result` that is to be corrected. */
const source = new URLSearchParams(here().hash.slice(1));
const DRAFT = `immelmann.club.table.${source}`;

const newId = () => [...crypto.getRandomValues(new Uint8Array(8))].map((n) => n.toString(16).padStart(2, "0")).join("");
const today = () => new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);

/**
 * @param {ClubEvent[]} events
 * @returns {Promise<TableGame>}
 */
async function firstDraft(events) {
  if (source.has("result")) return (await ask(`/results/${encodeURIComponent(String(source.get("result")))}`)).form;
  const blank = { played: today(), resigned: null, hits: [], other_points: [] };
  if (!source.has("deal")) {
    const event = events.find(({ closed }) => !closed)?.id ?? null;
    return {
      ...blank,
      id: newId(),
      rules: given.games[0].name,
      title: "Club night",
      event,
      month: null,
      margin: 0,
      crews: [],
    };
  }
  /** @type {Deal} */
  const { deal, view } = await ask(`/deals/${encodeURIComponent(String(source.get("deal")))}`);
  const { seats, ...heading } = deal;
  const crews = seats.map((seat) => newCrew(seat, view.aircraft[seat.aircraft].type));
  return { ...blank, ...heading, margin: view.margin, crews };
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
    if (!form.hits.length || (await question("Change the game?", warning, ["Leave it", "Change it"])) === "Change it") {
      take({ rules, hits: [], crews: form.crews.map((each) => newCrew(each, each.type)) });
    }
    reload();
  }
  const open = events.filter(({ id, closed }) => !closed || id === form.event);
  const games = given.games.map(({ name, title }) => [name, title]);
  return fields(
    field(
      "Title",
      input("text", form.title, { maxlength: 200, required: true }, (title) => take({ title })),
    ),
    field(
      "Played on",
      input("date", form.played, { required: true }, (played) => played && take({ played })),
    ),
    field("Game", select(games, form.rules, changeGame)),
    field(
      "Counts towards",
      select(eventOptions(open), form.event, (event) => take({ event: event || null })),
    ),
    field(
      "Month of the war",
      select([["", "Not known"], ...given.months], form.month, (month) => take({ month: month || null })),
    ),
    field(
      "A win needs a lead of",
      input("number", form.margin, { min: 0, max: 999 }, (lead) => take({ margin: Number(lead) })),
    ),
  );
}

/** @param {TableGame} form */
function scorePreview(form) {
  const [element, inTurn] = [h("div", { role: "status" }), latestOnly()];
  const update = () =>
    inTurn(async () => {
      const sides = new Set(form.crews.map(({ nation }) => nation === "german"));
      if (sides.size < 2) return fill(element, "The score appears once each side has an aircraft.");
      const answer = await ask("/table-games/score", form).catch((error) => ({ problem: error.message }));
      if (answer.problem) fill(element, h("p", { class: "reminder" }, `${capital(answer.problem)}.`));
      else fill(element, h("p", { class: "verdict" }, answer.report.verdict), scoreTable(answer.report, false));
    });
  return { element, update };
}

export async function draw() {
  const correcting = source.has("result");
  setTitle(correcting ? "Correct a game from the table" : "Enter a game from the table");
  addEventListener("hashchange", () => reload());
  const [members, events] = await Promise.all([ask("/members"), everyEvent()]);
  /** @type {TableGame} */
  const form = stored(localStorage, DRAFT) ?? (await firstDraft(events));
  await fetchPilots(form.crews);
  const score = scorePreview(form);
  /** @type {TableContext} */
  const context = {
    form,
    game: () => given.games.find(({ name }) => name === form.rules) ?? given.games[0],
    nameOf(aircraft) {
      const index = form.crews.findIndex((each) => each.aircraft === aircraft);
      const crew = form.crews[index];
      const player =
        /** @type {ListedMember[]} */ (members).find(({ id }) => id === crew.member)?.name ?? crew.guest.trim();
      const pilot = pilotsFor(crew).find(({ id }) => id === crew.pilot)?.name ?? crew.new_pilot.trim();
      return `${index + 1}. ${[player, pilot || crew.type].filter(Boolean).join(": ") || "Aircraft"}`;
    },
    changed() {
      localStorage.setItem(DRAFT, JSON.stringify(form));
      score.update();
    },
  };
  const ends = endings(context);
  const [hits, others] = [hitPad(context, ends.draw), otherPoints(context)];
  const drawTheRest = () => {
    for (const part of [hits, ends, others]) part.draw();
  };
  drawTheRest();
  score.update();

  const reason = input("text", "", { maxlength: 200, required: true });
  async function send() {
    await (correcting ? ask("/table-games/correct", { form, reason: reason.value }) : ask("/table-games", form));
    localStorage.removeItem(DRAFT);
    leaveFor(`/club/results/${form.id}`);
  }
  async function startAgain() {
    if (
      (await question("Start again?", "All that you have typed here is cleared.", ["Go on", "Clear it"])) !== "Clear it"
    )
      return;
    localStorage.removeItem(DRAFT);
    reload();
  }
  const opening = [
    folded(`The game${source.has("deal") ? `: ${form.title}` : ""}`, aboutTheGame(context, events)),
    folded("Who flew", whoFlew(context, members, drawTheRest)),
  ];
  for (const part of opening) {
    // A deal has filled these in already, and on a phone they would put the hits several screens down.
    part.open = !source.has("deal");
    part.addEventListener("invalid", () => part.setAttribute("open", ""), { capture: true });
  }
  const whole = formOf(
    correcting ? "Correct the result" : "Record the game",
    send,
    opening,
    sheet("Hits", hits.element),
    sheet("How it ended", ends.element),
    sheet("Other points", others.element),
    sheet("The score", score.element, correcting && field("The reason, for the minutes", reason)),
  );
  // On a phone the keyboard's Go would otherwise record a game that is only half entered.
  whole.onkeydown = (event) => event.key !== "Enter" || !(event.target instanceof HTMLInputElement);
  return [whole, row(button("Start again", startAgain))];
}
