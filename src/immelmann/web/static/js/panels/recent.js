// While others fly, the panel lists what has happened since the player's last move.

import { fill, h } from "../dom.js";
import { logEntry } from "../log.js";
import { lastOwnMove } from "../stories.js";

/** These are the referee's bookkeeping, which only the whole log has. */
const LEFT_OUT = ["turn", "initiative", "check", "cards", "hits", "chances", "fire"];

/** @param {GameEvent} event */
export const isWorthTelling = ({ kind }) => !LEFT_OUT.includes(kind);

/**
 * @param {View} view
 * @param {GameEvent[]} events
 */
export const eventList = (view, events) =>
  h("div", { tabindex: 0 }, h("ol", {}, ...events.map((event) => logEntry(view, event))));

const box = h("section", { class: "recent", "aria-label": "What has just happened" });

/**
 * Bring the list up to date, and return its element, which is always the same one.
 * @param {View} view
 * @param {number} shown is how many of its events have happened.
 */
export function recentEvents(view, shown = view.log.length) {
  const log = view.log.slice(0, shown);
  const isOwnMove = (/** @type {GameEvent} */ { kind, aircraft }) =>
    kind === "move" && view.viewer.includes(String(aircraft));
  const events = log.slice(lastOwnMove(view, log)).filter((each) => isWorthTelling(each) && !isOwnMove(each));
  const heading = log.some(isOwnMove) ? "Since your last move" : "So far";
  fill(box, h("h3", {}, view.viewer.length ? heading : "This turn"), eventList(view, events));
  box.hidden = !events.length;
  return box;
}
