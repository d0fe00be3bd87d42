// The browser keeps how each of its games last stood, so that the logbook outlasts the server's copy of a game.

import { updateGames } from "../saved_games.js";
import { MOST_GAMES } from "../seat_cookie.js";
import { call } from "../server.js";

/**
 * Ask the server how these games stand, and keep its answers. A game that it lacks is marked as gone.
 * @param {{id: string}[]} games
 */
export async function refreshStandings(games) {
  /** @type {Map<string, Standing | undefined>} */
  const answers = new Map();
  for (let first = 0; first < games.length; first += MOST_GAMES) {
    const ids = games.slice(first, first + MOST_GAMES).map(({ id }) => id);
    const standings = await call(`/ui/standings?ids=${ids}`);
    for (const id of ids) answers.set(id, standings[id]);
  }
  updateGames(({ id, standing }) => {
    if (!answers.has(id)) return {};
    const answer = answers.get(id);
    if (!answer) return { gone: true };
    // All that was known of a game before it was damaged still holds.
    return { gone: false, standing: answer.damaged ? { ...answer, ...standing, damaged: answer.damaged } : answer };
  });
}
