// The home page offers the games that wait for the player, flight school, a quick fight and the scenarios.

import { goTo } from "../addresses.js";
import { byId, fill, set, whenChosen } from "../dom.js";
import { callWithKey, enterGame } from "../saved_games.js";
import { copySeatsToCookie, restoreSeats } from "../seat_cookie.js";
import { openSetup } from "../setup.js";
import { showError } from "../trouble.js";
import { offerCareer } from "./career.js";
import { drawCard, drawHero } from "./pictures.js";
import { offerQuickFight } from "./quick_fight.js";
import { offerSchool } from "./school.js";
import { drawYourGames, refreshYourGames } from "./your_games.js";

const MOST_MEGABYTES = 64;
const SECONDS_BETWEEN_LOOKS = 15;
const FILTER = "immelmann.filter";

/** @type {{ruleSystems: RuleSystem[], levels: string[]}} */
const { ruleSystems, levels } = JSON.parse(byId("library").textContent ?? "");
const cards = [...byId("scenarios").querySelectorAll("li")];
const filters = [...byId("filter").querySelectorAll("button")];

/** @param {File} file */
async function openRecord(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`The file is over ${MOST_MEGABYTES} MB.`);
  const text = await file.text();
  const content = await Promise.resolve(text)
    .then(JSON.parse)
    .catch(() => null);
  if (!content) throw new Error("The file is not JSON, so it is no saved game.");
  // One player's account of an unfinished game has no secrets to play on from, so it is only shown.
  if (content.viewer && ruleSystems.some(({ name }) => name === content.scenario?.rules)) {
    sessionStorage.setItem("immelmann.account", text);
    return goTo(`/replay/${content.scenario.rules}`);
  }
  const { created, seats } = await callWithKey("/ui/records", new Blob([text]));
  enterGame(created, seats);
}

/** @param {string} rules names the game whose scenarios to show. Any other name shows them all. */
function filterScenarios(rules) {
  const chosen = filters.find(({ value }) => value === rules) ?? filters[0];
  for (const each of filters) set(each, { "aria-pressed": String(each === chosen) });
  for (const card of cards) card.hidden = Boolean(chosen.value) && card.dataset.rules !== chosen.value;
  sessionStorage.setItem(FILTER, chosen.value);
}

drawYourGames();
drawHero(ruleSystems[0].scenarios[0].board);
offerQuickFight(ruleSystems);
for (const ruleSystem of ruleSystems) {
  for (const opening of ruleSystem.scenarios) {
    const index = cards.findIndex(({ dataset }) => dataset.scenario === opening.name);
    const card = cards[index];
    drawCard(/** @type {Element} */ (card.firstElementChild), opening, index);
    card.onclick = () => openSetup(opening.name, opening, ruleSystem, levels, card.dataset.rulesPage);
  }
}
for (const each of filters) each.onclick = () => filterScenarios(each.value);
filterScenarios(sessionStorage.getItem(FILTER) ?? "");
addEventListener("pageshow", async () => {
  offerSchool().catch(showError);
  offerCareer();
  await restoreSeats();
  copySeatsToCookie();
  refreshYourGames().catch(showError);
});
setInterval(() => refreshYourGames({ onlyNewest: true }).catch(() => {}), 1000 * SECONDS_BETWEEN_LOOKS);
whenChosen("record", ([file]) =>
  openRecord(file).catch((error) => fill(byId("record-trouble"), `${file.name}: ${error.message}`)),
);
