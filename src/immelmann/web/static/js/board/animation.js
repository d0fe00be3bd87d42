// This module plays events on the board, with flight, tracers, dice, kills and their sounds. Any of it can be skipped.

import { fill, reducedMotion, set, svg } from "../dom.js";
import { apart, bearing, line, toward, xy } from "../geometry.js";
import { centre, degrees, PITCH } from "../grid.js";
import { isManeuver, route, snapshotAfter } from "../positions.js";
import { crash, engine, guns, silence, soundOnce, thud } from "../sound.js";
import { isHitOnViewer } from "../stories.js";
import { count } from "../words.js";
import { hasDice, hideReport, ROUTINE, showDiceOrCards, showFallingDice, showReport } from "./report.js";

const TUMBLES = 5;
/** Of a run of routine throws, such as everyone's for the order of movement, so many are shown. */
const MOST_THROWS = 4;
const PUFFS = 22;
const FALL = 1500;

/**
 * Draw a burst of flame round the origin.
 * @param {number} size
 */
const star = (size) =>
  `${line(Array.from({ length: 18 }, (_, ray) => toward([0, 0], ray * 20, ray % 2 ? size / 2 : size)))}Z`;

/**
 * Return whether this is a roll for a jam or a critical that did nothing. The log keeps its dice.
 * @param {GameEvent} event
 */
const cameToNothing = ({ kind, data }) => kind === "check" || (kind === "jam" && !data.jammed);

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
    silence();
  }

  /**
   * @param {View} view
   * @param {number} first is the index in the log to start from.
   * @param {(shown: number) => void} onShown is told how many events have been played.
   */
  async play(view, first, onShown) {
    this.skipping = reducedMotion.matches || document.hidden;
    if (reducedMotion.matches) soundOnce(view.log.slice(first));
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
      if (event.kind === "strafe") guns();
      if (hasDice(event) && !cameToNothing(event)) {
        const throws = [event];
        const isLike = (/** @type {GameEvent | undefined} */ next) => next?.kind === event.kind && hasDice(next);
        while (ROUTINE.includes(event.kind) && isLike(view.log[index + 1])) throws.push(view.log[++index]);
        await this.#throw(view, throws.slice(-MOST_THROWS));
      } else if ((event.data.card && !event.data.path) || event.data.cards) {
        showReport(view, index - Number(event.kind === "shown"), index + 1);
        await this.#during(1300);
      }
      if (isHitOnViewer(view, event) || event.kind === "alight") {
        onShown(index + 1);
        showReport(view, index, index + 1);
        thud();
        await this.#during(1400);
      }
      if (event.kind === "down" && event.aircraft) {
        onShown(index + 1);
        showReport(view, index, index + 1);
        await this.#fall(event);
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
    if (view)
      showDiceOrCards(
        view,
        flights.filter(({ data }) => data.card),
      );
    else hideReport();
    this.board.keepInView(flights.flatMap(({ data }) => route(data.start.at, data.path)));
    await Promise.all(flights.map((flight, index) => this.#fly(flight, index === 0)));
  }

  /** @param {GameEvent} event */
  async #swerve({ aircraft, data }) {
    const [from, to] = [centre(this.board.snapshot[String(aircraft)].at), centre(data.at)];
    await this.#during(350, (done) => {
      const at = toward(from, bearing(from, to), apart(from, to) * done);
      this.board.counters[String(aircraft)].place(at, degrees(data.facing), data.altitude);
    });
  }

  /**
   * @param {GameEvent} event
   * @param {boolean} isHeard is true for only one of the aircraft that fly together.
   */
  async #fly({ aircraft, data }, isHeard) {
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
    const hasPower = this.board.snapshot[String(aircraft)].status !== "gliding";
    if (isHeard && hasPower) engine(duration / 1000 / this.pace, data.altitude - data.start.altitude);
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
    guns();
    await this.#during(520, (done) => {
      const rounds = [0, 1, 2, 3, 4, 5].map((round) => {
        const angle = bearing(from, to) + (round % 2 ? 1 : -1) * (data.hits ? 2 : 7);
        const flown = 16 + ((done * 3 + round / 6) % 1) * (reach - 24);
        return line([toward(from, angle, flown), toward(from, angle, flown + 9)]);
      });
      set(tracers, { d: rounds.join("") });
    });
    const words = data.hits ? count(data.hits, "hit") : "miss";
    // The result is written where the target's label may stand.
    set(this.board.counters[data.target].tag, { visibility: "hidden" });
    const y = this.board.camera.sees([toward(to, 0, 48)], 0) ? -30 : 46;
    const flash = data.hits > 0 && svg("path", { d: star(14 + data.hits) });
    fill(
      this.board.effects,
      svg("g", { class: "strike", transform: `translate(${xy(to)})` }, flash, svg("text", { y }, words)),
    );
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} throws fall together.
   */
  async #throw(view, throws) {
    const isRoutine = ROUTINE.includes(throws[0].kind);
    await this.#during(isRoutine ? 220 : 380, (done) => showFallingDice(throws, Math.ceil(TUMBLES * (1 - done))));
    showDiceOrCards(view, throws);
    await this.#during(isRoutine ? 500 : 950);
    fill(this.board.effects);
  }

  /**
   * Spin an aircraft down in a trail of smoke, to a burst of flame.
   * @param {GameEvent} event
   */
  async #fall({ aircraft }) {
    const state = this.board.snapshot[String(aircraft)];
    const counter = this.board.counters[String(aircraft)];
    const ground = centre(state.at);
    /** The spiral opens, and closes again on the cell where the wreck will lie. */
    const spiral = (/** @type {number} */ done) =>
      toward(ground, degrees(state.facing) + 540 * done, 30 * Math.sin(Math.PI * done));
    const smoke = svg("g", { class: "pall" });
    const flames = svg("path", { class: "flames", transform: `translate(${xy(ground)})` });
    /** @param {number} time runs from 0 to 1 in the fall, and on from there. */
    const drawSmoke = (time) => {
      const puffs = Array.from({ length: Math.ceil(PUFFS * Math.min(1, time)) }, (_, puff) => {
        const [[cx, cy], age] = [spiral(puff / PUFFS), time - puff / PUFFS];
        return svg("circle", { cx: cx + 22 * age, cy: cy - 26 * age, r: 3 + 11 * age, opacity: 0.5 - 0.3 * age });
      });
      fill(smoke, puffs);
    };
    this.board.keepInView([state.at]);
    counter.update({ ...state, status: "gliding" }, false);
    fill(this.board.effects, smoke, flames);
    crash(FALL / 1000 / this.pace);
    await this.#during(FALL, (done) => {
      const angle = degrees(state.facing) + 1080 * done ** 2;
      counter.place(spiral(done), angle, state.altitude * (1 - done), 1 - 0.4 * done);
      drawSmoke(done);
    });
    await this.#during(800, (done) => {
      set(flames, { d: star(34 * Math.sqrt(done)), opacity: 1 - done ** 2 });
      drawSmoke(1 + 0.6 * done);
    });
    fill(this.board.effects);
  }
}
