// This module plays events on the board, with flight, tracers and dice. Any of it can be skipped.

import { cardRow } from "../art/cards.js";
import { byId, fill, h, reducedMotion, set, svg } from "../dom.js";
import { apart, bearing, line, toward, xy } from "../geometry.js";
import { centre, degrees, PITCH } from "../grid.js";
import { isManeuver, route, snapshotAfter } from "../positions.js";
import { count } from "../words.js";

/** The dice of these events are thrown too often to be worth a pause. The log has them. */
const ROUTINE = ["sight", "initiative", "hits", "location", "crew"];
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
const die = (face) =>
  svg(
    "svg",
    { class: "die", viewBox: "0 0 24 24" },
    svg("rect", { x: 1, y: 1, width: 22, height: 22, rx: 4 }),
    PIPS[face - 1]?.map((pip) =>
      svg("circle", { cx: 6.5 + 5.5 * (pip % 3), cy: 6.5 + 5.5 * Math.floor(pip / 3), r: 2.1 }),
    ) ?? svg("text", { x: 12, y: 17 }, face),
  );

let fading = 0;

/**
 * Show the latest dice or cards, and what came of them. They soon clear, since they lie over the board.
 * @param {GameEvent[]} events
 * @param {View} [view] is needed to draw cards.
 */
export function showDiceAndCards(events, view) {
  const latest = events
    .filter(
      ({ kind, data }) =>
        (data.dice && !ROUTINE.includes(kind)) ||
        (view && (data.cards || (data.card && (!data.path || (kind === "maneuver" && events.length === 1))))),
    )
    .slice(-2);
  /** @param {GameEvent} event */
  const drawing = ({ data }) =>
    data.dice?.map(die) ?? (view && cardRow(view, data.hand ?? data.cards ?? [data.card], data.card ?? data.cards[0]));
  byId("report").hidden = !latest.length;
  const rows = latest.map((event) => h("p", {}, drawing(event), h("span", {}, event.text)));
  fill(byId("report"), rows);
  clearTimeout(fading);
  if (latest.length) fading = setTimeout(() => showDiceAndCards([]), 6000);
}

