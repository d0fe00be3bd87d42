// This module keeps the browser's games and its seats at them, and starts new ones.

import { here, rename } from "./addresses.js";
import { askFor } from "./dialog.js";
import { leaveFor, once } from "./once.js";
import { call, Refused } from "./server.js";
import { stored } from "./user_files.js";

export const GAMES = "immelmann.games";
/** This holds the id of the club's member who was signed in when the server was last asked. */
export const MEMBER = "immelmann.member";
const ATTEMPT = "immelmann.school.attempt";
const CLUB_KEY = "immelmann.key";

/** @returns {SavedGame[]} The newest comes first. */
export const savedGames = () => stored(localStorage, GAMES) ?? [];

/** @returns {SavedGame | undefined} The last attempt at a lesson is kept apart, so no list of games shows it. */
export const savedAttempt = () => stored(localStorage, ATTEMPT);

export const forgetAttempt = () => localStorage.removeItem(ATTEMPT);

/** @param {string | undefined} id */
export const savedGame = (id) => [savedAttempt(), ...savedGames()].find((game) => game && game.id === id);

/** @param {SavedGame[]} games */
function keep(games) {
  try {
    localStorage.setItem(GAMES, JSON.stringify(games));
  } catch {
    // The storage is full. A request may hold whole charts, and a finished game needs it only for a rematch.
    const lighter = games.map((game, index) =>
      index && game.standing?.outcome ? { ...game, request: undefined } : game,
    );
    localStorage.setItem(GAMES, JSON.stringify(lighter));
  }
}

/** @param {SavedGame} game */
export function saveGame(game) {
  if (game.lesson) localStorage.setItem(ATTEMPT, JSON.stringify(game));
  else keep([game, ...savedGames().filter(({ id }) => id !== game.id)]);
}

/** @param {string} id */
export const forgetGame = (id) => keep(savedGames().filter((game) => game.id !== id));

/**
 * Change what is kept of every game, and leave their order as it is.
 * @param {(game: SavedGame) => Partial<SavedGame>} change
 */
export function updateGames(change) {
  const games = savedGames();
  if (games.length) keep(games.map((game) => ({ ...game, ...change(game) })));
}

/**
 * Change what is kept of a game. It is read afresh, since another tab may have changed it too.
 * @param {string} id
 * @param {(game: SavedGame) => Partial<SavedGame>} change
 */
export function updateGame(id, change) {
  const game = savedGame(id);
  if (game) saveGame({ ...game, ...change(game) });
}

/**
 * Ask the server what each of a game's secrets is good for now.
 * @param {string} id
 * @param {string[]} secrets
 * @returns {Promise<("host" | "seat" | "invite" | null)[]>}
 */
export const rolesOf = async (id, secrets) => (await call(`/ui/games/${id}/roles`, undefined, { secrets })).roles;

/**
 * Return a secret from the address. It travels after the #, which a browser never sends.
 * @param {string} name
 */
export const fromAddress = (name) => new URLSearchParams(here().hash.slice(1)).get(name);

export const clearAddress = () => rename(here().pathname);

const given = fromAddress("key");
if (given) {
  localStorage.setItem(CLUB_KEY, given);
  clearAddress();
}

/**
 * Send a request that needs the club key, and ask the player for the key if the server has one.
 * A member who is signed in needs none.
 * @param {string} path
 * @param {object} body
 */
export async function callWithKey(path, body) {
  const ask = () => askFor("The club key", "The server owner can tell you the key.", "Club key", "Go on");
  const isNeeded = document.body.dataset.locked && !localStorage.getItem(MEMBER);
  const key = isNeeded ? (localStorage.getItem(CLUB_KEY) ?? (await ask()) ?? "") : "";
  try {
    const answer = await call(path, undefined, body, key);
    if (key) localStorage.setItem(CLUB_KEY, key);
    return answer;
  } catch (error) {
    if (error instanceof Refused && error.code === "club_key") localStorage.removeItem(isNeeded ? CLUB_KEY : MEMBER);
    throw error;
  }
}

/**
 * @param {Created} created
 * @param {NewSeat[]} asked
 * @param {NewGame} [request] is kept for a rematch.
 */
export function enterGame({ id, host, tokens, invites }, asked, request) {
  const playing = (/** @type {string} */ who) => asked.filter(({ player }) => player === who);
  saveGame({
    id,
    host,
    seats: playing("me").map(({ aircraft }, index) => ({ aircraft, token: tokens[index] })),
    invites: Object.fromEntries(playing("friend").map(({ aircraft }, index) => [aircraft[0], invites[index]])),
    request,
    coaching: !savedGames().some((game) => game.seats.length),
    unseen: Boolean(request),
    aided: false,
  });
  leaveFor(`/games/${id}`);
}

export const startGame = once(async (/** @type {NewGame} */ request) =>
  enterGame(await callWithKey("/api/games", request), request.seats, request),
);
