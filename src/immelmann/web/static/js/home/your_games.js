// This module lists the games in progress on the home page, with those that wait for the player first.

import { linkTo } from "../addresses.js";
import { button, byId, fill, h } from "../dom.js";
import { DAMAGED, lineOf, loggedGames, tally } from "../logbook/lines.js";
import { refreshStandings } from "../logbook/standings.js";
import { deleteGame } from "../multiplayer/deletion.js";
import { notifyOfMove } from "../multiplayer/notifications.js";
import { once } from "../once.js";
import { savedGames } from "../saved_games.js";
import { MOST_GAMES } from "../seat_cookie.js";

const MOST_SHOWN = 6;

/** @type {Set<string> | undefined} */
let due;

/** @param {SavedGame} game */
const inProgress = ({ standing, gone }) => !gone && Boolean(standing?.damaged || !standing?.outcome);

/** @param {LogbookLine} line */
function row({ game, title, opponent, state, words }) {
  const link = { href: linkTo(`/games/${game.id}`), class: state === "your move" && "yours" };
  if (!game.standing.damaged) {
    return h("li", {}, h("a", link, h("b", {}, title), h("span", {}, words), h("small", {}, opponent)));
  }
  const remove = once(() =>
    deleteGame(game)
      .then(() => refreshYourGames())
      .catch((error) => fill(byId("trouble"), error.message)),
  );
  const about = h("a", link, h("b", {}, title), h("span", {}, DAMAGED));
  return h("li", {}, about, game.host && button("Delete the damaged game", remove));
}

/** Draw the list from what the browser last heard, and return the games that wait for the player. */
export function drawYourGames() {
  const lines = loggedGames().map(lineOf);
  const open = lines.filter(({ game }) => inProgress(game));
  const yours = open.filter(({ state }) => state === "your move");
  const rows = [...yours, ...open.filter(({ state }) => state !== "your move")].slice(0, MOST_SHOWN).map(row);
  if (rows.map((each) => each.textContent).join("") !== byId("games").textContent) fill(byId("games"), rows);
  const { won, lost, drawn } = tally(lines);
  const notes = [
    open.length > rows.length && `${open.length - rows.length} more in progress`,
    won + lost + drawn > 0 && `${won} won, ${lost} lost, ${drawn} drawn`,
  ];
  fill(byId("so-far"), notes.filter(Boolean).join(" · "));
  byId("yours").hidden = !lines.length;
  document.title = `${yours.length ? `● ${yours.length} to move · ` : ""}Immelmann`;
  return yours;
}

/** Ask the server how the games in progress stand, draw them, and notify the player of any new move of his. */
export async function refreshYourGames({ onlyNewest = false } = {}) {
  // An unfinished game that has gone is asked about again, since the server may have been restored from a backup.
  const asked = savedGames().filter((game) => inProgress(game) || !game.standing?.outcome);
  await refreshStandings(onlyNewest ? asked.slice(0, MOST_GAMES) : asked);
  const yours = drawYourGames();
  for (const { game, title } of yours) if (due && !due.has(game.id)) notifyOfMove(game.id, title);
  due = new Set(yours.map(({ game }) => game.id));
}
