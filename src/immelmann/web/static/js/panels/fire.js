// This panel chooses what each gun fires at, and shows the odds first.

import { linesOfFire } from "../board/marks.js";
import { button, disable, fill, h, primaryButton } from "../dom.js";
import { capital, count, gunTrouble } from "../words.js";
import { tip } from "./coach.js";
import { makePanel, sentences } from "./layout.js";
import { expectedHits, oddsCard, shotLine, threatLine } from "./odds.js";

/**
 * @param {Preview} choice
 * @param {Shot} shot
 */
const fires = (choice, { gun, target }) => choice.shots.some((shot) => shot.gun === gun && shot.target === target);

/** @type {(context: PanelContext, id: string, choices: Preview[], tipName: string) => Panel} */
function firePanel(context, id, choices, tipName) {
  const { view, board } = context;
  const aircraft = view.aircraft[id];
  /** @param {Preview} choice */
  const worth = (choice) => expectedHits(choice.shots) + 1e-6 * choice.shots.length;
  let chosen = choices.reduce((best, choice) => (worth(choice) > worth(best) ? choice : best));
  const singles = choices.filter(({ shots }) => shots.length === 1).map(({ shots }) => shots[0]);
  const fire = primaryButton("Fire", () => context.play(chosen.order));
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
    const threats = chosen.exposed_to.map((shot) => threatLine(view, shot));
    fill(replies, sentences("span", "loss", threats));
    disable(fire, chosen.shots.length ? null : "No gun is aimed at anything.");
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

  show();
  board.frameOn([aircraft.at, ...singles.map(({ target }) => view.aircraft[target].at)]);
  const guns = aircraft.piece ? fieldset("front") : aircraft.guns.map(fieldset);
  const hold = button("Hold fire", () => context.play("hold"));
  return makePanel(
    [singles.length > 0 && !aircraft.piece && tip(tipName), guns],
    [replies, singles.length > 0 && fire, hold],
  );
}

/**
 * Offer this panel in a game.
 * @param {(view: View, id: string) => string} title names the decision.
 * @param {(view: View, id: string) => string} tipName names its tip, which by default has the same name.
 * @returns {PanelKind}
 */
export const firePanelKind = (title, tipName = title) => ({
  question: "choices",
  title,
  make: (context, id, choices) => firePanel(context, id, choices, tipName(context.view, id)),
});
