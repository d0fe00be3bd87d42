// The ace's advice on the decision in hand.

import { button, fill, h } from "../dom.js";

/**
 * @param {Desk} desk
 * @param {Panel} panel
 */
export function hint(desk, panel) {
  const told = h("p", { role: "status" });

  async function ask() {
    fill(told, "The ace is thinking…");
    /** @type {{order: string, why: string} | undefined} */
    const advice = await desk.ask("hint");
    if (!advice) return fill(told);
    const { order, why } = advice;
    fill(told, h("code", {}, order), ` ${why} `, !panel.take && button("Do that", () => desk.play(order)));
    panel.take?.(order);
  }

  return h("div", { class: "hint" }, button("Hint", ask), told);
}
