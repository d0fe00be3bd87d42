// A mission's prompt, and its two small decisions: whether to strafe, and the winch.

import { clearMarks } from "../board/marks.js";
import { button, fill, h, svg } from "../dom.js";
import { outline } from "../grid.js";
import { height } from "../system.js";
import { count, gunTrouble, percent } from "../words.js";
import { shotLine } from "./odds.js";

/** @param {View} view */
export const prompts = ({ missions }) =>
  missions.map(({ prompt }) => (prompt ? h("p", { class: "prompt" }, prompt) : null));

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {Preview[]} choices
 * @returns {Panel}
 */
export function strafePanel(desk, id, choices) {
  const { view, board } = desk;
  const { strafes = [], jam } = choices[0];
  const forgone = choices.at(-1)?.shots.filter(({ gun }) => gun === "front") ?? [];
  fill(
    board.lit,
    strafes.map((at) => svg("path", { class: "lit shot", d: outline(at, 2.5) })),
  );
  board.keepInView([view.aircraft[id].at, ...strafes]);
  const gain = `One burst marks ${count(strafes.length, "trench hex", "trench hexes")}, for a point each.`;
  const element = h(
    "div",
    { class: "panel" },
    strafes.length
      ? h("p", { class: "gain" }, gain)
      : h("p", { class: "loss" }, gunTrouble(view.aircraft[id], "front")),
    jam ? h("p", { class: "loss" }, `The guns are hot: a ${percent(jam)} chance of a jam.`) : null,
    forgone.map((shot) => h("p", { class: "loss" }, `It gives up this: ${shotLine(view, shot)}`)),
    h(
      "div",
      { class: "commit" },
      strafes.length > 0 && button("Strafe", () => desk.play("strafe"), { class: "primary" }),
      button("Hold fire", () => desk.play("hold")),
    ),
  );
  return { element, close: () => clearMarks(board) };
}

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {Preview[]} choices
 * @returns {Panel}
 */
export function winchPanel(desk, id, choices) {
  const buttons = choices.map(({ order, altitude }) => {
    const words = order === "hold" ? "Hold" : `Winch ${order} to ${altitude ? height(altitude) : "the ground"}`;
    return button(words, () => desk.play(order), { class: order === "down" && "primary" });
  });
  const advice = `It is at ${height(desk.view.aircraft[id].altitude)}. Once on the ground it is safe, and stays there.`;
  return { element: h("div", { class: "panel" }, h("p", {}, advice), h("div", { class: "commit" }, buttons)) };
}
