// These parts of the table game's form say who fell and why, each man's fate, and any other points.

import { badge } from "../art/aircraft.js";
import { button, fill, h } from "../dom.js";
import { SIDES } from "../words.js";
import { sideOf } from "./flier.js";
import { field, fields, input, redraw, row, select, tick } from "./parts.js";
import { hasHits } from "./table_crews.js";
import { LAST_TURN } from "./table_hits.js";

const FATES = [
  ["flying", "Choose one"],
  ["dead", "Killed"],
  ["home", "Got home"],
  ["prisoner", "Prisoner"],
];

/** @param {TableContext} context */
export function endings({ form, game, nameOf, changed }) {
  const element = h("div", { class: "seats" });
  const ways = new Map(game.table.ways);

  /**
   * @template {object} Part
   * @param {Part} part
   * @param {Partial<Part>} change
   */
  function take(part, change) {
    Object.assign(part, change);
    draw();
    changed();
  }

  /**
   * The turn starts as the last in which it was hit. If only one section was hit then, that is the fatal one.
   * @param {TableCrew} crew
   * @param {string} name
   */
  function chooseWay(crew, name) {
    const [way, hits] = [ways.get(name), form.hits.filter(({ target }) => target === crew.aircraft)];
    const turn = way?.turn && way.status === "down" ? Math.max(1, ...hits.map((each) => each.turn)) : null;
    const struck = [...new Set(hits.filter((each) => each.turn === turn).map(({ section }) => section))];
    const ending = { way: name, turn, sections: way?.sections && struck.length === 1 ? struck : [] };
    take(crew, way?.status === "down" ? { ending } : { ending, fate: "flying", credited_to: null });
  }

  /**
   * Return a box for each section that was hit in the fatal turn.
   * @param {TableCrew} crew
   * @param {string} title
   */
  function fatalSections({ aircraft, ending }, title) {
    const isStruck = (/** @type {string} */ name) =>
      form.hits.some(({ target, turn, section }) => target === aircraft && turn === ending.turn && section === name);
    const boxes = game.table.sections
      .filter(([name]) => isStruck(name) || ending.sections.includes(name))
      .map(([name, words]) =>
        tick(words, ending.sections.includes(name), (isFatal) => {
          const others = ending.sections.filter((each) => each !== name);
          take(ending, { sections: isFatal ? [...others, name] : others });
        }),
      );
    const none = h("small", {}, "It has no hit in that turn. Enter the hits above.");
    return h("fieldset", { class: "fatal-sections" }, h("legend", {}, title), boxes.length ? boxes : none);
  }

  /** @param {TableCrew} crew */
  function crewFields(crew) {
    const { aircraft, ending } = crew;
    const way = ways.get(ending.way);
    const isDown = way?.status === "down";
    const firers = new Set(form.hits.filter(({ target }) => target === aircraft).map(({ firer }) => firer));
    if (crew.credited_to) firers.add(crew.credited_to);
    const claimants = [["", "As the rules say"], ...[...firers].map((each) => [each, nameOf(each)])];
    const sections = h("div");
    const drawSections = () => fill(sections, way?.sections ? fatalSections(crew, way.sections) : null);
    drawSections();
    // Only the sections are drawn again, so the next control is still there when the player taps it.
    const turn = input("number", ending.turn, { min: 1, max: LAST_TURN, required: true }, (typed) => {
      ending.turn = Number(typed) || null;
      drawSections();
      changed();
    });
    const wayNames = [...ways].map(([name, { words }]) => [name, words]);
    const chosenWay = select(wayNames, ending.way, (name) => chooseWay(crew, name));
    const fate = select(FATES, crew.fate, (chosen) => take(crew, { fate: chosen }));
    const credit = select(claimants, crew.credited_to, (to) => take(crew, { credited_to: to || null }));
    const hasRivalClaims = firers.size > 1 || Boolean(crew.credited_to);
    return h(
      "fieldset",
      {},
      h("legend", {}, badge(sideOf(crew)), ` ${nameOf(aircraft)}`),
      fields(
        field("Ending", chosenWay),
        way?.turn ? field(way.turn, turn) : null,
        isDown && [field("The pilot's fate", fate), hasRivalClaims && field("The kill goes to", credit)],
      ),
      sections,
      row(
        crew.fate !== "dead" && tick("Pilot wounded", crew.wounded, (wounded) => take(crew, { wounded })),
        !hasHits(form, crew) && tick("Fired or was fired on", crew.engaged, (engaged) => take(crew, { engaged })),
      ),
    );
  }

  function draw() {
    const sides = [["", "Neither"], ...Object.entries(SIDES)];
    const resigned = select(sides, form.resigned, (side) => take(form, { resigned: side || null }));
    redraw(element, form.crews.map(crewFields), fields(field("The side that resigned", resigned)));
  }
  return { element, draw };
}

/** @param {TableContext} context */
export function otherPoints({ form, nameOf, changed }) {
  const element = h("div", { class: "seats" });

  /** @param {TableGame["other_points"]} entries */
  function keep(entries) {
    form.other_points = entries;
    draw();
    changed();
  }

  /** @param {TableGame["other_points"][number]} entry */
  function entryFields(entry) {
    /** @param {Partial<typeof entry>} change */
    function take(change) {
      Object.assign(entry, change);
      changed();
    }
    const whom = [...Object.entries(SIDES), ...form.crews.map(({ aircraft }) => [aircraft, nameOf(aircraft)])];
    const limits = { min: -1000, max: 1000, step: "any", required: true };
    const to = select(whom, entry.to, (chosen) => take({ to: chosen }));
    const points = input("number", entry.points, limits, (typed) => take({ points: Number(typed) }));
    const reason = input("text", entry.reason, { maxlength: 200 }, (typed) => take({ reason: typed }));
    const remove = () => keep(form.other_points.filter((each) => each !== entry));
    const removal = button("Remove", remove, { class: "beside-fields" });
    return fields(field("To", to), field("Points", points), field("For", reason), removal);
  }

  function draw() {
    const add = () => keep([...form.other_points, { to: "allied", points: 1, reason: "" }]);
    const note = h(
      "small",
      {},
      "These are for holding a sector, for a mission, or for an award by the table's judgement.",
    );
    redraw(element, note, form.other_points.map(entryFields), row(button("Add points", add)));
  }
  return { element, draw };
}
