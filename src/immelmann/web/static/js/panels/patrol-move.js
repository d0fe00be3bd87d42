// What Dawn Patrol adds to a move: its card's limits, the naming of a target, and escape.

import { button, h } from "../dom.js";
import { label } from "../grid.js";
import { cardName } from "../words.js";
import { MovePanel } from "./move.js";
import { overtimePanel } from "./overtime.js";

/**
 * For a player whom touch-move has bound.
 * @param {Desk} desk
 */
export const fallButton = ({ view: { sequence }, play }) =>
  sequence.bound &&
  h(
    "p",
    { class: "duty" },
    `You must end in square ${label(sequence.bound)} (H3). `,
    button("Fall out of control", () => play("fall")),
  );

/**
 * @param {View} view
 * @param {string} id
 */
function duties({ aircraft, sequence, maneuvers }, id) {
  const { task, hidden } = aircraft[id];
  const [quarry, leader] = [sequence.quarries[id], sequence.leaders?.[id]];
  const card = task?.card && maneuvers?.[task.card] && cardName(task.card);
  const opens = hidden && !sequence.openings?.[id] ? "This move opens with your" : "Your card was the";
  return [
    card && `${opens} ${card}: ${task?.limits}.`,
    quarry && !sequence.matched?.includes(id) && `You may not fire on ${aircraft[quarry].name} this turn.`,
    leader && `End within 500 ft behind ${aircraft[leader].name} to keep formation.`,
  ].filter(Boolean);
}

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {Control[]} controls
 * @returns {Panel}
 */
export function patrolMovePanel(desk, id, controls) {
  const { view } = desk;
  const { status, escaping } = view.aircraft[id];
  const standing = view.clocks?.[id]?.overtime;
  if (standing) return overtimePanel(desk, id, controls, standing);
  if (controls.every(({ refusal }) => refusal)) {
    return {
      element: h(
        "div",
        { class: "panel" },
        h("p", {}, "No move can reach it."),
        h("div", { class: "commit" }, fallButton(desk)),
      ),
    };
  }
  const told = duties(view, id).join(" ");
  return new MovePanel(desk, id, controls, {
    above: [fallButton(desk), told && h("p", { class: "duty" }, told)],
    annex({ namings = [], order: chosen, escape: fleeing }, take) {
      const targets = namings.map(({ order, target, nose }) => {
        const words = target ? `${view.aircraft[target].name}${nose === "level" ? "" : `, nose ${nose}`}` : "No target";
        return button(words, () => take(order), { "aria-pressed": String(order === chosen) });
      });
      const flee = () => take(fleeing ? chosen.replace(/ escape$/, "") : `${chosen} escape`);
      const toggle =
        status === "flying" &&
        !escaping &&
        button("Escape", flee, { "aria-pressed": String(fleeing), class: "escape" });
      return [
        h("div", { class: "namings", role: "group", "aria-label": "Target" }, targets.length > 1 && targets, toggle),
      ];
    },
  });
}
