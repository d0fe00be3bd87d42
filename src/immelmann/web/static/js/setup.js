// The set-up dialog chooses who flies what in a scenario, and under which variants and house rules.

import { linkTo, shell } from "./addresses.js";
import { aidsSwitch } from "./aids.js";
import { button, byId, fill, h } from "./dom.js";
import { houseRuleSwitches, houseRulesAmong, namesAmong, withRoomFor } from "./house_rules/offered.js";
import { paceChoice } from "./pace.js";
import { playerChoices } from "./players.js";
import { startGame } from "./saved_games.js";
import { isSame } from "./shelf/store.js";
import { ownCharts } from "./user_files.js";

/**
 * Make a switch for each variant. One that the others rule out is off and disabled, and says why.
 * @param {Variant[]} variants
 * @param {string[]} preset are the scenario's own variants.
 */
export function switches(variants, preset) {
  const rows = variants.map((variant) => ({
    variant,
    box: h("input", {
      type: "checkbox",
      role: "switch",
      name: "variants",
      value: variant.name,
      checked: preset.includes(variant.name),
      onchange: () => change(variant),
    }),
    why: h("small", { class: "alert" }),
  }));

  /** @param {Variant} variant */
  function objection({ name, needs, clashes }) {
    for (const { variant: other, box } of rows) {
      const clash = clashes[other.name] ?? other.clashes[name];
      if (box.checked && clash) return `Not with the ${other.title}: ${clash}.`;
      if (!box.checked && needs.includes(other.name)) return `Needs the ${other.title}.`;
    }
    return "";
  }

  function update() {
    for (const { variant, box, why } of rows) {
      why.textContent = objection(variant);
      box.disabled = Boolean(why.textContent);
      box.checked &&= !box.disabled;
    }
  }

  /**
   * A variant that turns on others sets their switches, and is itself on just while all of them are.
   * @param {Variant} changed
   */
  function change(changed) {
    const boxOf = (/** @type {string} */ name) => rows.filter(({ variant }) => variant.name === name)[0].box;
    for (const name of changed.includes) boxOf(name).checked = boxOf(changed.name).checked;
    for (const { variant, box } of rows) {
      if (variant.includes.length) box.checked = variant.includes.every((name) => boxOf(name).checked);
    }
    update();
  }

  update();
  for (const variant of variants.filter(({ name }) => preset.includes(name))) change(variant);
  return rows.map(({ variant: { title, summary, credit }, box, why }) =>
    h("label", { class: "variant" }, box, h("span", {}, h("b", {}, title), summary, h("small", {}, `${credit}.`), why)),
  );
}

/**
 * Return the variants that are switched on, less those that another of them turns on.
 * @param {Element} form
 * @param {Variant[]} variants
 */
export function variantsOn(form, variants) {
  const on = variants.filter(({ name }) => form.querySelector(`[name=variants][value="${name}"]:checked`));
  return on.map(({ name }) => name).filter((name) => !on.some(({ includes }) => includes.includes(name)));
}

/**
 * @param {string | Draft} scenario
 * @param {Opening} opening
 * @param {RuleSystem} ruleSystem
 * @param {string[]} levels
 * @param {string} [rulesPage] is the game's page in the manual, if it has one.
 * @param {object} [chosen] is what the player has already chosen.
 * @param {Side} [chosen.side] is the side that he is offered.
 * @param {{variants: (string | HouseRule)[], charts?: Record<string, string>}} [chosen.trial] has further variants that
 *   are on from the start, and the charts to offer in place of his own.
 */
export function openSetup(scenario, opening, ruleSystem, levels, rulesPage, { side, trial } = {}) {
  const { name: rules, title, note, variants } = ruleSystem;
  const charts = trial ? trial.charts : ownCharts(rules);
  const [whose, how] = isSame(charts, ownCharts(rules))
    ? ["Your charts", "Lay your own values over ours."]
    : ["The link's charts", "Lay the values that came with the house rule over ours."];
  const preset = [...(trial?.variants ?? []), ...opening.scenario.variants];
  const houseRules = houseRuleSwitches(ruleSystem, houseRulesAmong(preset), charts);
  const dialog = /** @type {HTMLDialogElement} */ (byId("setup"));
  const trouble = h("p", { class: "alert", role: "alert" });
  const players = playerChoices(opening, levels, side);
  const pace = paceChoice();
  const own = h("input", { type: "checkbox", role: "switch", checked: true });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const on = [...new FormData(form).getAll("variants"), ...houseRules.on().map(({ name }) => name)];
    const written = opening.scenario.variants.map((each) => (typeof each === "string" ? each : String(each.name)));
    const request = {
      scenario: withRoomFor(scenario, houseRules.on()),
      variants: [...variantsOn(form, variants), ...houseRules.on()],
      without: written.filter((name) => !on.includes(name)),
      seats: players.seats(),
      charts: own.checked ? charts : undefined,
      deadline_days: pace.days(),
    };
    startGame(request).catch((error) => fill(trouble, error.message));
  };
  const cancel = button("Cancel", () => dialog.close());
  const form = h(
    "form",
    { onsubmit: submit },
    h("h2", { id: "setup-title" }, opening.scenario.title),
    h("p", {}, opening.scenario.briefing),
    h(
      "p",
      { class: "reminder" },
      h("a", { href: rulesPage ? linkTo(`/docs/${rulesPage}`) : null }, title),
      `. ${note}`,
    ),
    charts && h("label", { class: "variant" }, own, h("span", {}, h("b", {}, whose), how)),
    houseRules.preset.length > 0 && h("fieldset", {}, h("legend", {}, "House rules"), houseRules.preset),
    players.element,
    !shell && pace.element,
    aidsSwitch(),
    variants.length > 0 && h("fieldset", {}, h("legend", {}, "Variants"), switches(variants, namesAmong(preset))),
    houseRules.others.length > 0 &&
      h("details", {}, h("summary", {}, `Add a house rule (${houseRules.others.length} on offer)`), houseRules.others),
    trouble,
    h("div", { class: "answers" }, h("button", { class: "primary" }, "Take off"), cancel),
  );
  fill(dialog, form);
  dialog.showModal();
}
