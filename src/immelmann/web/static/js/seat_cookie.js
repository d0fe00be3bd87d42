// Safari deletes localStorage after seven days away, so the server keeps a copy of the seats in a cookie.

import { shell } from "./addresses.js";
import { GAMES, rolesOf, savedAttempt, savedGame, savedGames, saveGame } from "./saved_games.js";
import { call } from "./server.js";

/** This mark is deleted along with the seats, so while it is there the cookie holds nothing that they lack. */
const RESTORED = "immelmann.restored";
export const MOST_GAMES = 50;

/** The browser edition has no cookie. Its engine gives back every stored game that the page's list lacks. */
async function listStoredGames() {
  const ids = [savedAttempt(), ...savedGames()].flatMap((game) => (game ? [game.id] : []));
  /** @type {{games: SavedGame[]} | null} */
  const answer = await call("/ui/storage/unlisted", undefined, { ids }).catch(() => null);
  for (const game of answer?.games ?? []) if (!savedGame(game.id)) saveGame(game);
}

/** Bring back the seats that the browser has deleted. If the server is away, the next page tries again. */
export async function restoreSeats() {
  if (shell) return listStoredGames();
  if (localStorage.getItem(RESTORED)) return;
  /** @type {{games: SavedGame[]} | null} */
  const answer = await call("/ui/seats/restore", undefined, {}).catch(() => null);
  if (!answer) return;
  for (const game of answer.games.reverse()) {
    if (!savedGame(game.id)) saveGame({ ...game, coaching: false });
  }
  localStorage.setItem(RESTORED, "yes");
}

/**
 * Return the browser's seats at a game, less any that the game organiser has given to someone else.
 * @param {string} id
 */
export async function seatsStillHeld(id) {
  await restoreSeats();
  const seats = savedGame(id)?.seats ?? [];
  if (!seats.length) return seats;
  const tokens = seats.map(({ token }) => token);
  const roles = await rolesOf(id, tokens).catch(() => null);
  return roles ? seats.filter((_, index) => roles[index] === "seat") : seats;
}

/** Renew the copy. If the server is away, the next page tries again. */
export async function copySeatsToCookie() {
  const games = savedGames()
    .slice(0, MOST_GAMES)
    .map(({ id, seats, host, invites }) => ({ id, seats, host, invites }));
  if (shell || !localStorage.getItem(GAMES) || !localStorage.getItem(RESTORED)) return;
  await call("/ui/seats/keep", undefined, { games }).catch(() => {});
}
