// This part of the move panel offers the ways of facing in the picked hex, as buttons and as arrows on the board.

import { aidsAreOn } from "../aids.js";
import { drawFacings } from "../board/marks.js";
import { button, disable, segments, set } from "../dom.js";
import { CELL, FACINGS } from "../grid.js";
import { system } from "../system.js";

/** @param {Preview} preview */
export const way = (preview) => (preview.path?.at(-1)?.step === "exit" ? "Exit" : preview.facing);

export class Compass {
  /** @type {Preview[]} These are the best paths to each facing in the picked hex. */
  choices = [];

  /**
   * @param {Board} board
   * @param {(preview: Preview | null) => void} onChoose
   */
  constructor(board, onChoose) {
    this.board = board;
    this.onChoose = onChoose;
    this.buttons = [...FACINGS, "Exit"].map((name) => ({
      name,
      element: button(system.facing(name), () => this.pick(name)),
    }));
    const buttons = this.buttons.map(({ element }) => element);
    this.element = segments("Facing", buttons);
    this.element.classList.add("compass");
  }

  /** @param {string} name */
  pick(name) {
    this.onChoose(this.choices.find((choice) => way(choice) === name) ?? null);
  }

  /** @param {Preview | null} chosen */
  show(chosen) {
    this.element.hidden = !this.choices.length;
    drawFacings(this.board, this.choices, chosen);
    for (const { name, element } of this.buttons) {
      const choice = this.choices.find((each) => way(each) === name);
      const fault = `No path ends in this ${CELL} facing ${system.facing(name)} at this speed and height.`;
      disable(element, choice ? null : fault);
      set(element, {
        "aria-pressed": String(Boolean(choice) && choice === chosen),
        class: aidsAreOn() && choice?.shots.length ? "shot" : null,
        hidden: name === "Exit" && !choice,
      });
    }
  }
}
