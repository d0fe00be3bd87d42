// This part of the move panel offers a few different ideas for the move, each with both halves of what follows.

import { aidsAreOn, noteAid } from "../aids.js";
import { button, fill, h, set } from "../dom.js";
import { CELL } from "../grid.js";
import { height, system } from "../system.js";
import { average } from "../words.js";
import { latestOnly } from "./latest.js";
import { bothHalves, hitsGiven } from "./odds.js";

export class Suggestions {
  element = h("div", { class: "ideas", role: "group", "aria-label": "Suggestions" });
  #inTurn = latestOnly();
  #asked = 0;
  /** @type {string | undefined} */
  #chosen;

  /**
   * @param {PanelContext} context
   * @param {(preview: Preview) => void} onChoose
   */
  constructor(context, onChoose) {
    this.context = context;
    this.onChoose = onChoose;
    this.#wait();
  }

  /** Ask for the suggestions afresh. */
  load() {
    const number = ++this.#asked;
    this.#wait();
    if (!aidsAreOn()) return;
    this.#inTurn(async () => {
      /** @type {Suggestion[]} */
      const found = (await this.context.ask("suggestions"))?.suggestions ?? [];
      if (number !== this.#asked) return;
      if (found.length) noteAid();
      const offers = found.map((each) => this.#offer(each));
      fill(this.element, found.length ? offers : h("p", {}, `There is no suggestion. Pick any lit ${CELL}.`));
      set(this.element, { "aria-busy": "false" });
      this.select(this.#chosen);
    });
  }

  /** @param {string | undefined} order is the chosen move. */
  select(order) {
    this.#chosen = order;
    for (const offer of this.element.querySelectorAll("button")) {
      set(offer, { "aria-pressed": String(offer.dataset.order === order) });
    }
  }

  #wait() {
    set(this.element, { hidden: !aidsAreOn(), "aria-busy": String(aidsAreOn()) });
    fill(this.element, h("p", {}, "Looking for suggestions…"));
  }

  /** @param {Suggestion} suggestion */
  #offer({ idea, name, preview, danger }) {
    // A phone has room only for the two figures, which look as they do on the board.
    const figures = Object.entries({ yours: hitsGiven(preview), his: danger.hits }).map(([whose, hits]) =>
      h("i", { class: hits ? whose : null }, hits ? average(hits) : (hits ?? "?")),
    );
    const flight = `${height(preview.altitude)} · ${system.speed(preview.speed)}`;
    const words = [
      h("span", { class: "idea" }, h("b", {}, name), " ", h("small", {}, flight)),
      " ",
      h("span", { class: "halves" }, bothHalves(preview, danger)),
      h("span", { class: "figures", "aria-hidden": "true" }, figures),
    ];
    return button(words, () => this.onChoose(preview), { "data-idea": idea, "data-order": preview.order });
  }
}
