// This is the form that starts a comparison in the lab.

import { byId, fill, h } from "../dom.js";
import { callWithKey } from "../saved_games.js";
import { ownCharts, sentToTheLab } from "../user_files.js";
import { capital } from "../words.js";

/** @type {RuleSystem[]} */
const ruleSystems = JSON.parse(byId("library").textContent ?? "");
const [scenario, aircraft, rating, value, bot, games, seed, compareCharts] = [
  ..."scenario aircraft rating value bot games seed compare-charts".split(" "),
].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
const draft = sentToTheLab();
const openings = [
  ...ruleSystems.flatMap((ruleSystem) => ruleSystem.scenarios),
  ...(draft ? [{ ...draft.opening, name: "" }] : []),
];
const opening = () => openings.filter(({ name }) => name === scenario.value)[0];
const ruleSystem = () => ruleSystems.filter(({ name }) => name === opening().scenario.rules)[0];

function showRatings() {
  const { card } = opening().aircraft[aircraft.value];
  const named = (/** @type {string} */ key) => `${capital(key.replace("_", " "))} (now ${card[key]})`;
  const options = Object.keys(card).map((key) => new Option(named(key), key));
  fill(rating, new Option("No change", ""), options);
}

function showScenario() {
  const ticks = ruleSystem().variants.map(({ name, title, summary }) =>
    h(
      "label",
      { class: "tick" },
      h("input", { type: "checkbox", name: "compare", value: name }),
      h("span", {}, h("b", {}, title), `. ${summary}`),
    ),
  );
  fill(byId("variants"), ticks);
  aircraft.replaceChildren(...opening().scenario.aircraft.map(({ id, name }) => new Option(name, id)));
  byId("own-charts").hidden = !ownCharts(ruleSystem().name);
  showRatings();
}

/** @param {Event} event */
async function submit(event) {
  event.preventDefault();
  const compare = new FormData(/** @type {HTMLFormElement} */ (event.target)).getAll("compare");
  const needed = ruleSystem().variants.flatMap(({ name, needs }) => (compare.includes(name) ? needs : []));
  if (Boolean(rating.value) !== Boolean(value.value.trim())) throw new Error("Give both a rating and its new value.");
  const written = value.value.includes(",") && !value.value.includes("[") ? `[${value.value}]` : value.value;
  const { id } = await callWithKey("/ui/lab", {
    scenario: scenario.value || draft?.scenario,
    compare,
    variants: needed.filter((name) => !compare.includes(name)),
    ratings: rating.value ? [`${aircraft.value}.${rating.value}=${written}`] : [],
    [compareCharts.checked ? "compare_charts" : "charts"]: ownCharts(ruleSystem().name),
    bot: bot.value,
    games: games.valueAsNumber,
    seed: seed.valueAsNumber,
  });
  location.assign(`/lab/${id}`);
}

if (draft) {
  scenario.prepend(h("option", { value: "" }, `${draft.opening.scenario.title} (from the editor)`));
  scenario.value = "";
}
scenario.onchange = showScenario;
aircraft.onchange = showRatings;
byId("question").onsubmit = (event) => submit(event).catch((error) => fill(byId("trouble"), capital(error.message)));
showScenario();
