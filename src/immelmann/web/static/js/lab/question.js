// This is the form that starts a comparison in the lab.

import { byId, fill, h } from "../dom.js";
import { offeredRules } from "../house_rules/offered.js";
import { aboutLevels } from "../levels.js";
import { leaveFor, once } from "../once.js";
import { callWithKey } from "../saved_games.js";
import { call } from "../server.js";
import { showError } from "../trouble.js";
import { LAB_FORM, ownCharts, sentToTheLab, stored } from "../user_files.js";
import { capital } from "../words.js";
import { showSettings, sweepChoices } from "./sweep.js";

/** @type {RuleSystem[]} */
const ruleSystems = JSON.parse(byId("library").textContent ?? "");
const [scenario, aircraft, rating, value, bot, games, seed, compareCharts] = [
  ..."scenario aircraft rating value bot games seed compare-charts".split(" "),
].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
const form = /** @type {HTMLFormElement} */ (byId("question"));
let draft = sentToTheLab();
/** @type {Record<string, {name: string, ratings: Record<string, unknown>}>} */
let flight = {};
/** @type {Record<"aircraft" | "rating" | "setting" | "values", string> | undefined} These wait for their lists. */
let awaited;
let listsShown = Promise.resolve();

const describeLevel = () => fill(byId("about-level"), aboutLevels([bot.value]));

const ruleSystem = () =>
  ruleSystems.filter(({ name, scenarios }) =>
    scenario.value ? scenarios.some((each) => each.name === scenario.value) : name === draft?.rules,
  )[0];

/** Return what can be ticked: the game's variants, and then the house rules on offer. */
const changes = () => [
  ...ruleSystem().variants.map((variant) => ({ ...variant, rule: undefined })),
  ...offeredRules(ruleSystem()).map(({ rule, sentences, needs }) => ({
    name: `house rule ${rule.name}`,
    title: `House rule: ${rule.title}`,
    summary: rule.summary ?? sentences.join(" "),
    needs,
    rule,
  })),
];

/** Return what the user has set up. This tab keeps it, since a browser cannot restore fields that a script made. */
const choices = () => ({
  scenario: scenario.value,
  compare: new FormData(form).getAll("compare"),
  compareCharts: compareCharts.checked,
  aircraft: awaited?.aircraft ?? aircraft.value,
  rating: awaited?.rating ?? rating.value,
  value: value.value,
  setting: (awaited ?? sweepChoices()).setting,
  values: (awaited ?? sweepChoices()).values,
  bot: bot.value,
  games: games.value,
  seed: seed.value,
});

const keepChoices = () => sessionStorage.setItem(LAB_FORM, JSON.stringify(choices()));

/**
 * Choose an option of a list, or its first if that one is not offered.
 * @param {HTMLInputElement} list
 * @param {string} wanted
 */
function choose(list, wanted) {
  const offered = [...list.querySelectorAll("option")].map((option) => option.value);
  list.value = offered.includes(wanted) ? wanted : offered[0];
}

/** @param {string} wanted */
function showRatings(wanted) {
  const options = Object.entries(flight[aircraft.value]?.ratings ?? {}).map(
    ([key, now]) => new Option(`${capital(key.replaceAll("_", " "))} (now ${[now].flat().join("/")})`, key),
  );
  fill(rating, new Option("No change", ""), options);
  choose(rating, wanted);
}

/**
 * Show the chosen scenario's variants and aircraft, and keep whichever of the wanted choices it allows.
 * @param {ReturnType<typeof choices>} wanted
 */
async function showScenario(wanted) {
  awaited = wanted;
  aircraft.disabled = rating.disabled = true;
  const ticks = changes().map(({ name, title, summary }) =>
    h(
      "label",
      { class: "tick" },
      h("input", { type: "checkbox", name: "compare", value: name, checked: wanted.compare.includes(name) }),
      h("span", {}, h("b", {}, title), `. ${summary}`),
    ),
  );
  fill(byId("variants"), ticks);
  const charts = ownCharts(ruleSystem().name);
  byId("own-charts").hidden = !charts;
  compareCharts.checked = Boolean(charts) && wanted.compareCharts;
  const answer = await call("/ui/lab/aircraft", undefined, { scenario: scenario.value || draft, charts });
  if (awaited !== wanted) return;
  awaited = undefined;
  aircraft.disabled = rating.disabled = false;
  fill(byId("trouble"), answer.problem && `This scenario cannot be played: ${answer.problem}`);
  flight = answer.aircraft;
  fill(
    aircraft,
    Object.entries(flight).map(([id, { name }]) => new Option(name, id)),
  );
  choose(aircraft, wanted.aircraft);
  showRatings(wanted.rating);
  showSettings(answer.settings, wanted);
  if (wanted.rating && !rating.value) value.value = "";
}

/** Show the form as this tab last had it, with the editor's draft as that stands now. */
function restore() {
  draft = sentToTheLab();
  scenario.querySelector("option[value='']")?.remove();
  if (draft) scenario.prepend(h("option", { value: "" }, `${draft.title || "My scenario"} (from the editor)`));
  const wanted = stored(sessionStorage, LAB_FORM) ?? { ...choices(), scenario: "" };
  choose(scenario, wanted.scenario);
  choose(bot, wanted.bot);
  describeLevel();
  [value.value, games.value, seed.value] = [wanted.value, wanted.games, wanted.seed];
  listsShown = showScenario(wanted).catch(showError);
}

async function submit() {
  await listsShown;
  if (awaited) throw new Error("The aircraft could not be fetched. Reload the page, and try again.");
  const { compare } = choices();
  const ticked = changes().filter(({ name }) => compare.includes(name));
  const needed = ticked.flatMap(({ needs }) => needs);
  if (Boolean(rating.value) !== Boolean(value.value.trim())) throw new Error("Give both a rating and its new value.");
  const { id } = await callWithKey("/ui/lab", {
    scenario: scenario.value || draft,
    compare: ticked.map(({ name, rule }) => rule ?? name),
    variants: needed.filter((name) => !compare.includes(name)),
    ratings: rating.value ? [`${aircraft.value}.${rating.value}=${value.value}`] : [],
    [compareCharts.checked ? "compare_charts" : "charts"]: ownCharts(ruleSystem().name),
    bot: bot.value,
    games: games.valueAsNumber,
    seed: seed.valueAsNumber,
    ...sweepChoices(),
  });
  leaveFor(`/lab/${id}`);
}

scenario.onchange = () => {
  listsShown = showScenario(choices()).then(keepChoices, showError);
};
bot.onchange = describeLevel;
aircraft.onchange = () => showRatings(rating.value);
for (const name of ["input", "change"]) form.addEventListener(name, keepChoices);
form.onsubmit = once(() => submit().catch(showError));
addEventListener("pageshow", ({ persisted }) => persisted && restore());
// The editor may be open in another tab.
addEventListener("storage", () => JSON.stringify(sentToTheLab()) !== JSON.stringify(draft) && restore());
restore();
