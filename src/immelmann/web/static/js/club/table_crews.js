// This part of the table game's form says who flew.

import { badge } from "../art/aircraft.js";
import { button, fill, h } from "../dom.js";
import { capital } from "../words.js";
import { fetchPilots, flierFields, NO_NAME_YET, pilotsFor, sideOf } from "./flier.js";
import { field, fields, given, input, NATIONS, redraw, row, select, suggestions, troubleLine } from "./parts.js";

const MOST_A_SIDE = 8;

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
 * @param {TableContext} context
 * @param {ListedMember[]} members
 * @param {() => void} drawTheRest draws the parts of the form that name the aircraft.
 */
export function whoFlew({ form, changed }, members, drawTheRest) {
  const [element, trouble] = [h("div", { class: "seats" }), troubleLine()];
  function named() {
    drawTheRest();
    changed();
  }

  /**
   * Give a member's seat his leading pilot, and that pilot's aircraft.
   * @param {TableCrew} crew
   */
  async function suggestPilot(crew) {
    await fetchPilots([crew]).catch((error) => fill(trouble, capital(error.message)));
    const pilot = pilotsFor(crew).find(({ id }) => !form.crews.some((other) => other.pilot === id));
    if (crew.member)
      Object.assign(crew, pilot ? { pilot: pilot.id, type: crew.type || pilot.aircraft } : { new_pilot: NO_NAME_YET });
    draw();
    named();
  }

  /** @param {string} nation */
  function add(nation) {
    let number = 1;
    while (form.crews.some(({ aircraft }) => aircraft === `plane${number}`)) number++;
    const member =
      members.find(({ id, active }) => active && !form.crews.some((each) => each.member === id))?.id ?? null;
    const flier = {
      aircraft: `plane${number}`,
      nation,
      member,
      guest: member ? "" : "Guest",
      pilot: null,
      new_pilot: "",
    };
    form.crews.push(newCrew(flier, ""));
    return suggestPilot(form.crews[form.crews.length - 1]);
  }

  /** @param {TableCrew} crew */
  function remove(crew) {
    const { aircraft } = crew;
    form.crews = form.crews.filter((each) => each !== crew);
    form.other_points = form.other_points.filter(({ to }) => to !== aircraft);
    for (const each of form.crews) if (each.credited_to === aircraft) each.credited_to = null;
    draw();
    named();
  }

  /**
   * @param {TableCrew} crew
   * @param {number} index
   */
  function crewFields(crew, index) {
    /** @param {"player" | "pilot" | "name"} what */
    function flierChanged(what) {
      if (what === "player") return suggestPilot(crew);
      if (what === "pilot") draw();
      named();
    }
    const type = input("text", crew.type, { maxlength: 40, required: true, list: "types" }, (value) => {
      crew.type = value;
      named();
    });
    const nation = select(NATIONS.slice(0, -1), crew.nation, (value) => {
      crew.nation = value;
      changed();
    });
    const hasHits = () => form.hits.some(({ firer, target }) => [firer, target].includes(crew.aircraft));
    const removal = () =>
      hasHits() ? fill(trouble, `First take away the hits by and on aircraft ${index + 1}.`) : remove(crew);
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
