// A hint is the ace's advice on the present decision.

import { noteAid } from "../aids.js";
import { drawPath } from "../board/marks.js";
import { button, fill, h } from "../dom.js";
import { capital } from "../words.js";

/** This names the decision whose hint has been asked for and not yet shown. */
let awaited = "";

/**
 * @param {PanelContext} context
 * @param {Panel} panel
 * @param {string} id
 * @param {string} kind
 */
export function hint(context, panel, id, kind) {
  const status = h("p", { role: "status" });
  const decision = `${id} ${context.view.turn} ${kind}`;

  async function ask() {
    awaited = decision;
    fill(status, "The ace is thinking…");
    /** @type {{order: string, advice: string, why: string, path: Leg[]} | undefined} */
    const answer = await context.ask("hint");
    if (!answer) return fill(status);
    awaited = "";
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

  // If a wingman moves while the ace is thinking, the panel is made afresh and that answer is dropped.
  if (awaited === decision) void ask();
  else awaited = "";
  return h("div", { class: "hint" }, button("Hint", ask), status);
}
