// Under the Advanced Level an attacker may stop over its target, fire, and then fly the rest of its move (V3).

import { button, h } from "../../dom.js";
import { count } from "../../words.js";
import { MOVE_WORDS } from "./words.js";

/** @type {(view: View, ids: string[]) => string} */
const names = (view, ids) => ids.map((id) => view.aircraft[id].name).join(" and ");

/** @type {(view: View, id: string) => Stop | null} */
export const stopOf = ({ sequence: { stop } }, id) => (stop?.aircraft === id ? stop : null);

/**
 * Offer each point at which a path could stop, and say what follows if the chosen move does stop.
 * @param {View} view
 * @param {Preview} preview
 * @param {(order: string) => void} take
 */
export function stopChoices(view, { order: chosen, stops = [] }, take) {
  return stops.map(({ order, targets, mp_left }) => {
    const [over, left] = [names(view, targets), MOVE_WORDS.points(mp_left)];
    return order === chosen
      ? h("p", { class: "stop" }, `You stop over ${over}, fire, see the dice, and then fly your last ${left}.`)
      : button(`Stop over ${over} to fire, with ${left} left`, () => take(order), { class: "stop" });
  });
}

/**
 * If the aircraft has stopped, say what it has left to do, what its fire did, and who may fire back.
 * @param {View} view
 * @param {string} id
 */
export function stopReminders(view, id) {
  const stop = stopOf(view, id);
  if (!stop) return [];
  const left = MOVE_WORDS.points(stop.mp_left);
  if (stop.firing) return [`Fire now, or give up this run. Then you fly your last ${left} (V3).`];
  const { sighted, strikes } = view.sequence;
  const attacks = strikes.filter(({ burst }) => burst.firer === id);
  const results = attacks.map(
    ({ burst, hits }) => `You ${hits ? `scored ${count(hits, "hit")} on` : "missed"} ${names(view, [burst.target])}.`,
  );
  const answering = attacks
    .map(({ burst }) => burst.target)
    .filter((other) => sighted.some(({ firer, target }) => firer === other && target === id));
  const answer = answering.length ? [`${names(view, answering)} may still fire back, wherever you go (V4).`] : [];
  return [[...results, `Fly your last ${left} (V3).`, ...answer].join(" ")];
}
