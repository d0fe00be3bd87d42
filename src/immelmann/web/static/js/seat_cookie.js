// Safari deletes localStorage after seven days away, so the server keeps a copy of the seats in a cookie.

import { shell } from "./addresses.js";
import { isMembers, takeMembersSeats } from "./member_seats.js";
import { GAMES, MEMBER, rolesOf, savedAttempt, savedGame, savedGames, saveGame } from "./saved_games.js";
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

/**
 * Bring back the seats that the browser has deleted, and take up a member's own.
 * If the server is away, the next page tries again.
 * @param {string} [id] is a game that the page is about to show.
 */
export async function restoreSeats(id) {
  if (shell) return listStoredGames();
  const hasForgotten = !localStorage.getItem(RESTORED);
  if (hasForgotten) await restoreFromCookie();
  if (hasForgotten || localStorage.getItem(MEMBER)) await takeMembersSeats(id);
}

async function restoreFromCookie() {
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
  await restoreSeats(id);
  const seats = savedGame(id)?.seats ?? [];
  if (!seats.length) return seats;
  const tokens = seats.map(({ token }) => token);
  const roles = await rolesOf(id, tokens).catch(() => null);
  return roles ? seats.filter(({ token }, index) => isMembers(token) || roles[index] === "seat") : seats;
}

/** Renew the copy. If the server is away, the next page tries again. */
export async function copySeatsToCookie() {
  const games = savedGames()
    .filter(({ seats, host }) => !isMembers(host) && !seats.some(({ token }) => isMembers(token)))
    .slice(0, MOST_GAMES)
    .map(({ id, seats, host, invites }) => ({ id, seats, host, invites }));
  if (shell || !localStorage.getItem(GAMES) || !localStorage.getItem(RESTORED)) return;
  await call("/ui/seats/keep", undefined, { games }).catch(() => {});
}
