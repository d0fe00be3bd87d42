// This module knows the game, the seat that the page speaks for and its newest view. It makes the page's requests.

import { reload } from "../addresses.js";
import { byId, notify } from "../dom.js";
import { joinFromLink } from "../multiplayer/join.js";
import { afterPublic } from "../positions.js";
import { savedGame, updateGame } from "../saved_games.js";
import { call } from "../server.js";

export const id = String(byId("game").dataset.id);
await joinFromLink(id);
// An invite opened over this very page changes only what follows the #.
addEventListener("hashchange", () => reload());

export const mine = savedGame(id);
export const seats = mine?.seats ?? [];
export const host = mine?.host;

/** The page shows what this seat may see. A shared screen has no seat until a handover. */
export let seat = seats.length === 1 ? seats[0] : undefined;
/** @type {View} */
export let view;

/** @param {Seat | undefined} next */
export function takeSeat(next) {
  seat = next;
}

/** @param {View} next */
export function setView(next) {
  view = next;
}

/** Return the viewer's aircraft whose orders are still wanted. */
export const owing = () => Object.keys(view.decisions).filter((aircraft) => !view.decisions[aircraft].submitted);

/**
 * Return the index of the first event in a new log that the page has not shown.
 * @param {GameEvent[]} log
 */
export const firstNewEvent = (log) => afterPublic(log, view.log.filter(({ seen_by }) => !seen_by).length);

/**
 * Make a request for the present seat, and return the view that answers it.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<View>}
 */
export const api = (route, body) => call(`/api/games/${id}${route}`, seat?.token, body);

/**
 * Ask a question about a decision, such as which hexes are in reach.
 * @param {string} route
 * @param {Record<string, string>} terms
 */
export const ask = (route, terms) => call(`/ui/games/${id}/${route}?${new URLSearchParams(terms)}`, seat?.token);

/**
 * Send an action that belongs to no decision, for another seat or by the organiser.
 * @param {string} token
 * @param {object} body
 */
export const actAs = (token, body) =>
  call(`/api/games/${id}/actions`, token, body).catch((error) => notify(error.message));

const speaker = () => (seat ?? seats[0])?.token ?? host;

/** This sends a line to the table's chat. It is null for a spectator. */
export const say = speaker()
  ? (/** @type {string} */ text) => call(`/api/games/${id}/actions`, speaker(), { action: "chat", text })
  : null;

/** The organiser has given this seat to another. */
export function unseat() {
  updateGame(id, (game) => ({ seats: game.seats.filter(({ token }) => token !== seat?.token) }));
  reload();
}
