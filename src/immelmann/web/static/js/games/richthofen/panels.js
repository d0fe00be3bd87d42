// This module gives Richthofen's War a panel for each of its kinds of decision.

import { firePanelKind } from "../../panels/fire.js";
import { reminder, sentences } from "../../panels/layout.js";
import { MovePanel, nearestEnemy } from "../../panels/move.js";
import { customize } from "../../system.js";
import { gunTrouble } from "../../words.js";
import { drawAvenues } from "./art.js";
import { cardPanel, cardReminders, evadePanel } from "./cards.js";
import { showDummy } from "./dummy.js";
import { strafePanel, winchPanel } from "./missions.js";
import { MOVE_WORDS } from "./words.js";

/** Under the Advanced Level, the runs of a move of more MP than this take a moment to work out. */
const QUICK_MP = 9;

/**
 * Say which runs a path makes, and whom it shadows.
 * @param {View} view
 * @param {PathNotes} notes
 */
const describeRuns = (view, { runs = [], shadowing = [] } = {}) => [
  ...runs.map(
    (run) =>
      `Run on ${view.aircraft[run.target].name}${run.avenue ? ` down avenue ${run.avenue}` : ""}: ${run.mp} MP of ${run.allowance}, Effective Fire ${run.effective_fire}.`,
  ),
  ...shadowing.map((id) => `Shadowing ${view.aircraft[id].name}: no sighting or deflection (F12).`),
];

/** @type {MakePanel<Control>} */
function movePanel(context, id, controls) {
  const { view, board } = context;
  const aircraft = view.aircraft[id];
  const advanced = view.scenario.variants.includes("advanced");
  const warnings = [
    aircraft.status === "gliding" &&
      "You are gliding, with your front guns silent. Get behind your own trench and off the board before your height runs out.",
    ...aircraft.guns.map((gun) => gunTrouble(aircraft, gun)),
  ];
  return new MovePanel(context, id, controls, {
    words: MOVE_WORDS,
    above: [cardReminders(view, id).map((text) => reminder(text)), sentences("p", "loss", warnings)],
    maneuverButtons: view.cards && "prepend",
    firstTip: advanced ? "run" : undefined,
    isSlow: ({ mp }) => advanced && mp > QUICK_MP,
    annotate(drawn) {
      // The avenues shown are those of the aircraft that the path makes runs on, or else of the nearest enemy.
      const targets = [...new Set(drawn?.runs?.map(({ target }) => view.aircraft[target]))];
      const nearest = nearestEnemy(context, id, drawn?.path.at(-1)?.at ?? aircraft.at);
      if (advanced) drawAvenues(board, targets.length || !nearest ? targets : [nearest]);
      return [...describeRuns(view, drawn), ...(advanced ? [showDummy(board, aircraft, drawn)] : [])];
    },
  });
}

customize({
  isAskedForShow: ({ piece }) => Boolean(piece),
  panels: {
    move: { question: "controls", title: "your move", make: movePanel },
    fire: firePanelKind((view, id) => (view.aircraft[id].side === view.moving_side ? "attack" : "defensive fire")),
    strafe: { question: "choices", title: "strafe the trench?", make: strafePanel },
    winch: { question: "choices", title: "the winch", make: winchPanel },
    evade: { question: "choices", title: "under attack", make: evadePanel },
    card: { question: "choices", title: "play a card", make: cardPanel },
  },
});
