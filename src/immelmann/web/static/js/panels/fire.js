// Choosing what each gun fires at, with the odds shown first.

import { clearMarks, linesOfFire } from "../board/marks.js";
import { bar, button, fill, h } from "../dom.js";
import { system } from "../system.js";
import { capital, count, gunTrouble } from "../words.js";
import { coach } from "./coach.js";
import { oddsCard, shotLine, threatLine } from "./odds.js";

/**
 * @param {Preview} choice
 * @param {Shot} shot
 */
const fires = (choice, { gun, target }) => choice.shots.some((shot) => shot.gun === gun && shot.target === target);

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
  const fire = button("Fire", () => desk.play(chosen.order), { class: "primary" });
  const replies = h("p", { class: "plan-words" });
  const rows = singles.map((shot) => ({
    shot,
    box: h("input", { type: "checkbox", onchange: () => toggle(shot) }),
    odds: h("div"),
  }));

  /**
   * Take the legal order that changes this shot and least else.
   * @param {Shot} shot
   */
  function toggle(shot) {
    /** @param {Preview} choice */
    const changes = (choice) => singles.filter((each) => fires(choice, each) !== fires(chosen, each)).length;
    const changed = choices.filter((choice) => fires(choice, shot) !== fires(chosen, shot));
    chosen = changed.reduce((best, choice) => (changes(choice) < changes(best) ? choice : best));
    show();
  }

  function show() {
    for (const { shot, box, odds } of rows) {
      box.checked = fires(chosen, shot);
      fill(odds, box.checked && oddsCard(view, shot));
    }
    fill(board.plan, linesOfFire(board, chosen.exposed_to, "threat"), linesOfFire(board, chosen.shots, "aim"));
    fill(
      replies,
      chosen.exposed_to.map((shot) => h("span", { class: "loss" }, threatLine(view, shot))),
    );
    bar(fire, chosen.shots.length ? null : "No gun is aimed at anything.");
  }

  /** @param {Gun} gun */
  function fieldset(gun) {
    const targets = rows
      .filter(({ shot }) => shot.gun === gun)
      .flatMap(({ shot, box, odds }) => [
        h("label", { class: "target gain" }, singles.length > 1 && box, shotLine(view, shot)),
        odds,
      ]);
    if (aircraft.piece) return h("fieldset", {}, h("legend", {}, capital(aircraft.piece)), targets);
    const trouble = gunTrouble(aircraft, gun);
    if (!targets.length) return trouble ? h("p", { class: "loss" }, trouble) : null;
    return h(
      "fieldset",
      {},
      h("legend", {}, `${capital(gun)} guns · ${count(aircraft.ammo?.[gun] ?? 0, "burst")} left`),
      targets,
    );
  }

  const tip = coach(system.firing(view, id));
  show();
  board.subject = [aircraft.at, ...singles.map(({ target }) => view.aircraft[target].at)];
  board.frame();
  const element = h(
    "div",
    { class: "panel" },
    singles.length > 0 && !aircraft.piece && tip.element,
    aircraft.piece ? fieldset("front") : aircraft.guns.map(fieldset),
    h(
      "div",
      { class: "commit" },
      replies,
      singles.length > 0 && fire,
      button("Hold fire", () => desk.play("hold")),
    ),
  );
  return { element, close: () => clearMarks(board) };
}
