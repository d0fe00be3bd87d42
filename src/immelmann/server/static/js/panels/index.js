// The panel for each kind of decision: what it asks the server first, what it is called, and how it is made.

import { system } from "../system.js";
import { firePanel } from "./fire.js";
import { cardPanel, evadePanel } from "./maneuver.js";
import { MovePanel } from "./move.js";
import { giveWayPanel, plotPanel } from "./plot.js";

/**
 * @typedef {object} Task
 * @property {"controls" | "choices"} question
 * @property {string | ((view: View, id: string) => string)} title
 * @property {(desk: Desk, id: string, answer: any) => Panel} make
 */

/** @type {Record<string, Task>} */
export const TASKS = {
  move: { question: "controls", title: "your move", make: (...terms) => new MovePanel(...terms) },
  plot: { question: "controls", title: "your plot", make: plotPanel },
  fire: { question: "choices", title: system.firing, make: firePanel },
  evade: { question: "choices", title: "under attack", make: evadePanel },
  card: { question: "choices", title: "play a card", make: cardPanel },
  "give-way": { question: "choices", title: "give way", make: giveWayPanel },
};
