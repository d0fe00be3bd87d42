// Under touch-move, each square that a player steers into is sent to the server, which holds him to it (H3).

import { fill } from "../../dom.js";
import { reminder } from "../../panels/layout.js";

export class TouchMove {
  element = reminder();
  #context;
  /** @type {View} This is the newest view that this panel's own steps have brought. */
  #view;
  #sending = false;

  /** @param {PanelContext} context */
  constructor(context) {
    this.#context = context;
    this.#view = context.view;
    this.#show();
  }

  begun() {
    return Boolean(this.#view.sequence.flown);
  }

  /**
   * @param {string} order
   * @returns {Promise<Control[] | undefined>}
   */
  async fly(order) {
    this.#sending = true;
    const view = await this.#context.act({ action: "step", order });
    this.#sending = false;
    if (!view) return;
    this.#view = view;
    this.#show();
    return (await this.#context.ask("controls"))?.controls;
  }

  /**
   * Return whether the counter has been moved from another tab or device.
   * @param {View} next
   */
  movedElsewhere({ version, sequence }) {
    return !this.#sending && version > this.#view.version && sequence.flown !== this.#view.sequence.flown;
  }

  #show() {
    const { flown } = this.#view.sequence;
    this.element.classList.toggle("before-steering", !flown);
    fill(
      this.element,
      flown
        ? `You have flown ${flown}, which cannot be taken back (H3).`
        : "Touch-move: a square that you steer into cannot be taken back (H3). Picking a lit square binds nobody.",
    );
  }
}
