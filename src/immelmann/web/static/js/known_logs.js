// The page keeps each seat's log with the server's mark for it, so that it is sent only the events that it lacks.

/** @typedef {{mark: string, log: GameEvent[]}} KnownLog */

/** @type {Map<string, KnownLog>} */
const logs = new Map();

/**
 * @param {string} id is the game's id.
 * @param {string | undefined} token
 * @returns {KnownLog}
 */
export const knownLog = (id, token) => logs.get(`${id} ${token}`) ?? { mark: "start", log: [] };

/**
 * Join the new events in an answer to the log that its request named, and keep and return the whole.
 * @param {string} id is the game's id.
 * @param {string | undefined} token
 * @param {GameEvent[]} known
 * @param {{mark: string, log_from: number, log: GameEvent[]}} answer
 */
export function extendLog(id, token, known, { mark, log_from, log }) {
  const whole = [...known.slice(0, log_from), ...log];
  logs.set(`${id} ${token}`, { mark, log: whole });
  return whole;
}
