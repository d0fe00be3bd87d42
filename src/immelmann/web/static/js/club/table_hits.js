// This part of the table game's form takes the hits. Choose the turn, who fires and at whom, and tap once for each hit.

import { button, h } from "../dom.js";
import { count } from "../words.js";
import { sideOf } from "./flier.js";
import { field, fields, input, redraw, row, select, tick } from "./parts.js";

export const LAST_TURN = 200;
const MOST_HITS = 99;

/**
 * @param {TableContext} context
 * @param {() => void} drawEndings draws the part of the form that depends on the hits.
 */
export function hitPad({ form, shot, game, nameOf, changed }, drawEndings) {
  const { sections, note } = game.table;

  /** @param {string} section */
  const entryFor = (section) =>
    form.hits.find(
      (each) =>
        each.section === section &&
        Object.entries(shot).every(([key, value]) => each[/** @type {keyof TableShot} */ (key)] === value),
    );

  /**
   * @param {TableHits} entry
   * @param {number} hits are added to it, and may be negative.
   */
  function addHits(entry, hits) {
    entry.hits = Math.min(MOST_HITS, entry.hits + hits);
    form.hits = [...new Set([...form.hits, entry])].filter((each) => each.hits > 0);
    draw();
    drawEndings();
    changed();
  }

  /** @param {Partial<TableShot>} change */
  function aim(change) {
    Object.assign(shot, change);
    draw();
    changed();
  }

  /** @param {number} number */
  const aimInTurn = (number) => aim({ turn: Math.max(1, Math.min(LAST_TURN, Math.round(number) || 1)) });
  const showTurn = () => {
    turn.value = String(shot.turn);
  };
  // The turn is taken up as it is typed. To draw again as it lost the focus would swallow the tap that took it.
  /** @type {HTMLInputElement} */
  const turn = input("number", shot.turn, { min: 1, max: LAST_TURN, onchange: showTurn }, (typed) =>
    aimInTurn(Number(typed)),
  );

  /**
   * @param {string} words
   * @param {number} step
   */
  const turnButton = (words, step) =>
    button(words, () => {
      aimInTurn(shot.turn + step);
      showTurn();
    });
  const turnRow = row(field("Turn", turn), turnButton("Turn before", -1), turnButton("Next turn", 1));
  const pad = h("div");

  /** @param {string[]} place has a section's name and its words. */
  function hitButton([section, words]) {
    const hits = entryFor(section)?.hits;
    const add = () => addHits(entryFor(section) ?? { ...shot, section, hits: 0 }, 1);
    const taken = form.hits.filter((each) => each.target === shot.target && each.section === section);
    const inAll = taken.reduce((sum, each) => sum + each.hits, 0);
    const counts = [hits ? h("b", {}, ` +${hits}`) : null, inAll ? h("small", {}, `${inAll} in all`) : null];
    return button([words, ...counts], add, {
      "aria-label": `Add a hit${section && `: ${words}`}`,
    });
  }

  /** @param {TableHits} entry */
  function entryLine(entry) {
    const { firer, target, hits, section, rear_gun } = entry;
    const place = sections.find(([name]) => name === section)?.[1].toLowerCase();
    const words = `${nameOf(firer)}, at ${nameOf(target)}${rear_gun ? ", by the rear gun" : ""}`;
    const what = `${count(hits, "hit")}${place ? ` on the ${place}` : ""}`;
    const less = button("−", () => addHits(entry, -1), { "aria-label": `Take away one of ${what}, ${words}` });
    return h("li", {}, h("span", {}, h("b", {}, what), h("small", {}, words)), less);
  }

  function entered() {
    const turns = [...new Set(form.hits.map((each) => each.turn))].sort((a, b) => b - a);
    return turns.flatMap((number) => [
      h("h3", {}, `Turn ${number}`),
      h("ul", {}, form.hits.filter((each) => each.turn === number).map(entryLine)),
    ]);
  }

  function draw() {
    const firer = form.crews.find(({ aircraft }) => aircraft === shot.firer) ?? form.crews[0];
    const enemies = form.crews.filter((each) => sideOf(each) !== sideOf(firer));
    turnRow.hidden = !enemies.length;
    if (!enemies.length) return redraw(pad, h("p", { class: "empty" }, "First give each side an aircraft."));
    shot.firer = firer.aircraft;
    shot.target = (enemies.find(({ aircraft }) => aircraft === shot.target) ?? enemies[0]).aircraft;
    const options = (/** @type {TableCrew[]} */ crews) => crews.map(({ aircraft }) => [aircraft, nameOf(aircraft)]);
    const firers = select(options(form.crews), shot.firer, (value) => aim({ firer: value, rear_gun: false }));
    const targets = select(options(enemies), shot.target, (target) => aim({ target }));
    redraw(
      pad,
      fields(field("Who fires", firers), field("At", targets)),
      tick("With the observer's rear gun", shot.rear_gun, (rear_gun) => aim({ rear_gun })),
      h(
        "div",
        { class: "hit-buttons", role: "group", "aria-label": "Hits" },
        (sections.length ? sections : [["", "One more hit"]]).map(hitButton),
      ),
      h("small", {}, `Tap once for each hit. ${note}`),
      entered(),
    );
  }
  return { element: h("div", { class: "hit-pad" }, turnRow, pad), draw };
}
