// Dawn Patrol's fire: what the pilot and the observer each do, with the odds shown first.

import { clearMarks, linesOfFire } from "../board/marks.js";
import { button, fill, h } from "../dom.js";
import { average, capital } from "../words.js";
import { coach } from "./coach.js";
import { oddsCard, threatLine } from "./odds.js";

/** @typedef {Preview & {deeds: Deed[]}} Choice */

const MEN = ["pilot", "observer"];

/**
 * @param {Choice} choice
 * @param {string} man
 */
const deedOf = ({ deeds }, man) => deeds.find((deed) => deed.man === man);

/**
 * @param {Choice} choice
 * @param {string} man
 */
const shotsOf = ({ shots }, man) => shots.filter(({ gun }) => (gun === "rear") === (man === "observer"));

/** @param {Shot[]} shots */
const expected = (shots) => shots.reduce((sum, shot) => sum + shot.expected, 0);

/**
 * @param {View} view
 * @param {Choice} choice
 * @param {string} man
 */
function describe(view, choice, man) {
  const deed = deedOf(choice, man);
  if (!deed) return "Hold fire";
  if (!deed.burst) return `${capital(deed.verb)} the ${deed.thing} gun`;
  const burst = view.house_rules?.includes("basic") ? "" : `, ${deed.burst}`;
  return `${deed.verb === "rake" ? "Rake" : "Fire at"} ${view.aircraft[deed.thing].name}${burst}: avg\u00a0${average(expected(shotsOf(choice, man)))}`;
}

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {Choice[]} choices a preview of every legal order
 * @returns {Panel}
 */
export function crewPanel(desk, id, choices) {
  const { view, board } = desk;
  const sealed = choices.find(({ order }) => order === view.aircraft[id].sealed?.order);
  let chosen =
    sealed ?? choices.reduce((best, choice) => (expected(choice.shots) > expected(best.shots) ? choice : best));
  const commit = button("", () => desk.play(chosen.order), { class: "primary" });
  const threats = chosen.exposed_to.map((shot) => h("span", { class: "loss" }, threatLine(view, shot)));
  const stations = MEN.map((man) => {
    const mate = MEN[1 - MEN.indexOf(man)];
    const options = [...new Set(choices.map((choice) => describe(view, choice, man)))];
    const radios = options.map((option) => {
      const pick = () => {
        const kept = describe(view, chosen, mate);
        chosen =
          choices.find((each) => describe(view, each, man) === option && describe(view, each, mate) === kept) ?? chosen;
        show();
      };
      const checked = option === describe(view, chosen, man);
      return h("label", { class: "target" }, h("input", { type: "radio", name: man, checked, onchange: pick }), option);
    });
    const odds = h("div");
    const idle = options.length === 1 && !deedOf(chosen, man);
    return { man, odds, element: !idle && h("fieldset", {}, h("legend", {}, capital(man)), radios, odds) };
  });

  function show() {
    for (const { man, odds } of stations) {
      const shots = shotsOf(chosen, man);
      fill(
        odds,
        shots.flatMap((shot) => [
          shots.length > 1 && h("p", { class: "gun" }, `${capital(shot.gun)} gun`),
          oddsCard(view, shot),
        ]),
      );
    }
    fill(board.plan, linesOfFire(board, chosen.exposed_to, "threat"), linesOfFire(board, chosen.shots, "aim"));
    commit.textContent = chosen.shots.length
      ? "Fire"
      : chosen.deeds.length
        ? capital(chosen.deeds[0].verb)
        : "Hold fire";
  }

  show();
  board.subject = [id, ...choices.flatMap(({ shots }) => shots.map(({ target }) => target))].map(
    (each) => view.aircraft[each].at,
  );
  board.frame();
  const element = h(
    "div",
    { class: "panel" },
    choices.some(({ shots }) => shots.length) && coach("fire").element,
    stations.map((station) => station.element),
    h("div", { class: "commit" }, h("p", { class: "plan-words" }, threats), commit),
  );
  return { element, close: () => clearMarks(board) };
}