export class Animation {
  skipping = false;
  paused = false;
  /** Events are played this many times as fast as usual. */
  pace = 1;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    // A hidden page gets no frames, and would never come to its next decision.
    document.addEventListener("visibilitychange", () => document.hidden && !this.paused && this.skip());
  }

  skip() {
    this.skipping = true;
    this.paused = false;
  }

  /**
   * @param {View} view
   * @param {number} first is the index in the log to start from.
   * @param {(shown: number) => void} onShown is told how many events have been played.
   */
  async play(view, first, onShown) {
    this.skipping = reducedMotion.matches || document.hidden;
    for (let index = first; index < view.log.length && !this.skipping; index++) {
      const event = view.log[index];
      this.board.show(snapshotAfter(view, index));
      const hasPath = event.data.start && event.data.path;
      if (event.kind === "maneuver" && hasPath) await this.#flyAll([event], view);
      if (event.kind === "move" && hasPath) {
        const flights = [event];
        while (event.data.together && view.log[index + 1]?.data.together) flights.push(view.log[++index]);
        await this.#flyAll(flights);
      }
      if (event.kind === "give-way") await this.#swerve(event);
      if (event.kind === "shot" && event.data.firer && event.data.target) await this.#fire(event);
      if (event.kind === "down" && event.aircraft) await this.#fall(event);
      if (event.data.dice && !ROUTINE.includes(event.kind)) await this.#throw(event);
      if ((event.data.card && !event.data.path) || event.data.cards) {
        showDiceAndCards(view.log.slice(Math.max(0, index - Number(event.kind === "shown")), index + 1), view);
        await this.#during(1300);
      }
      onShown(index + 1);
    }
    fill(this.board.effects);
  }

  /**
   * @param {number} duration
   * @param {(done: number) => void} draw
   */
  async #during(duration, draw = () => {}) {
    for (let [done, then] = [0, performance.now()]; !this.skipping && done < 1; ) {
      draw(done);
      await new Promise((resolve) => {
        requestAnimationFrame(resolve);
        setTimeout(resolve, 200);
      });
      const now = performance.now();
      [done, then] = [done + (this.paused ? 0 : (this.pace * (now - then)) / duration), now];
    }
  }

  /**
   * @param {GameEvent[]} flights are all flown at once.
   * @param {View} [view] is given if the card that is flown should be shown.
   */
  async #flyAll(flights, view) {
    showDiceAndCards(view ? flights : [], view);
    this.board.keepInView(flights.flatMap(({ data }) => route(data.start.at, data.path)));
    await Promise.all(flights.map((flight) => this.#fly(flight)));
  }

  /** @param {GameEvent} event */
  async #swerve({ aircraft, data }) {
    const [from, to] = [centre(this.board.snapshot[String(aircraft)].at), centre(data.at)];
    await this.#during(350, (done) => {
      const at = toward(from, bearing(from, to), apart(from, to) * done);
      this.board.counters[String(aircraft)].place(at, degrees(data.facing), data.altitude);
    });
  }

  /** @param {GameEvent} event */
  async #fly({ aircraft, data }) {
    const counter = this.board.counters[String(aircraft)];
    /** @type {Leg[]} */
    const path = data.path;
    if (!path.length) return;
    counter.tag.setAttribute("visibility", "hidden");
    const poses = [{ at: centre(data.start.at), angle: degrees(data.start.facing) }];
    for (const { step = "F", at, facing } of path) {
      const { angle } = poses[poses.length - 1];
      const clockwise = (((degrees(facing) - angle) % 360) + 360) % 360;
      const turn =
        step[0] === "L" || (clockwise > 180 && step[0] !== "R")
          ? clockwise - 360
          : step.includes("-circle") || step.includes("spin")
            ? 360
            : clockwise;
      poses.push({ at: toward(centre(at), angle, step === "exit" ? PITCH : 0), angle: angle + turn });
    }
    // A card takes half of the time, and swells as the aircraft rolls through it.
    const card = isManeuver(path[0].step ?? "F");
    const duration = data.together ? 1400 : Math.min(950, 300 + 65 * path.length) + (card ? 600 : 0);
    await this.#during(duration, (done) => {
      const flown = card ? Math.min(1, 2 * done) + Math.max(0, 2 * done - 1) * (path.length - 1) : done * path.length;
      const along = Math.min(flown, path.length - 0.001);
      const [from, to, part] = [poses[Math.floor(along)], poses[Math.floor(along) + 1], along % 1];
      const at = toward(from.at, bearing(from.at, to.at), apart(from.at, to.at) * part);
      const altitude = data.start.altitude + (data.altitude - data.start.altitude) * done;
      const size = card && along < 1 ? 1 + 0.5 * Math.sin(Math.PI * along) : 1;
      counter.place(at, from.angle + (to.angle - from.angle) * part, altitude, size);
    });
  }

  /** @param {GameEvent} event */
  async #fire({ data }) {
    const hexes = [data.firer, data.target].map((id) => this.board.snapshot[id].at);
    // A run through the target's hex was fired on the way in.
    if (data.run?.passing) hexes[data.attacking ? 0 : 1] = data.run.passing;
    const [from, to] = hexes.map(centre);
    const reach = apart(from, to) + (data.hits ? 0 : 60);
    const tracers = svg("path", { class: "tracers" });
    this.board.keepInView(hexes);
    fill(this.board.effects, tracers);
    await this.#during(520, (done) => {
      const rounds = [0, 1, 2, 3, 4, 5].map((round) => {
        const angle = bearing(from, to) + (round % 2 ? 1 : -1) * (data.hits ? 2 : 7);
        const flown = 16 + ((done * 3 + round / 6) % 1) * (reach - 24);
        return line([toward(from, angle, flown), toward(from, angle, flown + 9)]);
      });
      set(tracers, { d: rounds.join("") });
    });
    const words = data.hits ? count(data.hits, "hit") : "miss";
    const star = line(Array.from({ length: 18 }, (_, ray) => toward([0, 0], ray * 20, ray % 2 ? 7 : 14 + data.hits)));
    const flash = data.hits > 0 && svg("path", { d: `${star}Z` });
    fill(
      this.board.effects,
      svg("g", { class: "strike", transform: `translate(${xy(to)})` }, flash, svg("text", { y: -30 }, words)),
    );
  }

  /** @param {GameEvent} event */
  async #throw(event) {
    await this.#during(280, (done) => {
      const dice = event.data.dice.map((/** @type {number} */ face) => ((face + Math.floor(done * 5) * 5) % 6) + 1);
      showDiceAndCards([{ ...event, text: "", data: { dice } }]);
    });
    showDiceAndCards([event]);
    await this.#during(950);
    fill(this.board.effects);
  }

  /** @param {GameEvent} event */
  async #fall({ aircraft }) {
    const state = this.board.snapshot[String(aircraft)];
    const counter = this.board.counters[String(aircraft)];
    counter.update({ ...state, status: "gliding" }, false);
    await this.#during(900, (done) => {
      counter.place(
        centre(state.at),
        degrees(state.facing) + 720 * done ** 2,
        state.altitude * (1 - done),
        1 - 0.4 * done,
      );
    });
  }
}
