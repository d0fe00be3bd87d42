// The panel for each kind of decision: what it asks the server first, what it is called, and how it is made.

import { system } from "../system.js";
import { crewPanel } from "./crew.js";
import { firePanel } from "./fire.js";
import { cardPanel, evadePanel } from "./maneuver.js";
import { strafePanel, winchPanel } from "./missions.js";
import { MovePanel } from "./move.js";
import { openingPanel } from "./opening.js";
import { patrolMovePanel } from "./patrol-move.js";
import { giveWayPanel, plotPanel } from "./plot.js";
import { cardsPanel, declarePanel } from "./tailing.js";

/**
 * @typedef {object} Task
 * @property {"controls" | "choices"} [question]
 * @property {string | ((view: View, id: string) => string)} title
 * @property {(desk: Desk, id: string, answer: any) => Panel} make
 */

/** @type {Record<string, Task>} */
export const TASKS = {
  move: {
    question: "controls",
    title: "your move",
    make: (...terms) => (terms[0].view.maneuvers ? patrolMovePanel(...terms) : new MovePanel(...terms)),
  },
  plot: { question: "controls", title: "your plot", make: plotPanel },
  fire: {
    question: "choices",
    title: system.firing,
    make: (...terms) => (terms[0].view.maneuvers ? crewPanel : firePanel)(...terms),
  },
  strafe: { question: "choices", title: "strafe the trench?", make: strafePanel },
  winch: { question: "choices", title: "the winch", make: winchPanel },
  evade: { question: "choices", title: "under attack", make: evadePanel },
  card: { question: "choices", title: "play a card", make: cardPanel },
  "give-way": { question: "choices", title: "give way", make: giveWayPanel },
  declare: {
    question: "choices",
    title: ({ sequence }) => (sequence.phase === "tail" ? "tail him?" : "keep formation?"),
    make: declarePanel,
  },
  cards: {
    title: (view, id) => (view.aircraft[id].task?.hand_size ? "pick your hand" : "hide a card"),
    make: cardsPanel,
  },
  maneuver: { title: "fly a maneuver", make: openingPanel },
};
