// A hint is the ace's advice on the present decision.

import { noteAid } from "../aids.js";
import { drawPath } from "../board/marks.js";
import { button, fill, h } from "../dom.js";
import { capital } from "../words.js";

/**
 * @param {PanelContext} context
 * @param {Panel} panel
 * @param {string} id
 */
export function hint(context, panel, id) {
  const status = h("p", { role: "status" });

  async function ask() {
    fill(status, "The ace is thinking…");
    /** @type {{order: string, advice: string, why: string, path: Leg[]} | undefined} */
    const answer = await context.ask("hint");
    if (!answer) return fill(status);
    const { order, advice, why, path } = answer;
    noteAid();
    fill(
      status,
      h("b", { "data-order": order }, `${capital(advice)}.`),
      h("span", { class: "why" }, ` ${why} `),
      !panel.take && button("Do that", () => context.play(order)),
    );
    if (panel.take) panel.take(order);
    else if (path.length) drawPath(context.board, id, path);
  }

  return h("div", { class: "hint" }, button("Hint", ask), status);
}
