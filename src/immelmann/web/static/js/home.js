// The home page offers a quick fight, this browser's games, and the scenarios.

import { planView, shadow } from "./art/aircraft.js";
import { balloon } from "./art/ground.js";
import { hexTerrain } from "./art/terrain.js";
import { button, byId, fill, h, set, svg, svgById, whenChosen } from "./dom.js";
import { deleteGame } from "./multiplayer/deletion.js";
import { notifyOfMove } from "./multiplayer/notifications.js";
import { once } from "./once.js";
import { seatsFor } from "./players.js";
import { callWithKey, enterGame, savedGames, startGame } from "./saved_games.js";
import { copySeatsToCookie, MOST_GAMES, restoreSeats } from "./seat_cookie.js";
import { call } from "./server.js";
import { openSetup } from "./setup.js";
import { ownCharts } from "./user_files.js";

const QUICK_FIGHT = "pup-v-albatros";
const MOST_FINISHED = 4;
const MOST_MEGABYTES = 64;
const SECONDS_BETWEEN_LOOKS = 15;

/** @type {{ruleSystems: RuleSystem[], levels: string[]}} */
const { ruleSystems, levels } = JSON.parse(byId("library").textContent ?? "");
const quick = /** @type {Opening} */ (
  ruleSystems.flatMap((ruleSystem) => ruleSystem.scenarios).find(({ name }) => name === QUICK_FIGHT)
);

/**
 * @param {Aircraft} aircraft
 * @param {number[]} pose has x, y, the heading and the size.
 */
const flying = (aircraft, [x, y, angle, size]) => [
  svg(
    "g",
    { transform: `translate(${x + 9 * size} ${y + 12 * size}) rotate(${angle}) scale(${size * 0.8})` },
    shadow(aircraft),
  ),
  svg("g", { transform: `translate(${x} ${y}) rotate(${angle}) scale(${size})` }, planView(aircraft)),
];

function drawHero() {
  const map = hexTerrain(quick.board);
  map.id = "map";
  set(svgById("hero-art"), { viewBox: "330 390 1150 520" });
  fill(
    svgById("hero-art"),
    map,
    svg("g", { class: "trail allied" }, svg("path", { d: "M700 1000C760 800 980 840 1115 705" })),
    svg("path", { class: "tracers", d: "M1160 660l13-12m13-12l13-12m13-13l13-12" }),
    flying(quick.aircraft.albatros, [1275, 555, 58, 2.1]),
    flying(quick.aircraft.pup, [1120, 700, 46, 2.1]),
  );
}

/**
 * @param {Element} illustration
 * @param {Opening} opening
 * @param {number} index chooses the part of the map to show.
 */
function drawCard(illustration, { scenario, aircraft }, index) {
  const [left, top] = [
    [760, 340],
    [1120, 1080],
    [200, 640],
  ][index % 3];
  const flights = ["allied", "german"].flatMap((side, german) => {
    const flight = scenario.aircraft.map(({ id }) => aircraft[id]).filter((each) => each.side === side);
    return flight.slice(0, 4).flatMap((each, place) => {
      const [back, abreast] = [[0, 62, 62, 112][place], [0, -62, 62, 0][place]];
      const x = left + (german ? 310 + back : 150 - back);
      const y = top + 110 + abreast + (german ? -8 : 8);
      return flying(each, [x, y, german ? -100 : 80, flight.length > 1 ? 1.45 : 2.4]);
    });
  });
  const balloons = Object.values(aircraft)
    .filter(({ status }) => status === "tethered")
    .map(({ side }) =>
      svg("g", { transform: `translate(${left + 400} ${top + 62}) rotate(-70) scale(1.8)` }, balloon(side)),
    );
  set(illustration, { viewBox: `${left} ${top} 460 220` });
  fill(illustration, svg("use", { href: "#map" }), balloons, flights);
}

/** @type {Set<string> | undefined} */
let due;

/**
 * @param {SavedGame} game
 * @param {string} title
 */
function damagedRow(game, title) {
  const words = [h("b", {}, title || "A game"), h("span", {}, "Damaged: it cannot be opened")];
  const remove = once(() => deleteGame(game).then(listGames).catch(showError));
  const link = h("a", { href: `/games/${game.id}` }, words);
  return h("li", {}, link, game.host && button("Delete the damaged game", remove));
}

async function listGames() {
  const games = savedGames().slice(0, MOST_GAMES);
  if (!games.length) return;
  /** @type {Record<string, {title: string, turn: number, waiting: object, outcome: string | null, damaged?: string}>} */
  const standings = await call(`/ui/standings?ids=${games.map(({ id }) => id)}`);
  const known = games.filter(({ id }) => id in standings);
  const yours = known.filter(({ id, seats }) =>
    seats.some((seat) => seat.aircraft.some((each) => each in standings[id].waiting)),
  );
  const finished = known.filter(({ id }) => standings[id].outcome);
  const others = known.filter((game) => !yours.includes(game) && !finished.includes(game));
  const rows = [...yours, ...others, ...finished.slice(0, MOST_FINISHED)].map((game) => {
    const { title, turn, outcome, damaged } = standings[game.id];
    if (damaged) return damagedRow(game, title);
    const state = outcome ?? `Turn ${turn}: ${yours.includes(game) ? "your order is wanted" : "waiting for others"}`;
    const link = { href: `/games/${game.id}`, class: yours.includes(game) && "yours" };
    return h("li", {}, h("a", link, h("b", {}, title), h("span", {}, state)));
  });
  if (rows.map((row) => row.textContent).join("") !== byId("games").textContent) fill(byId("games"), rows);
  byId("yours").hidden = !rows.length;
  document.title = `${yours.length ? `● ${yours.length} to move · ` : ""}Immelmann`;
  for (const { id } of yours) if (due && !due.has(id)) notifyOfMove(id, standings[id].title);
  due = new Set(yours.map(({ id }) => id));
}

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
    return location.assign(`/replay/${content.scenario.rules}`);
  }
  const { created, seats } = await callWithKey("/ui/records", new Blob([text]));
  enterGame(created, seats);
}

/** @param {Error} error */
const showError = (error) => fill(byId("trouble"), error.message);

byId("quick").onclick = () => {
  // The player gets the side that moves first, so that a first fight opens with a move and not with being shot at.
  const seats = seatsFor(quick, (id) => (quick.aircraft[id].side === quick.scenario.first ? "me" : levels[0]));
  startGame({ scenario: QUICK_FIGHT, variants: [], seats, charts: ownCharts(quick.scenario.rules) }).catch(showError);
};
drawHero();
for (const ruleSystem of ruleSystems) {
  for (const [index, opening] of ruleSystem.scenarios.entries()) {
    const card = /** @type {HTMLElement} */ (document.querySelector(`[data-scenario="${opening.name}"]`));
    drawCard(/** @type {Element} */ (card.firstElementChild), opening, index);
    card.onclick = () => openSetup(opening.name, opening, ruleSystem, levels, card.dataset.rulesPage);
  }
}
addEventListener("pageshow", async () => {
  await restoreSeats();
  copySeatsToCookie();
  listGames().catch(showError);
});
setInterval(() => listGames().catch(() => {}), 1000 * SECONDS_BETWEEN_LOOKS);
whenChosen("record", ([file]) =>
  openRecord(file).catch((error) => fill(byId("record-trouble"), `${file.name}: ${error.message}`)),
);
