// A link may bring an invite to a seat, or a player's own seat from another of his devices.

import { askFor } from "../dialog.js";
import { notify } from "../dom.js";
import { NAME_KEY } from "../players.js";
import { clearAddress, fromAddress, savedGame, savedGames, saveGame } from "../saved_games.js";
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

/** @param {string} id is the game's id. */
export async function joinFromLink(id) {
  const [invite, own] = [fromAddress("invite"), fromAddress("seat")];
  try {
    const token = invite ? await accept(id, invite) : own;
    if (!token) return;
    const { viewer } = await call(`/api/games/${id}`, token);
    const known = savedGame(id);
    const others = known?.seats.filter(({ aircraft }) => aircraft[0] !== viewer[0]) ?? [];
    const coaching = !savedGames().some((game) => game.seats.length);
    saveGame({ coaching, ...known, id, seats: [...others, { aircraft: viewer, token }] });
    clearAddress();
  } catch (error) {
    // If the server did not answer, the link is left for a reload to try again.
    if (!(error instanceof Refused)) return;
    clearAddress();
    // Someone who opens his own used invite again is simply back at his seat.
    if (!savedGame(id)?.seats.length) notify(`You are watching only: ${/** @type {Error} */ (error).message}.`);
  }
}
