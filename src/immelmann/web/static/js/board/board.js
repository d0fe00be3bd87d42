// The board is the map, and everything that stands on it.

import { byId, fill, set, svg, svgById } from "../dom.js";
import { apart, block, curve, toward, xy } from "../geometry.js";
import { cellAt, centre, degrees, label, PITCH } from "../grid.js";
import { scaleHeights, system } from "../system.js";
import { aloft, inTheAir } from "../words.js";
import { Camera } from "./camera.js";
import { Counter } from "./counter.js";
import { features, ground, missionMarks } from "./features.js";
import { drawHeights } from "./heights.js";

/** Below this scale a hex is too small to pick. */
const READABLE = 0.3;

export class Board {
  lit = svg("g");
  guides = svg("g", { class: "plan" });
  sealed = svg("g", { class: "plan sealed" });
  plan = svg("g", { class: "plan" });
  pickers = svg("g");
  effects = svg("g");
  #missions = svg("g");
  /** @type {Cell[]} */
  #targets = [];
  #trails = svg("g");
  #bodies = svg("g");
  #labels = svg("g", { class: "labels" });
  #settling = 0;
  /** @type {Snapshot} */
  snapshot = {};
  /** @type {Cell[]} These must stay in view. The aircraft are shown too, if they fit. */
  subject = [];
  /** @type {Record<string, Cell>} The player supposes that these aircraft will end their moves here. */
  supposed = {};
  /** @type {((cell: Cell, facing?: string | null) => void) | null} It hears of clicks, on a cell or an arrow. */
  onPick = null;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    scaleHeights(view);
    this.counters = Object.fromEntries(Object.entries(view.aircraft).map(([id, each]) => [id, new Counter(id, each)]));
    const counters = Object.values(this.counters);
    const [land, air] = [svgById("ground"), svgById("air")];
    const { map, corners } = ground(view);
    fill(land, map, this.#labels, features(view));
    if (system.overlay) byId("overlay").prepend(system.overlay(view));
    fill(
      air,
      this.lit,
      this.#missions,
      this.guides,
      this.#trails,
      counters.map((each) => each.shadow),
      this.sealed,
      this.plan,
      this.#bodies,
    );
    air.append(...counters.map((each) => each.tag), this.pickers, this.effects);
    this.camera = new Camera([land, air], corners, {
      onTap: (point, target) =>
        this.onPick?.(cellAt(point), target.closest("[data-facing]")?.getAttribute("data-facing")),
      onMove: () => {
        clearTimeout(this.#settling);
        this.#settling = setTimeout(() => this.#settle(), 90);
      },
    });
    byId("zoom-in").onclick = () => this.camera.zoom(1.3);
    byId("zoom-out").onclick = () => this.camera.zoom(1 / 1.3);
    byId("zoom-fit").onclick = () => this.frame();
  }

  /**
   * @param {Snapshot} snapshot
   * @param {{active?: string, wholeFlight?: boolean}} options
   */
  show(snapshot, { active, wholeFlight } = {}) {
    this.snapshot = snapshot;
    const lowestFirst = Object.entries(snapshot).sort(
      ([, a], [, b]) => Number(aloft(a)) * a.altitude - Number(aloft(b)) * b.altitude,
    );
    for (const [id, state] of lowestFirst) {
      const stack = lowestFirst.filter(([, other]) => aloft(other) && String(other.at) === String(state.at));
      const level = stack.findIndex(([other]) => other === id);
      const stacked = stack.length > 1 && level >= 0;
      // A stack climbs like a stair, from south-west to north-east.
      const at = toward(centre(state.at), 45, stacked ? 34 * (level / (stack.length - 1) - 0.5) : 0);
      this.counters[id].place(at, degrees(state.facing), state.altitude, stacked || !inTheAir(state) ? 0.68 : 1);
      this.counters[id].update(state, id === active);
    }
    this.#bodies.replaceChildren(...lowestFirst.map(([id]) => this.counters[id].element));
    this.#trails.replaceChildren(...lowestFirst.flatMap(([id, state]) => this.#trail(id, state, Boolean(wholeFlight))));
    for (const { tag } of Object.values(this.counters)) set(tag, { visibility: null });
    this.#placeTags();
    this.showHeights();
  }

  /** @param {View} view */
  showMissions(view) {
    fill(this.#missions, missionMarks(view));
    this.#targets = view.missions.flatMap(({ area = [], marked = [] }) =>
      area.length === 1 && !marked.length ? area : [],
    );
  }

  /** @param {{id: string, altitude: number}} [planned] */
  showHeights(planned) {
    drawHeights(this.view, this.snapshot, planned);
  }

  /** Frame the subject, and with it as many aircraft as leave the hexes large enough to use. */
  frame(atOnce = false) {
    let points = this.subject.map(centre);
    const supposed = [...Object.values(this.supposed), ...this.#targets].map(centre);
    const flying = Object.values(this.snapshot)
      .filter(inTheAir)
      .map(({ at }) => centre(at));
    if (!points.length) points = flying.length ? [...flying] : Object.values(this.snapshot).map(({ at }) => centre(at));
    const [anchor] = points;
    for (const point of [...flying, ...supposed].sort((a, b) => apart(a, anchor) - apart(b, anchor))) {
      if (this.camera.fit([...points, point]).scale >= READABLE) points.push(point);
    }
    this.camera.frame(points, atOnce);
  }

  /** @param {Cell[]} hexes */
  frameOn(hexes) {
    this.subject = hexes;
    this.frame();
  }

  /** @param {Cell[]} hexes */
  keepInView(hexes) {
    this.subject = hexes;
    if (!this.camera.sees(hexes.map(centre))) this.frame();
  }

  /**
   * @param {string} id
   * @param {AircraftState} state
   * @param {boolean} wholeFlight
   */
  #trail(id, state, wholeFlight) {
    const shown = wholeFlight ? state.trails : aloft(state) ? state.trails.slice(-1) : [];
    const marks = shown.map(([start], index) => {
      const at = `translate(${xy(centre(start))})`;
      return svg(
        "g",
        { transform: at },
        svg("circle", { r: wholeFlight ? 9 : 3 }),
        wholeFlight && svg("text", { y: 4 }, index + 1),
      );
    });
    const hexes = shown.flatMap((trail, index) => trail.slice(index ? 1 : 0));
    const kind = `trail ${this.view.aircraft[id].side}${wholeFlight ? " whole" : ""}`;
    return hexes.length ? [svg("g", { class: kind }, svg("path", { d: curve(hexes.map(centre)) }), marks)] : [];
  }

  /** Each tag takes the side of its aircraft where it hides least, and keeps its size on the screen. */
  #placeTags() {
    const size = Math.max(0.8, 1 / (this.camera.scale || 1) ** 0.8);
    const taken = Object.values(this.snapshot).map(({ at }) => ({ at: centre(at), half: 25, high: 23 }));
    const highestFirst = Object.entries(this.snapshot).sort(([, a], [, b]) => b.altitude - a.altitude);
    for (const [id, state] of highestFirst) {
      const counter = this.counters[id];
      const [x, y] = centre(state.at);
      const stack = highestFirst.filter(([, other]) => aloft(other) && String(other.at) === String(state.at));
      const level = stack.findIndex(([other]) => other === id);
      const [half, high] = [counter.writeTag(state, stack.length > 1 && level >= 0) * size, 8 * size];
      // The tags of a stack stand in a column beside it, in order of height.
      /** @type {Point[]} */
      const sides =
        stack.length > 1 && level >= 0
          ? [[x + 34 + half, y + (2 * level + 1 - stack.length) * (high + 1)]]
          : [
              [x, y + 29 + high],
              [x, y - 29 - high],
              [x + 31 + half, y],
              [x - 31 - half, y],
              [x, y + 30 + 3 * high],
              [x, y - 30 - 3 * high],
            ];
      const front = toward([x, y], degrees(state.facing), PITCH);
      /** @param {Point} at */
      const hidden = (at) =>
        taken.filter(
          (box) => Math.abs(box.at[0] - at[0]) < box.half + half && Math.abs(box.at[1] - at[1]) < box.high + high,
        ).length + (apart(at, front) < 30 ? 0.5 : 0);
      const at = sides.reduce((best, side) => (hidden(side) < hidden(best) ? side : best));
      taken.push({ at, half, high });
      set(counter.tag, { transform: `translate(${xy(at)}) scale(${size})` });
    }
  }

  /** Labels are written only for the hexes in view: all 1,435 would make panning slow. */
  #settle() {
    const { left, top, across, down } = this.camera.box;
    const { columns, rows } = this.view.board;
    const [first, last] = [cellAt([left, top]), cellAt([left + across, top + down])];
    const onBoard = (/** @type {Cell} */ [column, row]) =>
      !columns || (column >= 1 && column <= columns && row >= 1 && row <= rows);
    const seen = block(first, [last[0], last[1] + 1]).filter(onBoard);
    const sparse = this.camera.scale < 0.75;
    const labelled = seen.filter(([column, row]) => !sparse || ((column - 1) % 4 === 0 && row % 3 === 0));
    set(this.#labels, { "font-size": sparse ? 15 : 8.5 });
    const rise = sparse ? 8 : 16;
    const texts = labelled.map((hex) => svg("text", { x: centre(hex)[0], y: centre(hex)[1] - rise }, label(hex)));
    fill(this.#labels, texts);
    this.#placeTags();
  }
}
