// Choosing what each gun fires at, with the odds shown first.

import { clearMarks, linesOfFire } from "../board/marks.js";
import { bar, button, fill, h } from "../dom.js";
import { capital, gunTrouble } from "../words.js";
import { coach } from "./coach.js";
import { oddsCard, shotLine, threatLine } from "./odds.js";

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {Preview[]} choices a preview of every legal order
 * @returns {Panel}
 */
export function firePanel(desk, id, choices) {
  const { view, board } = desk;
  const aircraft = view.aircraft[id];
  /** @param {Preview} choice */
  const worth = (choice) => choice.shots.reduce((sum, shot) => sum + shot.expected + 1e-6, 0);
  let chosen = choices.reduce((best, choice) => (worth(choice) > worth(best) ? choice : best));
  const singles = choices.filter(({ shots }) => shots.length === 1).map(({ shots }) => shots[0]);
  /**
   * @param {Preview} choice
   * @param {Gun} gun
   */
  const shotOf = (choice, gun) => choice.shots.find((shot) => shot.gun === gun);
  const fire = button("Fire", () => desk.play(chosen.order), { class: "primary" });
  const guns = aircraft.guns.map((gun) => ({ gun, shots: singles.filter((shot) => shot.gun === gun), odds: h("div") }));

  function show() {
    for (const { gun, odds } of guns) {
      const shot = shotOf(chosen, gun);
      fill(odds, shot && oddsCard(shot));
    }
    fill(board.plan, linesOfFire(board, chosen.shots, "aim"));
    bar(fire, chosen.shots.length ? null : "No gun is aimed at anything.");
  }

  /**
   * @param {Gun} gun
   * @param {Shot | undefined} shot
   */
  function option(gun, shot) {
    const aim = () => {
      const target = (/** @type {Gun} */ each) => (each === gun ? shot : shotOf(chosen, each))?.target;
      chosen =
        choices.find((choice) => aircraft.guns.every((each) => shotOf(choice, each)?.target === target(each))) ??
        chosen;
      show();
    };
    const checked = shotOf(chosen, gun)?.target === shot?.target;
    const radio = h("input", { type: "radio", name: gun, checked, onchange: aim });
    return h("label", { class: "target" }, radio, shot ? shotLine(view, shot) : "Hold this gun");
  }

  /** @param {(typeof guns)[number]} battery */
  function fieldset({ gun, shots, odds }) {
    const trouble = gunTrouble(aircraft, gun);
    if (!shots.length) return trouble ? h("p", { class: "loss" }, trouble) : null;
    const options =
      singles.length > 1
        ? [...shots, undefined].map((shot) => option(gun, shot))
        : h("p", { class: "gain" }, shotLine(view, shots[0]));
    return h(
      "fieldset",
      {},
      h("legend", {}, `${capital(gun)} guns · ${aircraft.ammo?.[gun]} boxes left`),
      options,
      odds,
    );
  }

  const tip = coach();
  tip.say(view.moving_side === aircraft.side ? "attack" : "defence");
  show();
  board.subject = [aircraft.at, ...singles.map(({ target }) => view.aircraft[target].at)];
  board.frame();
  const element = h(
    "div",
    { class: "panel" },
    singles.length > 0 && tip.element,
    guns.map(fieldset),
    h(
      "div",
      { class: "commit" },
      h(
        "p",
        { class: "plan-words" },
        chosen.exposed_to.map((shot) => h("span", { class: "loss" }, threatLine(view, shot))),
      ),
      singles.length > 0 && fire,
      button("Hold fire", () => desk.play("hold")),
    ),
  );
  return { element, close: () => clearMarks(board) };
}
