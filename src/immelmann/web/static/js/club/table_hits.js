// This part of the table game's form takes the hits. Choose the turn, who fires and at whom, and tap once for each hit.

import { button, h } from "../dom.js";
import { count } from "../words.js";
import { sideOf } from "./flier.js";
import { field, fields, input, redraw, row, select, tick } from "./parts.js";

const [LAST_TURN, MOST_HITS] = [200, 99];

/**
 * @param {TableContext} context
 * @param {() => void} drawEndings draws the part of the form that depends on the hits.
 */
export function hitPad({ form, game, nameOf, changed }, drawEndings) {
  const element = h("div", { class: "hit-pad" });
  const shot = { turn: Math.max(1, ...form.hits.map(({ turn }) => turn)), firer: "", target: "", rear_gun: false };
  const sections = game().table.sections;

  /** @param {string} section */
  const entryFor = (section) =>
    form.hits.find(
      (each) =>
        each.section === section &&
        Object.entries(shot).every(([key, value]) => each[/** @type {keyof typeof shot} */ (key)] === value),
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

  /** @param {Partial<typeof shot>} change */
  function aim(change) {
    Object.assign(shot, change);
    draw();
  }

  /** @param {string[]} place has a section's name and its words. */
  function hitButton([section, words]) {
    const hits = entryFor(section)?.hits;
    const add = () => addHits(entryFor(section) ?? { ...shot, section, hits: 0 }, 1);
    return button([words, hits ? h("b", {}, ` ${hits}`) : null], add, {
      "aria-label": `Add a hit${section && `: ${words}`}`,
    });
  }

  /** @param {TableHits} entry */
  function entryLine(entry) {
    const { firer, target, hits, section, rear_gun } = entry;
    const place = sections.find(([name]) => name === section)?.[1].toLowerCase();
    const words = `${nameOf(firer)} at ${nameOf(target)}${rear_gun ? ", by the rear gun" : ""}`;
    const what = `${count(hits, "hit")}${place ? ` on the ${place}` : ""}`;
    const less = button("−", () => addHits(entry, -1), { "aria-label": `Take away one of ${what}, ${words}` });
    return h("li", {}, h("span", {}, h("b", {}, what), h("small", {}, words)), less);
  }

  function entered() {
    const turns = [...new Set(form.hits.map(({ turn }) => turn))].sort((a, b) => b - a);
    return turns.flatMap((turn) => [
      h("h3", {}, `Turn ${turn}`),
      h("ul", {}, form.hits.filter((each) => each.turn === turn).map(entryLine)),
    ]);
  }

  function draw() {
    const firer = form.crews.find(({ aircraft }) => aircraft === shot.firer) ?? form.crews[0];
    const enemies = form.crews.filter((each) => sideOf(each) !== sideOf(firer));
    if (!enemies.length) return redraw(element, h("p", { class: "empty" }, "First give each side an aircraft."));
    shot.firer = firer.aircraft;
    shot.target = (enemies.find(({ aircraft }) => aircraft === shot.target) ?? enemies[0]).aircraft;
    const options = (/** @type {TableCrew[]} */ crews) => crews.map(({ aircraft }) => [aircraft, nameOf(aircraft)]);
    const toTurn = (/** @type {number} */ turn) =>
      aim({ turn: Math.max(1, Math.min(LAST_TURN, Math.round(turn) || 1)) });
    /** @type {HTMLInputElement} */
    const turn = input("number", shot.turn, { min: 1, max: LAST_TURN, onchange: () => toTurn(turn.valueAsNumber) });
    redraw(
      element,
      row(
        field("Turn", turn),
        button("Turn before", () => toTurn(shot.turn - 1)),
        button("Next turn", () => toTurn(shot.turn + 1)),
      ),
      fields(
        field(
          "Who fires",
          select(options(form.crews), shot.firer, (value) => aim({ firer: value, rear_gun: false })),
        ),
        field(
          "At",
          select(options(enemies), shot.target, (target) => aim({ target })),
        ),
      ),
      tick("With the observer's rear gun", shot.rear_gun, (rear_gun) => aim({ rear_gun })),
      h(
        "div",
        { class: "hit-buttons", role: "group", "aria-label": "Hits" },
        (sections.length ? sections : [["", "One more hit"]]).map(hitButton),
      ),
      h("small", {}, `Tap once for each hit. ${game().table.note}`),
      entered(),
    );
  }
  return { element, draw };
}
