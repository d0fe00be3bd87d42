// The clock has run out on a finished path. Only its speed, height and target are still open.

import { drawPath } from "../../board/marks.js";
import { button, disable, fill, h, primaryButton } from "../../dom.js";
import { makePanel, planWords } from "../../panels/layout.js";
import { consequences } from "../../panels/odds.js";
import { height, system } from "../../system.js";

const SETTING = /^speed \d+( (climb|dive) \d+)?/;
const NAMING = / (nose|target) \S+/g;

/**
 * @param {PanelContext} context
 * @param {string} id
 * @param {Control[]} controls
 * @param {string} standing is the order as it was when time ran out.
 * @returns {Panel}
 */
export function overtimePanel(context, id, controls, standing) {
  const { view } = context;
  const words = planWords();
  const targets = h("div", { class: "namings", role: "group", "aria-label": "Target" });
  /** @type {Preview[]} These are the path's moves at each legal height, the highest first. */
  let moves = [];
  /** @type {Preview | undefined} */
  let chosen;
  /** @type {HTMLSelectElement} */
  const settings = h("select", { onchange: () => pick(moves[settings.selectedIndex]) });
  const confirm = primaryButton("Confirm move", () => chosen && context.play(chosen.order));

  /**
   * @param {string} order
   * @returns {Promise<Preview | undefined>} There is no result if the order is illegal.
   */
  async function legal(order) {
    const preview = await context.ask("preview", { order });
    return preview?.order ? preview : undefined;
  }

  async function load() {
    const was = await legal(standing);
    if (!was) return;
    const pathAndEscape = was.order.replace(SETTING, "").replace(NAMING, "");
    const squares = controls.find(({ speed, altitude }) => speed === was.speed && altitude === was.altitude)?.mp;
    const fitting = controls.filter(({ mp }) => mp === squares).sort((a, b) => b.altitude - a.altitude);
    const tried = await Promise.all(fitting.map(({ opening }) => legal(opening.match(SETTING)?.[0] + pathAndEscape)));
    moves = tried.filter((move) => move !== undefined);
    fill(
      settings,
      moves.map(({ altitude, speed }) => new Option(`${height(altitude)}, ${system.speed(speed)}`)),
    );
    settings.selectedIndex = moves.findIndex(({ altitude, speed }) => altitude === was.altitude && speed === was.speed);
    show(was);
  }

  /**
   * Take another height, and keep the target if it can still be named from there.
   * @param {Preview} move
   */
  async function pick(move) {
    const named = chosen?.target && move.namings?.find(({ target }) => target === chosen?.target);
    show(move);
    if (named) await name(named.order);
  }

  /** @param {string} order is the chosen move with another target. */
  async function name(order) {
    const before = chosen;
    const named = await legal(order);
    if (named && chosen === before) show(named);
  }

  /** @param {Preview} move */
  function show(move) {
    chosen = move;
    disable(confirm, null);
    drawPath(context.board, id, move.path, move);
    context.board.keepInView([view.aircraft[id].at, move.at]);
    fill(words, h("code", {}, move.order), consequences(view, id, move));
    const namings = (move.namings ?? []).map(({ order, target }) =>
      button(target ? view.aircraft[target].name : "No target", () => name(order), {
        "aria-pressed": String(order === move.order),
      }),
    );
    fill(targets, namings.length > 1 && namings);
  }

  disable(confirm, "Wait a moment.");
  load();
  return makePanel([h("label", { class: "row" }, "Height and speed", settings)], [targets, words, confirm]);
}
