// This part of the move panel searches every speed and height for a shot, and lists the best.

import { noteAid } from "../aids.js";
import { button, fill, h, set } from "../dom.js";
import { CELL } from "../grid.js";
import { once } from "../once.js";
import { consequences, whereabouts } from "./odds.js";

/**
 * Return what must be said about a search for shots, if anything.
 * @param {boolean} found
 * @param {boolean} complete
 */
function searchNote(found, complete) {
  if (complete) return !found && h("p", {}, `No speed or height gives a shot this turn. Pick any lit ${CELL}.`);
  const result = found ? "These are the best that were found." : "No shot was found, but there may be one.";
  return h("p", {}, `There are too many paths to search them all. ${result}`);
}

export class ShotFinder {
  list = h("div", { class: "shots", "aria-live": "polite" });
  #find = once(() => this.#search());
  button = button("All shots", this.#find, { class: "find" });

  /**
   * @param {PanelContext} context
   * @param {string} id
   * @param {(preview: Preview) => void} onChoose
   */
  constructor(context, id, onChoose) {
    this.context = context;
    this.id = id;
    this.onChoose = onChoose;
  }

  clear() {
    fill(this.list);
  }

  /** @param {string | undefined} order is the chosen move. */
  select(order) {
    for (const offer of this.list.querySelectorAll("button")) {
      set(offer, { "aria-pressed": String(offer.dataset.order === order) });
    }
  }

  async #search() {
    fill(this.list, h("p", {}, "Searching every speed and height…"));
    const answer = await this.context.ask("shots");
    if (!answer?.previews) return this.clear();
    /** @type {Preview[]} */
    const found = answer.previews;
    noteAid();
    const offers = found.map((preview) => {
      const words = [...consequences(this.context.view, this.id, preview), h("small", {}, whereabouts(preview))];
      return button(words, () => this.onChoose(preview), { "data-order": preview.order });
    });
    fill(this.list, offers, searchNote(found.length > 0, answer.complete));
    if (found.length) this.onChoose(found[0]);
  }
}
