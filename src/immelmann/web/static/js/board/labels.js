// This module lays out what is written round the counters, so that it covers none of them.

import { set } from "../dom.js";
import { apart, toward, xy } from "../geometry.js";
import { centre, degrees, FACINGS, PITCH } from "../grid.js";
import { aloft } from "../words.js";

/** @typedef {{at: Point, across: number, down: number}} Box It has a centre, and half of its width and height. */

/** A label tries these bearings from its aircraft, in this order, at each distance. */
const BEARINGS = [180, 0, 90, 270, 135, 225, 45, 315, 157, 203, 23, 337, 112, 248, 68, 292];
/** The nose of a counter reaches this far from the middle of its cell. */
const COUNTER_RADIUS = 38;
const HALF_A_LINE = 8.5;

export const byFinger = matchMedia("(pointer: coarse), (max-width: 820px)");

/** A facing arrow is drawn with a radius of 10, and is shown with this radius in pixels. */
const arrowPixels = () => (byFinger.matches ? 16.5 : 12);

/** @type {(at: Point, radius: number) => Box} */
export const square = (at, radius) => ({ at, across: radius, down: radius });

/** @type {(one: Box, other: Box) => boolean} */
export const overlap = (one, other) =>
  Math.abs(one.at[0] - other.at[0]) < one.across + other.across &&
  Math.abs(one.at[1] - other.at[1]) < one.down + other.down;

/** @param {Snapshot} snapshot */
export const counterBoxes = (snapshot) => Object.values(snapshot).map(({ at }) => square(centre(at), COUNTER_RADIUS));

/**
 * Return the middle of a facing arrow. It stands in a ring round its cell, or beyond any counter that it would cover.
 * @param {Snapshot} snapshot
 * @param {Cell} cell
 * @param {string} facing
 * @param {number} radius is the arrow's own.
 */
function facingPlace(snapshot, cell, facing, radius) {
  const counters = Object.values(snapshot).map(({ at }) => centre(at));
  const ring = toward(centre(cell), degrees(facing), Math.max(2.65 * radius, PITCH / 2 + radius));
  for (let beyond = 0; beyond < 2 * PITCH; beyond += 6) {
    const at = toward(ring, degrees(facing), beyond);
    if (counters.every((counter) => apart(counter, at) > radius + PITCH / 2)) return at;
  }
  // In a knot there is no room nearby, and an arrow that stood far off would mean nothing.
  return null;
}

/**
 * Return the middle of every facing arrow that a cell could have, at some scale.
 * @param {Snapshot} snapshot
 * @param {Cell} cell
 * @param {number} scale
 */
export const facingsRoom = (snapshot, cell, scale) =>
  FACINGS.map((facing) => facingPlace(snapshot, cell, facing, arrowPixels() / scale) ?? centre(cell));

/**
 * Place the facing arrows at a size that is easy to hit, and return the room that they take.
 * One that has no room is hidden, and its button in the panel serves.
 * @param {Board} board
 * @param {Cell} cell
 */
export function placeFacings({ pickers, snapshot, camera }, cell) {
  const radius = arrowPixels() / (camera.scale || 1);
  return [...pickers.querySelectorAll("[data-facing]")].flatMap((arrow) => {
    const facing = String(arrow.getAttribute("data-facing"));
    const at = facingPlace(snapshot, cell, facing, radius);
    set(arrow, { visibility: at ? null : "hidden" });
    if (!at) return [];
    set(arrow, { transform: `translate(${xy(at)}) rotate(${degrees(facing)}) scale(${radius / 10})` });
    return [square(at, radius)];
  });
}

/**
 * Return the aircraft in groups that share a cell, each with its highest first.
 * @param {Snapshot} snapshot
 */
function stacks(snapshot) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const [id, state] of Object.entries(snapshot).sort(([, a], [, b]) => b.altitude - a.altitude)) {
    const key = aloft(state) ? String(state.at) : id;
    groups.set(key, [...(groups.get(key) ?? []), id]);
  }
  return [...groups.values()];
}

/**
 * Return the nearest place round a counter that is free. Of places about as near, it takes the one that costs least.
 * @param {Box} label is centred on the counter.
 * @param {Box[]} taken
 * @param {(place: Box) => number} cost is counted in steps away from the counter.
 */
function freePlace(label, taken, cost) {
  const [x, y] = label.at;
  let best = { place: label, cost: Number.POSITIVE_INFINITY };
  for (let steps = 0; steps < best.cost; steps++) {
    const gap = COUNTER_RADIUS + 1 + 2 * steps * label.down;
    for (const angle of BEARINGS) {
      const [east, south] = toward([0, 0], angle, 1);
      const length = Math.min((gap + label.across) / Math.abs(east), (gap + label.down) / Math.abs(south));
      /** @type {Box} */
      const place = { ...label, at: [x + east * length, y + south * length] };
      if (taken.some((box) => overlap(box, place))) continue;
      const total = steps + cost(place);
      if (total < best.cost) best = { place, cost: total };
    }
  }
  return best.place;
}

/**
 * Give each aircraft's label a place clear of every counter and every other label, with a line back to its counter.
 * The labels of a stack stand in a column, in order of height.
 * @param {Board} board
 * @param {Box[]} keepClear
 * @param {Box[]} ratherClear
 */
export function placeLabels({ snapshot, counters, camera, tags }, keepClear, ratherClear) {
  const size = Math.max(0.8, 1 / (camera.scale || 1) ** 0.8);
  const taken = [...counterBoxes(snapshot), ...keepClear];
  for (const stack of stacks(snapshot)) {
    const across = size * Math.max(...stack.map((id) => counters[id].writeTag(snapshot[id], stack.length > 1)));
    if (!across) continue;
    const { at, facing } = snapshot[stack[0]];
    const anchor = centre(at);
    const spared = [...ratherClear, square(toward(anchor, degrees(facing), PITCH), 10)];
    const isOnScreen = camera.sees([anchor], 0);
    const cost = (/** @type {Box} */ place) => {
      const [x, y] = place.at;
      const isCut = !camera.sees(
        [-1, 1].map((way) => [x + way * place.across, y + way * place.down]),
        0,
      );
      return (isOnScreen && isCut ? 5 : 0) + (spared.some((box) => overlap(box, place)) ? 1.5 : 0);
    };
    const place = freePlace({ at: anchor, across, down: size * HALF_A_LINE * stack.length }, taken, cost);
    taken.push(place);
    for (const [line, id] of stack.entries()) {
      const y = place.at[1] + (2 * line + 1 - stack.length) * HALF_A_LINE * size;
      counters[id].placeTag([place.at[0], y], size, anchor);
      // Later labels stand further off, and their lines should pass under the earlier ones.
      tags.prepend(counters[id].tag);
    }
  }
}
