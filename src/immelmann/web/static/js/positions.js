// This module reads flight paths from the log, so that counters can be moved along them event by event.

import { system } from "./system.js";

/**
 * Return whether a step is a maneuver card, and not a hex, a turn or an exit.
 * @param {string} step
 */
export const isManeuver = (step) => !/^([FD]|[LR]+|exit)$/.test(step);

/**
 * @param {Cell} start
 * @param {Leg[]} path
 */
export const route = (start, path = []) =>
  [start, ...path.map((leg) => leg.at)].filter((hex, index, all) => String(hex) !== String(all[index - 1]));

/**
 * Return the index in a log after so many public events. Only those can be compared between two seats' logs.
 * @param {GameEvent[]} log
 * @param {number} events
 */
export const afterPublic = (log, events) =>
  log.flatMap(({ seen_by }, index) => (seen_by ? [] : [index]))[events] ?? log.length;

/**
 * @param {View} view
 * @param {number} shown is how many events of its log have happened.
 */
export function snapshotAfter(view, shown = view.log.length) {
  /** @type {Snapshot} */
  const snapshot = {};
  for (const [id, start] of Object.entries(view.start))
    snapshot[id] = { status: "flying", ...start, piece: view.aircraft[id].piece, trails: [] };
  for (const { kind, aircraft, data } of view.log.slice(0, shown)) {
    const state = aircraft && snapshot[aircraft];
    if (!state) continue;
    if (["move", "maneuver", "give-way"].includes(kind) && data.at) {
      const before = kind === "give-way" || data.continues ? state.trails.pop() : undefined;
      const flown = route(kind === "give-way" && before ? before[0] : state.at, data.path);
      state.trails.push(data.continues && before ? [...before, ...flown.slice(1)] : flown);
      const { at, facing = state.facing, altitude = state.altitude, speed = state.speed, nose } = data;
      Object.assign(state, { at, facing, altitude, speed, nose });
    } else if (kind === "smoke") state.smoke = true;
    else if (kind === "damage")
      Object.assign(state, { hits: data.total ?? state.hits, speed: data.speed ?? state.speed });
    else if (kind === "winch") Object.assign(state, { altitude: data.altitude, status: data.status });
    else if (kind === "alight" || kind === "unmask") state.status = data.status;
    else if (kind === "glide") state.status = "gliding";
    else if (kind === "down" || kind === "left") state.status = kind;
  }
  if (system.logTellsAll || shown < view.log.length) return snapshot;
  for (const [id, { at, facing, altitude, speed, hits, status }] of Object.entries(view.aircraft))
    Object.assign(snapshot[id], { at, facing, altitude, speed, hits, status });
  return snapshot;
}
