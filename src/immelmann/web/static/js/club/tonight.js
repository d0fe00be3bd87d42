// This page asks who came and what to play. The server then rolls a sortie and deals its seats.

import { fill, h } from "../dom.js";
import { houseRuleSwitches } from "../house_rules/offered.js";
import { leaveFor } from "../once.js";
import { switches, variantsOn } from "../setup.js";
import { ownCharts, stored } from "../user_files.js";
import { count } from "../words.js";
import {
  ask,
  eventOptions,
  everyEvent,
  field,
  fields,
  form,
  given,
  input,
  MOST_A_SIDE,
  select,
  setTitle,
  sheet,
  tick,
} from "./parts.js";

/** The page opens with the choices that were made last time. */
const LAST_TIME = "immelmann.club.tonight";

/**
 * Return the controls for one game's scenario and variants, and a function that reads them.
 * @param {ClubGameChoice} game
 * @param {string[]} preset
 */
function choicesFor(game, preset) {
  const named = game.scenarios.map(({ name, title, aircraft }) => [name, `${title} (${aircraft} aircraft)`]);
  const scenario = select([["", "Roll one for those who came"], ...named], "");
  const charts = ownCharts(game.name);
  const houseRules = houseRuleSwitches({ ...game, scenarios: [] }, [], charts);
  const [summary, useCharts] = [h("summary"), tick("Lay your own charts over ours", true)];
  const rules = h("details", { onchange: () => sumUp() }, summary, switches(game.variants, preset), houseRules.others);
  function sumUp() {
    const on = game.variants.filter(({ name }) => variantsOn(rules, game.variants).includes(name));
    fill(
      summary,
      `Variants and house rules: ${[...on, ...houseRules.on()].map(({ title }) => title).join(", ") || "none"}`,
    );
  }
  sumUp();
  return {
    scenario: field("Sortie", scenario),
    rules: [rules, charts && useCharts],
    read: () => ({
      scenario: scenario.value || null,
      variants: [...variantsOn(rules, game.variants), ...houseRules.on()],
      charts: useCharts.box.checked ? charts : undefined,
    }),
  };
}

/** @param {number} players */
function whyNotOneGame(players) {
  if (players > 2 * MOST_A_SIDE) return `A game takes at most ${2 * MOST_A_SIDE}, so deal one for each table.`;
  return players ? "" : "Tick who came, or name a guest.";
}

/** @param {SignedIn} club */
export async function draw({ me }) {
  setTitle("Tonight's game");
  const [members, events] = await Promise.all([ask("/members"), everyEvent()]);
  const last = stored(localStorage, LAST_TIME) ?? {};
  const here = h("p", { class: "lead", role: "status" });
  const ticks = /** @type {ListedMember[]} */ (members)
    .filter(({ active }) => active)
    .map(({ id, name }) => ({ id, label: tick(name, id === me.id, countPlayers) }));
  const guests = input("text", "", { maxlength: 400 }, countPlayers);
  const came = () => ({
    members: ticks.filter(({ label }) => label.box.checked).map(({ id }) => id),
    guests: guests.value.split(",").filter((name) => name.trim()),
  });
  const players = () => came().members.length + came().guests.length;
  function countPlayers() {
    const remark = players() === 1 ? "The computer will fly the enemy." : whyNotOneGame(players());
    fill(here, `${count(players(), "player")}. ${remark}`);
  }
  countPlayers();

  const open = events.filter(({ closed }) => !closed);
  const event = select(eventOptions(open), open[0]?.id);
  const month = select([["", "Any"], ...given.months], "");
  const games = given.games.map(({ name, title }) => [name, title]);
  const rules = select(games, last.rules, () => drawChoices());
  const [sortie, variants] = [h("div"), h("div")];
  const terms = fields(field("Game", rules), sortie, field("Month of the war", month), field("Counts towards", event));
  /** @type {ReturnType<typeof choicesFor>} */
  let choices;
  function drawChoices() {
    const game = given.games[rules.selectedIndex];
    choices = choicesFor(game, last.rules === game.name ? last.variants : game.club_variants);
    fill(sortie, choices.scenario);
    fill(variants, choices.rules);
  }
  drawChoices();

  const deal = async () => {
    const problem = whyNotOneGame(players());
    if (problem) throw new Error(problem);
    const chosen = { rules: rules.value, ...choices.read() };
    const dealt = await ask("/deals", { ...came(), ...chosen, month: month.value || null, event: event.value || null });
    const names = chosen.variants.filter((each) => typeof each === "string");
    localStorage.setItem(LAST_TIME, JSON.stringify({ rules: rules.value, variants: names }));
    leaveFor(`/club/deals/${dealt.rules}/${dealt.id}`);
  };
  const who = h("div", { class: "who-came" }, ...ticks.map(({ label }) => label));
  return [
    form(
      "Roll and deal",
      deal,
      sheet("Who came", who, fields(field("Guests, with commas between", guests)), here),
      sheet("What to play", terms, variants),
    ),
  ];
}
