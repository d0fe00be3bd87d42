// This part of the move panel lights the hexes in reach, and lists them for the keyboard.

import { aidsAreOn } from "../aids.js";
import { light } from "../board/reach.js";
import { fill, h, notify, painted } from "../dom.js";
import { CELL, CELLS, distance, label } from "../grid.js";
import { average, capital, count, inTheAir } from "../words.js";
import { latestOnly } from "./latest.js";

const TOO_MANY_PATHS =
  "This move has too many paths to mark shots and danger on the board. Pick or steer a path to see its own.";

export class LitHexes {
  /** @type {Reach[]} */
  reach = [];
  /** This is true once it is known which of the lit hexes give a shot. */
  knowsShots = false;
  /** @type {Control | undefined} The hexes of this setting are lit, and the board has been framed on them. */
  shownFor;
  /** This is the label of the hex in which the chosen move ends. */
  #picked = "";
  #inTurn = latestOnly();
  /** @type {{setting: Control, answer: ReturnType<PanelContext["ask"]>} | undefined} This was asked ahead of need. */
  #ahead;

  /**
   * @param {PanelContext} context
   * @param {string} id
   * @param {{onPick(name: string): unknown, onLit(): void}} listener
   */
  constructor(context, id, listener) {
    this.context = context;
    this.id = id;
    this.listener = listener;
    /** @type {HTMLSelectElement} */
    this.list = h("select", { "aria-label": capital(CELL), onchange: () => listener.onPick(this.list.value) });
  }

  /**
   * Light the hexes for a setting. Return whether they came, and are still wanted.
   * @param {Control} setting
   * @param {(setting: Control) => boolean} isSlow says that the shots take a moment, so the hexes are lit first without them.
   * @param {() => boolean} isWanted
   * @param {Control} [onward] is likely to be wanted next, so its hexes are asked for once all else has come.
   */
  async light(setting, isSlow, isWanted, onward) {
    const { speed, notch, altitude } = setting;
    const { context, id } = this;
    const { board, view } = context;
    board.showHeights({ id, altitude });
    /** @type {(danger: DangerMap) => void} */
    let addDanger;
    const questions = (/** @type {Control} */ each) => (isSlow(each) ? ["hexes", "reach"] : ["reach"]);
    let early = this.#ahead?.setting === setting ? this.#ahead.answer : undefined;
    this.#ahead = undefined;
    for (const question of questions(setting)) {
      const answer = (await early) ?? (await context.ask(question, { speed, notch }));
      early = undefined;
      if (!isWanted()) return false;
      this.reach = answer?.hexes ?? [];
      this.knowsShots = aidsAreOn() && Boolean(answer?.hexes) && question === "reach" && answer.complete !== false;
      addDanger = light(board, this.reach);
      this.listener.onLit();
      if (!answer) return false;
      if (answer.complete === false) notify(TOO_MANY_PATHS);
    }
    const { reach } = this;
    const isShown = () => isWanted() && reach === this.reach && aidsAreOn();
    // The hexes are what the player is waiting for; moving the camera and listing them are slower.
    await painted();
    if (!isWanted()) return false;
    board.keepInView([view.aircraft[id].at, ...this.reach.map(({ at }) => at)]);
    this.shownFor = setting;
    const first = h("option", { value: "" }, `${capital(CELL)}…`);
    fill(this.list, first, hexOptions(context, id, reach));
    this.list.value = this.#picked;
    this.#inTurn(async () => {
      const danger = isShown() && reach.length ? await context.ask("danger", { speed, notch }) : undefined;
      if (danger?.hexes && isShown()) {
        addDanger(danger);
        this.#listDanger(danger);
      }
      if (onward && isWanted() && reach === this.reach) {
        const answer = context.ask(questions(onward)[0], { speed: onward.speed, notch: onward.notch });
        this.#ahead = { setting: onward, answer };
      }
    });
    return true;
  }

  /**
   * Add the danger to each line of the list. The lines keep their order, since one may be in use.
   * @param {DangerMap} danger
   */
  #listDanger({ hexes, guess }) {
    const replies = new Map(hexes.map(({ at, hits }) => [label(at), hits]));
    for (const option of this.list.options) {
      const hits = replies.get(option.value);
      if (hits === undefined) continue;
      option.append(hits ? `, then he ${average(hits)}` : ", no reply", guess ? " (a guess)" : "");
    }
  }

  /** @param {string} name is a hex's label. */
  find(name) {
    return this.reach.find(({ at }) => label(at) === name)?.at;
  }

  /** @param {Cell | undefined} hex */
  select(hex) {
    this.#picked = hex ? label(hex) : "";
    this.list.value = this.#picked;
  }
}

/**
 * @param {PanelContext} context
 * @param {string} id
 * @param {Cell} from
 */
export const nearestEnemy = ({ view, board }, id, from) =>
  Object.entries(view.aircraft)
    .map(([other, aircraft]) => ({ ...aircraft, at: board.supposed[other] ?? aircraft.at }))
    .filter((other) => other.side !== view.aircraft[id].side && inTheAir(other))
    .sort((a, b) => distance(a.at, from) - distance(b.at, from))[0];

/**
 * List the lit hexes, with the best shots first and then the nearest to an enemy.
 * @param {PanelContext} context
 * @param {string} id
 * @param {Reach[]} reach
 */
function hexOptions(context, id, reach) {
  return reach
    .map((hex) => {
      const enemy = nearestEnemy(context, id, hex.at);
      const odds = aidsAreOn() ? {} : { hits: 0, harm: 0 };
      return { ...hex, ...odds, enemy, gap: enemy ? distance(enemy.at, hex.at) : 0 };
    })
    .sort((a, b) => (b.progress ?? 0) - (a.progress ?? 0) || b.hits - a.hits || a.harm - b.harm || a.gap - b.gap)
    .map(({ at, hits, harm, enemy, gap, progress = 0, keeps_formation: formation }) => {
      const notes = [
        enemy && `${count(gap, CELL, CELLS)} from ${enemy.name}`,
        progress && (progress > 0 ? "serves the mission" : "near the flames"),
        formation && "keeps formation",
        harm && "draws fire",
        hits && `you ${average(hits)} hits`,
      ];
      return h("option", { value: label(at) }, `${label(at)}: ${notes.filter(Boolean).join(", ")}`);
    });
}
