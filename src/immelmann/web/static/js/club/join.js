// Arriving by a link: an invite to a seat, or a seat of one's own from another device.

import { askFor } from "../dialog.js";
import { notify } from "../dom.js";
import { clearAddress, fromAddress, remember, remembered } from "../memory.js";
import { NAME } from "../pilots.js";
import { call, Refused } from "../server.js";

/**
 * @param {string} id the game's
 * @param {string} invite
 * @returns {Promise<string | undefined>} the seat's token
 */
async function accept(id, invite) {
  const text = "You are invited to fly in this game. The invite works once, and this browser will keep your seat.";
  const name = await askFor("Take your seat", text, "Your name", "Join", localStorage.getItem(NAME) ?? "");
  if (name === null) return;
  localStorage.setItem(NAME, name);
  return (await call(`/api/games/${id}/join`, undefined, { invite, name })).token;
}

/** @param {string} id the game's */
export async function arrive(id) {
  const [invite, own] = [fromAddress("invite"), fromAddress("seat")];
  try {
    const token = invite ? await accept(id, invite) : own;
    if (!token) return;
    const { viewer } = await call(`/api/games/${id}`, token);
    const known = remembered().find((game) => game.id === id);
    const others = known?.seats.filter(({ aircraft }) => aircraft[0] !== viewer[0]) ?? [];
    const coaching = !remembered().some((game) => game.seats.length);
    remember({ coaching, ...known, id, seats: [...others, { aircraft: viewer, token }] });
    clearAddress();
  } catch (error) {
    // If the server did not answer, the link is left for a reload to try again.
    if (!(error instanceof Refused)) return;
    clearAddress();
    // Someone who opens his own used invite again is simply back at his seat.
    if (!remembered().some((game) => game.id === id && game.seats.length))
      notify(`You are watching only: ${/** @type {Error} */ (error).message}.`);
  }
}
