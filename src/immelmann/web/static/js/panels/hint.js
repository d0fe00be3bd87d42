// A hint is the ace's advice on the present decision.

import { button, fill, h } from "../dom.js";

/**
 * @param {PanelContext} context
 * @param {Panel} panel
 */
export function hint(context, panel) {
  const status = h("p", { role: "status" });

  async function ask() {
    fill(status, "The ace is thinking…");
    /** @type {{order: string, why: string} | undefined} */
    const advice = await context.ask("hint");
    if (!advice) return fill(status);
    const { order, why } = advice;
    fill(status, h("code", {}, order), ` ${why} `, !panel.take && button("Do that", () => context.play(order)));
    panel.take?.(order);
  }

  return h("div", { class: "hint" }, button("Hint", ask), status);
}
