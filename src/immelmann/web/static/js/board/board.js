// The board is the map, and everything that stands on it.

import { byId, fill, set, svg, svgById } from "../dom.js";
import { apart, block, corners, curve, toward, xy } from "../geometry.js";
import { cellAt, centre, degrees, label, PITCH } from "../grid.js";
import { scaleHeights, system } from "../system.js";
import { aloft, inTheAir } from "../words.js";
import { Camera } from "./camera.js";
import { Counter } from "./counter.js";
import { EdgeArrows } from "./edge_arrows.js";
import { features, ground, missionMarks } from "./features.js";
import { drawHeights } from "./heights.js";
import { byFinger, counterBoxes, facingsRoom, placeFacings, placeLabels, square } from "./labels.js";

/** Below this scale a hex is too small to pick with a mouse. */
const READABLE = 0.3;
/** At this scale a lit hex or square is just over 32 pixels across, which a finger needs. */
const TAPPABLE = 0.68;

/** @type {(cells: Cell[], from: Cell) => Cell[]} */
const nearestFirst = (cells, from) =>
  cells.toSorted((a, b) => apart(centre(a), centre(from)) - apart(centre(b), centre(from)));

export class Board {
  lit = svg("g");
  guides = svg("g", { class: "plan" });
  sealed = svg("g", { class: "plan sealed" });
  plan = svg("g", { class: "plan" });
  tags = svg("g");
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
  /** @type {Cell[]} These stay in view, unless that would make them too small to tap. */
  subject = [];
  /** @type {Cell[]} These are shown with the subject, as far as there is room. */
  #surroundings = [];
  /** @type {Reach[]} These are the lit cells. */
  reach = [];
  /** @type {Cell[]} These are the end of the path that is drawn, and then its targets. */
  #chosen = [];
  /** @type {Cell | undefined} The coach is pointing at this cell, so it is kept in view before any other. */
  pointed;
  /** @type {Cell | undefined} The facing arrows stand round this cell. */
  #facingsAt;
  /** @type {import("./labels.js").Box[]} No arrow at the edge should cover these. */
  #keepClear = [];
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
    const { map, corners: extent } = ground(view);
    fill(land, map, this.#labels, features(view));
    if (system.overlay) byId("side").prepend(system.overlay(view));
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
    air.append(this.tags, this.pickers, this.effects);
    this.edgeArrows = new EdgeArrows(this);
    this.camera = new Camera([land, air], extent, {
      onTap: (point, target) =>
        this.onPick?.(cellAt(point), target.closest("[data-facing]")?.getAttribute("data-facing")),
      onResize: () => this.frame(true),
      onMove: () => {
        this.#placeArrows();
        clearTimeout(this.#settling);
        this.#settling = setTimeout(() => this.#settle(), 90);
      },
    });
    byId("zoom-in").onclick = () => this.camera.zoom(1.3);
    byId("zoom-out").onclick = () => this.camera.zoom(1 / 1.3);
    byId("zoom-fit").onclick = () => this.#switchView();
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
    this.#layOut();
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

  /** This is true while a finger has to pick a cell. */
  get #mustTap() {
    return Boolean(this.onPick) && byFinger.matches;
  }

  /** Frame the subject, and with it as many aircraft as leave the hexes large enough to use. */
  frame(atOnce = false) {
    this.camera.frame(this.#mustTap && this.subject.length ? this.#closeView() : this.#wholeView(), atOnce);
  }

  #wholeView() {
    const flying = Object.values(this.snapshot).filter(inTheAir);
    const all = flying.length ? flying : Object.values(this.snapshot);
    const cells = this.subject.length ? this.subject : all.map(({ at }) => at);
    const others = [...flying.map(({ at }) => at), ...Object.values(this.supposed), ...this.#targets];
    return this.#widened(cells, nearestFirst([...this.#surroundings, ...others], cells[0]), READABLE);
  }

  /** Return the part of the subject that matters most, at a size for a finger. */
  #closeView() {
    const [own] = this.subject;
    const side = Object.keys(this.snapshot)
      .filter((id) => String(this.snapshot[id].at) === String(own))
      .map((id) => this.view.aircraft[id].side)[0];
    const enemies = Object.entries(this.snapshot)
      .filter(([id, state]) => inTheAir(state) && this.view.aircraft[id].side !== side)
      .map(([id, { at }]) => this.supposed[id] ?? at);
    const [quarry = own] = nearestFirst([...enemies, ...this.#targets], own);
    const best = this.pointed ?? this.#chosen[0] ?? this.#bestLit()[0]?.at;
    if (!best) return this.#widened([own], [...nearestFirst(this.subject, quarry), quarry, ...enemies], TAPPABLE);
    const nearest = nearestFirst(enemies, best).slice(0, 1);
    // Until a cell is picked, the player's own aircraft matters more than his target.
    const first = this.#chosen.length ? [...nearest, own] : [own, ...nearest];
    const wanted = [...first, ...nearestFirst(this.subject, best), ...enemies];
    return this.#widened(this.pointed ? [best] : [best, ...this.#chosen], wanted, TAPPABLE);
  }

  /** Return the lit cells that serve the mission, give a shot or keep formation, with the best first. */
  #bestLit() {
    return this.reach
      .filter(({ hits, progress = 0, keeps_formation }) => hits > 0 || progress > 0 || keeps_formation)
      .sort((a, b) => (b.progress ?? 0) - (a.progress ?? 0) || b.hits - a.hits);
  }

  /**
   * Return the points of some cells, and of as many others as can be shown with them at no less than a scale.
   * @param {Cell[]} cells
   * @param {Cell[]} others are tried in order.
   * @param {number} scale
   */
  #widened(cells, others, scale) {
    const middle = this.pointed ?? this.#chosen[0];
    // The facing arrows need room all round the cell that is picked.
    const least = Math.min(TAPPABLE, 0.8 * this.camera.fit(cells.map(centre)).scale);
    const ring = middle ? facingsRoom(this.snapshot, middle, least) : [];
    let points = corners([...cells.map(centre), ...ring]);
    for (const cell of others) {
      const wider = corners([...points, centre(cell)]);
      if (this.camera.fit(wider).scale >= scale) points = wider;
    }
    return points;
  }

  /** Go back to the usual view. If that is on the screen and shows only a part of the move, show the whole. */
  #switchView() {
    if (this.#mustTap && this.camera.isFraming && this.camera.scale >= TAPPABLE) this.camera.lookAt(this.#wholeView());
    else this.frame();
  }

  /** @param {string[]} ids are aircraft to look at, from no nearer than at present. */
  goTo(ids) {
    const points = ids.map((id) => centre(this.snapshot[id].at));
    this.camera.lookAt(points, this.camera.scale);
  }

  /**
   * Keep the path that is being chosen in view, and clear of labels.
   * @param {Cell[]} cells are its end and then its targets, or none if there is no path.
   */
  follow(cells) {
    this.#chosen = cells;
    this.#layOut();
    if (cells.length && this.onPick && this.subject.length && !this.#showsChosen()) this.frame();
  }

  #showsChosen() {
    const [end, ...targets] = this.#chosen;
    if (!end || (this.#mustTap && this.camera.scale < TAPPABLE)) return false;
    return this.camera.sees([...facingsRoom(this.snapshot, end, this.camera.scale), ...targets.map(centre)]);
  }

  /**
   * @param {Cell | undefined} cell
   * @param {SVGElement[]} arrows each have a `data-facing`, and point north with a radius of 10.
   */
  showFacings(cell, arrows) {
    this.#facingsAt = cell;
    fill(this.pickers, arrows);
    this.#layOut();
  }

  /**
   * @param {Cell[]} hexes
   * @param {Cell[]} surroundings are shown too, as far as there is room.
   */
  frameOn(hexes, surroundings = []) {
    this.#surroundings = surroundings;
    this.subject = hexes;
    this.frame();
  }

  /** @param {Cell[]} hexes */
  keepInView(hexes) {
    this.#surroundings = [];
    this.subject = hexes;
    const isShown = this.#mustTap ? this.#showsChosen() : this.camera.sees(hexes.map(centre));
    if (!isShown) this.frame();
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

  /** Place the arrows, which keep their size on the screen, and return the room that the facing arrows take. */
  #placeArrows() {
    const facings = this.#facingsAt ? placeFacings(this, this.#facingsAt) : [];
    this.edgeArrows.place([...this.#keepClear, ...facings]);
    return facings;
  }

  #layOut() {
    const chosen = this.#chosen.map((cell) => square(centre(cell), PITCH / 2));
    const best = this.#bestLit()
      .slice(0, 12)
      .map(({ at }) => square(centre(at), PITCH / 3));
    this.#keepClear = [...counterBoxes(this.snapshot), ...chosen, ...chosen, ...best.slice(0, 1)];
    const facings = this.#placeArrows();
    placeLabels(this, [...chosen, ...facings, ...this.edgeArrows.boxes], best);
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
    this.#layOut();
  }
}
