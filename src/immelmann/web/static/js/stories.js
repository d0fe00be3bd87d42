// This module picks from a log what a player must not miss, and puts it in his terms. It draws nothing.

import { personFlying } from "./pads.js";

/** @typedef {{tone: "hit" | "kill" | "plain", text: string, turn: number}} Story */

const KILLS = ["down", "alight"];
/** These follow from a hit, in the order in which they matter. */
const EFFECTS = ["damage", "down", "wound", "crew", "critical", "destroyed", "glide", "control"];
const NEWS = [...KILLS, ...EFFECTS, "shot", "left", "mission", "photograph", "strafe", "resign", "notice"];

/**
 * Return an event's text, with "Your" or its player's name before the aircraft that it starts with.
 * An aircraft that goes by its pilot's name needs neither.
 * @param {View} view
 * @param {GameEvent} event
 */
export function sentence(view, { text, aircraft }) {
  if (!aircraft || view.aircraft[aircraft].pilot || !text.startsWith(view.aircraft[aircraft].name)) return text;
  if (view.viewer.includes(aircraft)) return `Your ${text}`;
  const person = personFlying(aircraft);
  return person && person !== view.aircraft[aircraft].name ? `${person}'s ${text}` : text;
}

/** @param {GameEvent} event */
const isKill = ({ kind }) => KILLS.includes(kind);

/**
 * @param {View} view
 * @param {GameEvent} event
 */
export const isHitOnViewer = (view, { kind, aircraft }) => kind === "damage" && view.viewer.includes(String(aircraft));

/** @param {GameEvent} event */
export function isNews({ kind, data }) {
  if (kind === "crew") return Boolean(data.killed || data.hit);
  return NEWS.includes(kind) || (kind === "jam" && Boolean(data.jammed));
}

/**
 * Return the index of the last of these events that passes a test, or -1.
 * @param {GameEvent[]} events
 * @param {(event: GameEvent) => boolean} test
 */
const lastIndex = (events, test) => events.map(test).lastIndexOf(true);

/**
 * Return where the viewer's last move stands in the log. For a spectator, it is the start of the turn.
 * @param {View} view
 * @param {GameEvent[]} log
 */
export function lastOwnMove(view, log) {
  if (!view.viewer.length)
    return Math.max(
      0,
      lastIndex(log, ({ kind }) => kind === "turn"),
    );
  let index = lastIndex(log, ({ kind, aircraft }) => kind === "move" && view.viewer.includes(String(aircraft)));
  // Moves that were flown together may be logged before his own.
  while (index > 0 && log[index].data.together && log[index - 1].data.together) index--;
  return Math.max(0, index);
}

/**
 * Return the exchange of fire that an event belongs to, which is all that lies between two moves.
 * @param {GameEvent[]} log
 * @param {number} index
 */
function exchangeAt(log, index) {
  const next = log.findIndex(({ kind }, later) => later > index && kind === "move");
  return log.slice(lastIndex(log.slice(0, index), ({ kind }) => kind === "move") + 1, next < 0 ? undefined : next);
}

/**
 * Tell in one line all that an exchange of fire did to an aircraft.
 * @param {View} view
 * @param {GameEvent[]} exchange
 * @param {string} aircraft
 * @returns {Story}
 */
function damageStory(view, exchange, aircraft) {
  const { name, pilot } = view.aircraft[aircraft];
  const [it, its] = pilot ? ["He", "His"] : ["It", "Its"];
  const own = exchange.filter((event) => event.aircraft === aircraft && isNews(event));
  // The wound says what came of the hits on the pilot.
  const isWounded = own.some(({ kind }) => kind === "wound");
  const told = own.filter(({ kind, data }) => !(isWounded && kind === "crew" && data.man === "pilot"));
  const [first, ...rest] = EFFECTS.flatMap((effect) => told.filter(({ kind }) => kind === effect));
  const effects = rest.map(({ kind, text }) => {
    if (!text.startsWith(name)) return text;
    const words = text.slice(name.length);
    // The sentence that follows "It takes a critical." says what the critical does.
    if (kind === "critical" && words.includes(". ")) return words.slice(words.indexOf(". ") + 2);
    return words.startsWith("'s") ? its + words.slice(2) : it + words;
  });
  const tone = view.viewer.includes(aircraft) ? "hit" : "plain";
  return { tone, text: [sentence(view, first), ...new Set(effects)].join(" "), turn: first.turn };
}

/**
 * Return the hits on the viewer's aircraft and the kills, among the events from `first` on.
 * @param {View} view
 * @param {GameEvent[]} log
 * @param {number} first
 * @returns {Story[]}
 */
export function announcements(view, log, first) {
  const events = log.slice(first);
  const hit = view.viewer.filter((id) => events.some(({ kind, aircraft }) => kind === "damage" && aircraft === id));
  const told = new Set();
  const hits = hit.map((id) => {
    const latest = lastIndex(log, ({ kind, aircraft }) => kind === "damage" && aircraft === id);
    const exchange = exchangeAt(log, latest);
    for (const event of exchange) if (event.kind === "down" && event.aircraft === id) told.add(event);
    return damageStory(view, exchange, id);
  });
  const kills = events.filter((event) => isKill(event) && !told.has(event));
  return [...hits, ...kills.map((event) => ({ ...plainStory(view, event), tone: /** @type {const} */ ("kill") }))];
}

/**
 * @param {View} view
 * @param {GameEvent} event
 * @returns {Story}
 */
const plainStory = (view, event) => ({ tone: "plain", text: sentence(view, event), turn: event.turn });

/**
 * Return the latest news. A hit on the viewer, or a kill, outlasts lesser news until he has moved again.
 * @param {View} view
 * @param {GameEvent[]} log
 * @returns {Story[]}
 */
export function latestNews(view, log) {
  const latest = lastIndex(log, isNews);
  if (latest < 0) return [];
  const exchange = exchangeAt(log, latest);
  const grave = announcements(view, log, Math.min(lastOwnMove(view, log), log.indexOf(exchange[0])));
  if (grave.length) return grave;
  const { kind, aircraft } = log[latest];
  return [aircraft && EFFECTS.includes(kind) ? damageStory(view, exchange, aircraft) : plainStory(view, log[latest])];
}
