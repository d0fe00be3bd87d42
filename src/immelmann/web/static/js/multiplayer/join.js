// A link may bring an invite to a seat, or a player's own seat and powers from another of his devices.

import { askFor } from "../dialog.js";
import { notify } from "../dom.js";
import { NAME_KEY } from "../players.js";
import { clearAddress, fromAddress, rolesOf, savedGame, savedGames, saveGame } from "../saved_games.js";
import { copySeatsToCookie, restoreSeats } from "../seat_cookie.js";
import { call, Refused } from "../server.js";

/**
 * @param {string} id is the game's id.
 * @param {string} invite
 * @returns {Promise<string | undefined>} The result is the seat's token.
 */
async function accept(id, invite) {
  const text = "You are invited to fly in this game. The invite works once, and this browser will keep your seat.";
  const name = await askFor("Take your seat", text, "Your name", "Join", localStorage.getItem(NAME_KEY) ?? "");
  if (name === null) return;
  localStorage.setItem(NAME_KEY, name);
  return (await call(`/api/games/${id}/join`, undefined, { invite, name })).token;
}

/**
 * @param {string} id is the game's id.
 * @param {Partial<SavedGame>} gained
 */
function keep(id, gained) {
  const coaching = !savedGames().some((game) => game.seats.length);
  const known = savedGame(id) ?? { aided: false };
  saveGame({ coaching, seats: [], ...known, id, ...gained });
}

/**
 * @param {string} id is the game's id.
 * @param {string} token
 */
async function keepSeat(id, token) {
  const { viewer } = await call(`/api/games/${id}`, token);
  const others = savedGame(id)?.seats.filter(({ aircraft }) => aircraft[0] !== viewer[0]) ?? [];
  keep(id, { seats: [...others, { aircraft: viewer, token }] });
}

/**
 * Someone who opens his own used invite again is simply back at his seat, and is told nothing.
 * @param {string} id is the game's id.
 * @param {string} why
 */
function sayIfOnlyWatching(id, why) {
  if (!savedGame(id)?.seats.length) notify(`You are watching only: ${why}.`);
}

/** @param {string} id is the game's id. */
async function followLink(id) {
  const [invite, seat, host] = ["invite", "seat", "organiser"].map((name) => fromAddress(name) ?? "");
  if (!invite && !seat && !host) return;
  const [inviteRole, seatRole, hostRole] = await rolesOf(id, [invite, seat, host]);
  if (hostRole === "host") keep(id, { host });
  if (inviteRole === "invite") {
    const token = await accept(id, invite);
    if (!token) return;
    await keepSeat(id, token);
  } else if (seatRole === "seat") await keepSeat(id, seat);
  else if (invite) sayIfOnlyWatching(id, "this invite is not for this game, or has been used");
  else if (seat) sayIfOnlyWatching(id, "this link is not for this game, or its seat has been reissued");
  else if (hostRole !== "host") sayIfOnlyWatching(id, "this link is not for this game");
  clearAddress();
}

/** @param {string} id is the game's id. */
export async function joinFromLink(id) {
  await restoreSeats(id);
  try {
    await followLink(id);
  } catch (error) {
    // If the server did not answer, the link is left for a reload to try again.
    if (!(error instanceof Refused)) return;
    clearAddress();
    sayIfOnlyWatching(id, error.message);
  }
  copySeatsToCookie();
}
