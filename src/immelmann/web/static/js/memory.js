// This browser's games, its seats at them, and the starting of another.

import { askFor } from "./dialog.js";
import { call, Refused } from "./server.js";

const GAMES = "immelmann.games";
const CLUB_KEY = "immelmann.key";

/** @returns {Remembered[]} the newest first */
export function remembered() {
  try {
    return JSON.parse(localStorage.getItem(GAMES) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Remembered} game */
export function remember(game) {
  localStorage.setItem(GAMES, JSON.stringify([game, ...remembered().filter(({ id }) => id !== game.id)]));
}

/**
 * Change what is kept of a game as it stands now, since another tab may have changed it too.
 * @param {string} id
 * @param {(game: Remembered) => Partial<Remembered>} change
 */
export function amend(id, change) {
  const game = remembered().find((each) => each.id === id);
  if (game) remember({ ...game, ...change(game) });
}

/**
 * A secret in the address. It travels after the #, which a browser never sends.
 * @param {string} name
 */
export const fromAddress = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

export const clearAddress = () => history.replaceState(null, "", location.pathname);

const given = fromAddress("key");
if (given) {
  localStorage.setItem(CLUB_KEY, given);
  clearAddress();
}

/**
 * A request that makes a game, with the club key if the server wants one.
 * @param {string} path
 * @param {object} body
 */
export async function makeGame(path, body) {
  const ask = () => askFor("The club key", "Whoever runs this server can tell you its key.", "Club key", "Go on");
  const key = document.body.dataset.locked ? (localStorage.getItem(CLUB_KEY) ?? (await ask()) ?? "") : "";
  try {
    const answer = await call(path, undefined, body, key);
    if (key) localStorage.setItem(CLUB_KEY, key);
    return answer;
  } catch (error) {
    if (error instanceof Refused && error.code === "club_key") localStorage.removeItem(CLUB_KEY);
    throw error;
  }
}

/**
 * @param {Created} created
 * @param {NewSeat[]} asked
 * @param {NewGame} [request] for a rematch
 */
export function sitDown({ id, host, tokens, invites }, asked, request) {
  const playing = (/** @type {string} */ who) => asked.filter(({ player }) => player === who);
  remember({
    id,
    host,
    seats: playing("me").map(({ aircraft }, index) => ({ aircraft, token: tokens[index] })),
    invites: Object.fromEntries(playing("friend").map(({ aircraft }, index) => [aircraft[0], invites[index]])),
    request,
    coaching: !remembered().some((game) => game.seats.length),
    unseen: Boolean(request),
  });
  location.assign(`/games/${id}`);
}

let starting = false;

/** @param {NewGame} request */
export async function startGame(request) {
  if (starting) return;
  starting = true;
  // Long enough to swallow a double click, short enough to try again.
  setTimeout(() => {
    starting = false;
  }, 1500);
  sitDown(await makeGame("/api/games", request), request.seats, request);
}
