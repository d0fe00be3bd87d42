// This module knows where on the game page each thing is that the coach speaks of, and marks it.

import { fill, set, svg, svgById } from "../dom.js";
import { xy } from "../geometry.js";
import { CELL, centre, label, PITCH } from "../grid.js";
import { MovePanel } from "../panels/move.js";
import { view } from "../play/connection.js";
import { board, panel } from "../play/screen.js";
import { height, system } from "../system.js";
import { capital } from "../words.js";

/** @type {Record<string, string | undefined>} */
const SIGHTS = {
  heights: "#heights",
  throttle: "#orders .readout",
  plan: "#orders .plan-words",
  odds: "#orders .odds",
};

const layer = svg("g", { class: "coach-ring" });
/** @type {Element | null | undefined} */
let marked;

/** @param {LessonMove} move */
const guessButton = ({ guess }) => document.querySelector(`#orders [data-guess="${guess}"]`);

/**
 * Return whether a control is set as it must be for a move.
 * @param {MovePanel} moving
 * @param {LessonControl} control
 * @param {LessonMove} move
 */
export const isSet = ({ throttle, chosen }, control, move) =>
  ({
    guess: !move.guess || guessButton(move)?.getAttribute("aria-pressed") === "true",
    speed: throttle.setting.speed === move.speed,
    height: throttle.setting.notch === move.notch,
    cell: String(chosen?.at) === String(move.at),
    facing: chosen?.facing === move.facing,
    confirm: false,
  })[control];

/**
 * Return a step that leads the pupil back to a setting.
 * @param {LessonControl} use
 * @param {LessonMove} move
 * @returns {LessonStep}
 */
export function reminderOf(use, move) {
  const say = {
    guess: `For this move, guess ${capital(move.guess ?? "")}.`,
    speed: `For this move, set the throttle to ${move.speed}.`,
    height: `For this move, set your height to ${height(move.altitude)}.`,
    cell: `Pick ${CELL} ${label(move.at)}, the one that I have ringed.`,
    facing: `For this move, face ${system.facing(move.facing)}.`,
    confirm: "",
  }[use];
  return { say, use, look: null, move };
}

/**
 * Return the control that brings the pupil nearer to a step's move.
 * @param {LessonStep} step
 */
function controlFor({ use, move }) {
  if (use === "confirm") return document.querySelector("#orders .commit > .primary");
  if (use === "guess") return guessButton(move);
  if (!(panel instanceof MovePanel)) return null;
  const { throttle, compass, hexes } = panel;
  if (use === "cell") return hexes.list;
  if (use === "facing") return compass.buttons.find(({ name }) => name === move.facing)?.element;
  if (use === "height") return move.notch > throttle.setting.notch ? throttle.climb : throttle.dive;
  // A phone steps through the speeds, where a wider screen has a button for each.
  const stepper = move.speed > throttle.setting.speed ? throttle.faster : throttle.slower;
  return stepper.offsetParent ? stepper : throttle.speeds.find(({ speed }) => speed === move.speed)?.element;
}

/** @param {LessonStep} step */
function cellFor({ use, look, move }) {
  const [pupil, enemy] = view.scenario.aircraft.map(({ id }) => view.aircraft[id].at);
  if (use !== "cell") return look === "pupil" ? pupil : look === "enemy" ? enemy : undefined;
  // The board is framed again when the cells of a new speed or height are lit. An earlier ring would move as it is tapped.
  return panel instanceof MovePanel && panel.hexes.shownFor === panel.throttle.setting ? move.at : undefined;
}

/**
 * Ring a cell, and bring it into view.
 * @param {Cell | undefined} cell
 * @param {string} purpose
 */
function ring(cell, purpose) {
  const name = cell ? label(cell) : null;
  if (name === layer.getAttribute("data-cell")) return;
  set(layer, {
    "data-cell": name,
    "data-pointed": cell && purpose,
    transform: cell && `translate(${xy(centre(cell))})`,
  });
  fill(layer, cell && [svg("circle", { r: PITCH * 0.62 }), svg("circle", { r: PITCH * 0.62 })]);
  if (!layer.isConnected) svgById("air").append(layer);
  board.pointed = cell;
  if (cell) board.frame();
}

/**
 * Mark what a step is about, and nothing else.
 * @param {LessonStep | undefined} step
 */
export function pointAt(step) {
  const purpose = step?.use ? "use" : "look";
  const sight = SIGHTS[step?.look ?? ""];
  const element = step?.use ? controlFor(step) : sight ? document.querySelector(sight) : null;
  ring(step && cellFor(step), purpose);
  if (element === marked) return;
  if (marked) set(marked, { "data-pointed": null, "aria-describedby": null });
  marked = element;
  if (!element) return;
  // The ring is enough for the eye. The list of cells is the same choice for the keyboard and a screen reader.
  set(element, { "data-pointed": step?.use !== "cell" && purpose, "aria-describedby": "coach-words" });
  if (step?.use !== "cell") element.scrollIntoView({ block: "nearest" });
}
