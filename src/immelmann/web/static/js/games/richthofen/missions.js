// These panels are for the missions' two small decisions, which are whether to strafe and how to work the winch.

import { button, h, primaryButton, svg } from "../../dom.js";
import { outline } from "../../grid.js";
import { makePanel, sentences } from "../../panels/layout.js";
import { shotLine } from "../../panels/odds.js";
import { height } from "../../system.js";
import { count, gunTrouble, percent } from "../../words.js";

/** @type {MakePanel<Preview>} */
export function strafePanel(context, id, choices) {
  const { view, board } = context;
  const { strafes = [], jam } = choices[0];
  const forgone = choices.at(-1)?.shots.filter(({ gun }) => gun === "front") ?? [];
  board.lit.replaceChildren(...strafes.map((at) => svg("path", { class: "lit shot", d: outline(at, 2.5) })));
  board.keepInView([view.aircraft[id].at, ...strafes]);
  const gain = `One burst marks ${count(strafes.length, "trench hex", "trench hexes")}, for a point each.`;
  const losses = [
    !strafes.length && gunTrouble(view.aircraft[id], "front"),
    jam && `The guns are hot: a ${percent(jam)} chance of a jam.`,
    ...forgone.map((shot) => `It gives up this: ${shotLine(view, shot)}`),
  ];
  return makePanel(
    [strafes.length > 0 && h("p", { class: "gain" }, gain), sentences("p", "loss", losses)],
    [
      strafes.length > 0 && primaryButton("Strafe", () => context.play("strafe")),
      button("Hold fire", () => context.play("hold")),
    ],
  );
}

/** @type {MakePanel<Preview>} */
export function winchPanel(context, id, choices) {
  const buttons = choices.map(({ order, altitude }) => {
    const words = order === "hold" ? "Hold" : `Winch ${order} to ${altitude ? height(altitude) : "the ground"}`;
    return button(words, () => context.play(order), { class: order === "down" && "primary" });
  });
  const advice = `It is at ${height(context.view.aircraft[id].altitude)}. Once on the ground it is safe, and stays there.`;
  return makePanel([h("p", {}, advice)], buttons);
}
