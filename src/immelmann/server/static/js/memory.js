// This browser's games and its seats at them.

import { call } from "./server.js";

const KEY = "immelmann.games";

/** @returns {Remembered[]} the newest first */
export function remembered() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Remembered} game */
export function remember(game) {
  localStorage.setItem(KEY, JSON.stringify([game, ...remembered().filter(({ id }) => id !== game.id)]));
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
  const { id, host, tokens } = await call("/api/games", undefined, request);
  const mine = request.seats.filter(({ player }) => player === "me");
  const seats = mine.map(({ aircraft }, index) => ({ aircraft, token: tokens[index] }));
  remember({ id, host, seats, request, coaching: !remembered().some((game) => game.seats.length), unseen: true });
  location.assign(`/games/${id}`);
}
