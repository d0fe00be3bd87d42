// A member's seats follow him to any device. The browser keeps only their names, and his cookie opens them.

import { forgetGame, MEMBER, savedGame, savedGames, saveGame, updateGames } from "./saved_games.js";
import { call } from "./server.js";

/** @param {string | undefined} token */
export const isMembers = (token) => Boolean(token?.startsWith("member:"));

/** Forget all that the member's cookie opened, as when he signs out. */
export function forgetMember() {
  const wasHis = savedGames().filter(
    ({ seats, host }) => isMembers(host) || seats.some(({ token }) => isMembers(token)),
  );
  updateGames(({ seats, host }) => ({
    seats: seats.filter(({ token }) => !isMembers(token)),
    host: isMembers(host) ? undefined : host,
  }));
  for (const { id } of wasHis) if (!savedGame(id)?.seats.length && !savedGame(id)?.host) forgetGame(id);
  localStorage.removeItem(MEMBER);
}

/**
 * Bring the browser's games into step with those of the member who is signed in, if one is.
 * @param {string} [id] is a game that the page is about to show.
 */
export async function takeMembersSeats(id) {
  /** @type {{member: string | null, name: string, games: (Pick<SavedGame, "id" | "seats" | "club"> & {host: string | null})[]} | null} */
  const answer = await call(`/api/club/seats${id ? `?game=${id}` : ""}`).catch(() => null);
  if (!answer) return;
  if (answer.member !== localStorage.getItem(MEMBER)) forgetMember();
  if (!answer.member) return;
  localStorage.setItem(MEMBER, answer.member);
  for (const held of answer.games.reverse()) {
    const known = savedGame(held.id) ?? { id: held.id, seats: [], coaching: false };
    const own = known.seats.filter(({ token }) => !isMembers(token));
    const others = held.seats.filter(({ aircraft }) => !own.some((seat) => seat.aircraft[0] === aircraft[0]));
    const host = known.host && !isMembers(known.host) ? known.host : (held.host ?? undefined);
    const game = { ...known, seats: [...own, ...others], host, club: held.club };
    if (JSON.stringify(game) !== JSON.stringify(known)) saveGame(game);
  }
}
