// Dawn Patrol adds to the move panel the card's limits, the naming of a target, escape and touch-move.

import { button, h } from "../../dom.js";
import { label } from "../../grid.js";
import { makePanel, reminder, sentences } from "../../panels/layout.js";
import { MovePanel } from "../../panels/move.js";
import { cardName } from "../../words.js";
import { overtimePanel } from "./overtime.js";
import { TouchMove } from "./touch_move.js";
import { heightLimits, MOVE_WORDS } from "./words.js";

const ESCAPE = "Leave the fight, after three turns in which you neither fire nor are fired on (P17).";

/**
 * Tell a player whom touch-move has bound where he must end, and offer him the fall instead.
 * @param {PanelContext} context
 */
export const fallButton = ({ view: { sequence }, play }) =>
  sequence.bound &&
  reminder(
    `You must end in square ${label(sequence.bound)} (H3). `,
    button("Fall out of control", () => play("fall")),
  );

/**
 * Return the leader with whom a wingman can still keep formation.
 * @param {View} view
 * @param {string} id
 */
function leaderOf({ aircraft, sequence }, id) {
  const leader = sequence.leaders?.[id];
  return leader && !sequence.adrift?.includes(id) ? aircraft[leader] : undefined;
}

/**
 * @param {View} view
 * @param {string} id
 */
function reminders(view, id) {
  const { aircraft, sequence, maneuvers } = view;
  const { task, hidden } = aircraft[id];
  const [quarry, leader] = [sequence.quarries[id], leaderOf(view, id)];
  const card = task?.card && maneuvers[task.card] && cardName(task.card);
  const opens = hidden && !sequence.openings?.[id] ? "This move opens with your" : "Your card was the";
  return [
    card && `${opens} ${card}, so you may only ${heightLimits(String(task?.limits))}.`,
    quarry && !sequence.matched?.includes(id) && `You may not fire on ${aircraft[quarry].name} this turn.`,
    leader && `End within 500 ft behind ${leader.name} to keep formation.`,
  ].filter(Boolean);
}

/** @type {MakePanel<Control>} */
export function movePanel(context, id, controls) {
  const { view } = context;
  const { status, escaping, sheet, turns_outside } = view.aircraft[id];
  const standing = view.clocks?.[id]?.overtime;
  if (standing) return overtimePanel(context, id, controls, standing);
  if (controls.every(({ refusal }) => refusal))
    return makePanel([h("p", {}, "No move can reach it.")], [fallButton(context)]);
  const warnings = [
    status === "gliding" &&
      "You are gliding: 60 mph, and 400 to 900 ft down in each move, with your forward guns silent.",
    sheet?.pilot === "grave" && "You are gravely wounded. You cannot fire, and will escape after three quiet turns.",
    turns_outside && "You are outside the box. End outside again, and you have escaped.",
  ];
  const notes = reminders(view, id).join(" ");
  const binding = view.page.actions.includes("step") ? new TouchMove(context) : undefined;
  const leader = leaderOf(view, id);
  const panel = new MovePanel(context, id, controls, {
    binding,
    opensAt: leader && { speed: leader.speed, notch: leader.altitude },
    words: MOVE_WORDS,
    maneuverButtons: "append",
    above: [sentences("p", "loss", warnings), fallButton(context), notes && reminder(notes), binding?.element],
    extras({ namings = [], order: chosen, escape: fleeing }, take) {
      const targets = namings.map(({ order, target, nose }) => {
        const words = target ? `${view.aircraft[target].name}${nose === "level" ? "" : `, nose ${nose}`}` : "No target";
        return button(words, () => take(order), { "aria-pressed": String(order === chosen) });
      });
      const flee = () => take(fleeing ? chosen.replace(/ escape$/, "") : `${chosen} escape`);
      const toggle =
        status === "flying" &&
        !escaping &&
        button("Escape", flee, { "aria-pressed": String(fleeing), class: "escape", title: ESCAPE });
      return [
        h("div", { class: "namings", role: "group", "aria-label": "Target" }, targets.length > 1 && targets, toggle),
      ];
    },
  });
  return Object.assign(panel, { isStale: (/** @type {View} */ next) => Boolean(binding?.movedElsewhere(next)) });
}
