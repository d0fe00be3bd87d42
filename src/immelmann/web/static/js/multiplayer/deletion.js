// A game's organiser may delete it.

import { shell } from "../addresses.js";
import { question } from "../dialog.js";
import { call } from "../server.js";

/**
 * Ask the organiser whether he is sure, and if he is, delete the game.
 * @param {SavedGame} game
 * @returns {Promise<boolean>} The result says whether it was deleted.
 */
export async function deleteGame({ id, host }) {
  const warning = `It is deleted ${shell ? "with its record" : "for every player, with its record and its chat"}. This cannot be undone.`;
  if ((await question("Delete this game?", warning, ["Keep it", "Delete it"])) !== "Delete it") return false;
  await call(`/api/games/${id}/delete`, host, {});
  return true;
}
