// This part of the table game's form says who flew.

import { badge } from "../art/aircraft.js";
import { button, fill, h } from "../dom.js";
import { capital } from "../words.js";
import { fetchPilots, flierFields, NO_NAME_YET, pilotOf, pilotsFor, sideOf } from "./flier.js";
import {
  attempt,
  field,
  fields,
  given,
  input,
  MOST_A_SIDE,
  NATIONS,
  redraw,
  row,
  select,
  suggestions,
  troubleLine,
} from "./parts.js";

/**
 * Return a crew that has flown to the end unharmed.
 * @param {Flier} flier
 * @param {string} type
 * @returns {TableCrew}
 */
export const newCrew = (flier, type) => ({
  ...flier,
  type,
  ending: { way: "flying", turn: null, sections: [] },
  fate: "flying",
  wounded: false,
  engaged: true,
  credited_to: null,
});

/**
 * Return whether a crew has scored or taken a hit.
 * @param {TableGame} form
 * @param {TableCrew} crew
 */
export const hasHits = ({ hits }, { aircraft }) => hits.some(({ firer, target }) => [firer, target].includes(aircraft));

/**
 * @param {TableContext} context
 * @param {ListedMember[]} members
 * @param {Member} me
 * @param {() => void} drawTheRest draws the parts of the form that name the aircraft.
 */
export function whoFlew({ form, changed }, members, me, drawTheRest) {
  const [element, trouble] = [h("div", { class: "seats" }), troubleLine()];
  /** @type {Set<TableCrew>} Nobody has typed these crews' types, so each is the one that its pilot usually flies. */
  const untyped = new Set();
  function renamed() {
    drawTheRest();
    changed();
  }

  /** @param {TableCrew} crew */
  function pilotChanged(crew) {
    if (untyped.has(crew)) crew.type = pilotOf(crew)?.aircraft ?? "";
    draw();
    renamed();
  }

  /**
   * Give a member's seat his leading pilot.
   * @param {TableCrew} crew
   */
  async function suggestPilot(crew) {
    await fetchPilots([crew]).catch((error) => fill(trouble, capital(error.message)));
    const pilot = pilotsFor(crew).find(({ id }) => !form.crews.some((other) => other.pilot === id));
    if (crew.member) Object.assign(crew, pilot ? { pilot: pilot.id } : { new_pilot: NO_NAME_YET });
    pilotChanged(crew);
  }

  /** @param {string} nation */
  function add(nation) {
    let number = 1;
    while (form.crews.some(({ aircraft }) => aircraft === `plane${number}`)) number++;
    const unseated = [me, ...members].filter(({ id }) => !form.crews.some((each) => each.member === id));
    const member = unseated.find(({ active }) => active)?.id ?? null;
    const flier = {
      aircraft: `plane${number}`,
      nation,
      member,
      guest: member ? "" : "Guest",
      pilot: null,
      new_pilot: "",
    };
    const crew = newCrew(flier, "");
    form.crews.push(crew);
    untyped.add(crew);
    return suggestPilot(crew);
  }

  /** @param {TableCrew} crew */
  function remove(crew) {
    const { aircraft } = crew;
    form.crews = form.crews.filter((each) => each !== crew);
    form.other_points = form.other_points.filter(({ to }) => to !== aircraft);
    for (const each of form.crews) if (each.credited_to === aircraft) each.credited_to = null;
    draw();
    renamed();
  }

  /**
   * @param {TableCrew} crew
   * @param {number} index
   */
  function crewFields(crew, index) {
    /** @type {FlierChanged} */
    function flierChanged(what) {
      if (what === "player") suggestPilot(crew);
      else if (what === "pilot") pilotChanged(crew);
      else renamed();
    }
    const type = input("text", crew.type, { maxlength: 40, required: true, list: "types" }, (value) => {
      crew.type = value;
      untyped.delete(crew);
      renamed();
    });
    const nation = select(NATIONS.slice(0, -1), crew.nation, (value) => {
      crew.nation = value;
      changed();
    });
    const removal = attempt(trouble, () => {
      if (hasHits(form, crew)) throw new Error(`First take away the hits by and on aircraft ${index + 1}.`);
      remove(crew);
    });
    return h(
      "fieldset",
      {},
      h("legend", {}, badge(sideOf(crew)), ` Aircraft ${index + 1}`),
      fields(
        flierFields(crew, members, flierChanged),
        Boolean(crew.new_pilot) && sideOf(crew) === "allied" && field("His nation", nation),
        field("Type", type),
        button("Remove", removal, { "aria-label": `Remove aircraft ${index + 1}`, class: "beside-fields" }),
      ),
    );
  }

  function draw() {
    /**
     * @param {string} words
     * @param {string} nation
     */
    const adding = (words, nation) =>
      form.crews.filter((each) => sideOf(each) === (nation === "german" ? nation : "allied")).length < MOST_A_SIDE &&
      button(words, () => add(nation));
    fill(trouble);
    const buttons = row(adding("Add an Allied aircraft", "british"), adding("Add a German aircraft", "german"));
    redraw(element, form.crews.map(crewFields), trouble, buttons, suggestions("types", given.types));
  }
  draw();
  return element;
}
