// An aircraft that is off the screen has an arrow at the edge of the board, and a tap on the arrow goes to it.

import { button, byId, fill, h, set, svg } from "../dom.js";
import { apart, bearing } from "../geometry.js";
import { centre } from "../grid.js";
import { inTheAir } from "../words.js";
import { overlap } from "./labels.js";

/** @typedef {import("./labels.js").Box} Box */

/** These are in pixels. Aircraft of one side share an arrow if theirs would be nearer together than `SHARED`. */
const [HALF_HEIGHT, MARGIN, SHARED, STEP] = [16, 2, 70, 12];
const LONGEST_NAME = 10;

export class EdgeArrows {
  /** @type {Record<string, HTMLButtonElement>} */
  #arrows = {};
  /** @type {Record<string, string[]>} These are the aircraft that each arrow stands for, by the first of them. */
  #groups = {};
  /** @type {Box[]} The arrows cover these places on the map. */
  boxes = [];

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    for (const [id, { side }] of Object.entries(board.view.aircraft)) {
      const go = () => {
        board.goTo(this.#groups[id]);
        // The arrow is about to vanish, and the next button goes back to the fight.
        byId("zoom-fit").focus({ preventScroll: true });
      };
      this.#arrows[id] = button("", go, { class: `edge-arrow ${side}`, hidden: true });
    }
    fill(byId("edge-arrows"), Object.values(this.#arrows));
  }

  /** @param {Box[]} keepClear are places on the map that no arrow should cover. */
  place(keepClear) {
    const { camera, snapshot, view } = this.board;
    if (!camera.scale) return;
    const { left, top, across, down } = camera.box;
    const { scale } = camera;
    /** @type {Point} */
    const size = [across * scale, down * scale - camera.footer];
    /** @type {(point: Point) => Point} */
    const onScreen = ([x, y]) => [(x - left) * scale, (y - top) * scale];
    const where = (/** @type {string} */ id) => onScreen(centre(snapshot[id].at));
    const unseen = Object.keys(snapshot).filter(
      (id) =>
        inTheAir(snapshot[id]) &&
        view.aircraft[id].shape !== "ground-gun" &&
        !camera.sees([centre(snapshot[id].at)], 0),
    );
    this.#groups = {};
    this.boxes = [];
    for (const id of unseen) {
      const isBeside = (/** @type {string} */ other) =>
        view.aircraft[other].side === view.aircraft[id].side &&
        apart(atTheEdge(where(other), size), atTheEdge(where(id), size)) < SHARED;
      const first = Object.keys(this.#groups).find(isBeside) ?? id;
      this.#groups[first] = [...(this.#groups[first] ?? []), id];
    }
    /** @type {Box[]} */
    const taken = keepClear.map((box) => ({
      at: onScreen(box.at),
      across: box.across * scale,
      down: box.down * scale,
    }));
    for (const [id, arrow] of Object.entries(this.#arrows)) {
      const names = this.#groups[id]?.map((each) => view.aircraft[each].name);
      arrow.hidden = !names;
      if (!names) continue;
      const words = caption(names);
      const place = nearestFreePlace(atTheEdge(where(id), size), 15 + 3.4 * words.length, size, taken);
      // Two arrows on top of each other are worse than one over the rim of a counter, so an arrow counts several times.
      taken.push(place, place, place);
      const [x, y] = place.at;
      this.boxes.push({
        at: [left + x / scale, top + y / scale],
        across: place.across / scale,
        down: place.down / scale,
      });
      const head = svg("path", { d: "M0-8l7 14L0 2.500-7 6z", transform: `rotate(${bearing(place.at, where(id))})` });
      fill(arrow, svg("svg", { viewBox: "-9 -9 18 18", "aria-hidden": "true" }, head), h("span", {}, words));
      set(arrow, { "aria-label": `Go to ${names.join(", ")}, off the screen` });
      arrow.style.width = `${2 * place.across}px`;
      arrow.style.translate = `${x - place.across}px ${y - place.down}px`;
    }
  }
}

/** @param {string[]} names */
function caption([first, ...others]) {
  const name = first.length > LONGEST_NAME ? `${first.slice(0, LONGEST_NAME - 1)}…` : first;
  return others.length ? `${name} +${others.length}` : name;
}

/**
 * Return where the line from the middle of the screen to a point beyond it crosses the edge.
 * @param {Point} point
 * @param {Point} size
 * @returns {Point}
 */
function atTheEdge([x, y], [width, height]) {
  const [east, south] = [x - width / 2, y - height / 2];
  const share = Math.min(width / 2 / Math.abs(east), height / 2 / Math.abs(south));
  return [width / 2 + east * share, height / 2 + south * share];
}

/**
 * Return the place along the edges that covers least, and of those the nearest to the one wanted.
 * @param {Point} wanted
 * @param {number} across is half of the arrow's width.
 * @param {Point} size
 * @param {Box[]} taken
 */
function nearestFreePlace(wanted, across, [width, height], taken) {
  const [west, east] = [across + MARGIN, width - across - MARGIN];
  const [north, south] = [HALF_HEIGHT + MARGIN, height - HALF_HEIGHT - MARGIN];
  /** @type {Point[]} */
  const points = [[east, south]];
  for (let x = west; x < east; x += STEP) points.push([x, north], [x, south]);
  for (let y = north; y < south; y += STEP) points.push([west, y], [east, y]);
  const costed = points.map((at) => {
    const place = { at, across, down: HALF_HEIGHT };
    return { place, cost: apart(at, wanted) + 250 * taken.filter((box) => overlap(box, place)).length };
  });
  return costed.reduce((best, each) => (each.cost < best.cost ? each : best)).place;
}
