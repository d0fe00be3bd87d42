// This module gives Richthofen's War a panel for each of its kinds of decision.

import { firePanelKind } from "../../panels/fire.js";
import { reminder, sentences } from "../../panels/layout.js";
import { nearestEnemy } from "../../panels/lit_hexes.js";
import { MovePanel } from "../../panels/move.js";
import { customize } from "../../system.js";
import { gunTrouble } from "../../words.js";
import { drawAvenues } from "./art.js";
import { cardPanel, cardReminders, evadePanel } from "./cards.js";
import { showDummy } from "./dummy.js";
import { strafePanel, winchPanel } from "./missions.js";
import { stopChoices, stopOf, stopReminders } from "./stops.js";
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

/** @param {View} view */
const isAdvanced = (view) => view.scenario.variants.includes("advanced");

/**
 * Say what is wrong with a gun. Under the Advanced Level, its last box lasts to the end of the turn (V3).
 * @type {(view: View, aircraft: Aircraft, gun: Gun) => string}
 */
function gunWarning(view, aircraft, gun) {
  const firedThisTurn = Math.floor((aircraft.last_fired[gun] ?? -1) / 2) + 1 === view.turn;
  return isAdvanced(view) && firedThisTurn && !aircraft.jammed?.includes(gun) ? "" : gunTrouble(aircraft, gun);
}

/** @type {(view: View, id: string) => string} */
function fireTitle(view, id) {
  if (stopOf(view, id)) return "fire at point blank";
  return view.aircraft[id].side === view.moving_side ? "attack" : "defensive fire";
}

/** @type {(view: View, id: string) => string} */
function fireTip(view, id) {
  if (view.aircraft[id].side !== view.moving_side) return "defensive fire";
  return isAdvanced(view) ? "runs" : "attack";
}

const FIRE = firePanelKind(fireTitle, fireTip);

/** @type {PanelKind["make"]} */
function firePanel(context, id, choices) {
  const panel = FIRE.make(context, id, choices);
  panel.element.prepend(...stopReminders(context.view, id).map((text) => reminder(text)));
  return panel;
}

/** @type {MakePanel<Control>} */
function movePanel(context, id, controls) {
  const { view, board } = context;
  const aircraft = view.aircraft[id];
  const advanced = isAdvanced(view);
  const warnings = [
    aircraft.status === "gliding" &&
      "You are gliding, with your front guns silent. Get behind your own trench and off the board before your height runs out.",
    ...aircraft.guns.map((gun) => gunWarning(view, aircraft, gun)),
  ];
  return new MovePanel(context, id, controls, {
    words: MOVE_WORDS,
    above: [
      [...cardReminders(view, id), ...stopReminders(view, id)].map((text) => reminder(text)),
      sentences("p", "loss", warnings),
    ],
    maneuverButtons: view.cards && "prepend",
    firstTip: stopOf(view, id) ? "rest" : advanced ? "run" : undefined,
    uneventful: stopOf(view, id) ? "No further shot, and no more fire drawn." : undefined,
    confirmWords: ({ mp_left }) => (mp_left ? "Stop here" : undefined),
    extras: (preview, take) => stopChoices(view, preview, take),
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
    move: {
      question: "controls",
      title: (view, id) => (stopOf(view, id) ? "the rest of your move" : "your move"),
      make: movePanel,
    },
    fire: { ...FIRE, make: firePanel },
    strafe: { question: "choices", title: "strafe the trench?", make: strafePanel },
    winch: { question: "choices", title: "the winch", make: winchPanel },
    evade: { question: "choices", title: "under attack", make: evadePanel },
    card: { question: "choices", title: "play a card", make: cardPanel },
  },
});
