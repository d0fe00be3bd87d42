// The clock has run out on a finished path. Only its speed, height and target are still open.

import { clearMarks, drawPath } from "../board/marks.js";
import { button, fill, h } from "../dom.js";
import { height, system } from "../system.js";
import { consequences } from "./odds.js";

const SETTING = /^speed \d+( (climb|dive) \d+)?/;
const ENDING = /( nose \w+)?( target \S+)?( escape)?$/;

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {Control[]} controls
 * @param {string} standing the order as it was
 * @returns {Panel}
 */
export function overtimePanel(desk, id, controls, standing) {
  const path = standing.replace(SETTING, "").replace(ENDING, "");
  const was = controls.find(({ opening }) => opening === standing.match(SETTING)?.[0]);
  const fitting = controls
    .filter(({ refusal, mp }) => !refusal && mp === was?.mp)
    .sort((a, b) => b.altitude - a.altitude);
  const words = h("p", { class: "plan-words", role: "status" });
  const targets = h("div", { class: "namings", role: "group", "aria-label": "Target" });
  let order = standing;
  /** @type {HTMLSelectElement} */
  const settings = h(
    "select",
    { onchange: () => show(settings.value + path) },
    fitting.map((each) =>
      h(
        "option",
        { value: each.opening, selected: each === was },
        `${height(each.altitude)}, ${system.speed(each.speed)}`,
      ),
    ),
  );

  /** @param {string} wanted */
  async function show(wanted) {
    /** @type {Preview & {refusal?: Refusal}} */
    const preview = await desk.ask("preview", { order: wanted });
    if (!preview) return;
    if (preview.refusal) return fill(words, `${preview.refusal.message}. It stays: ${order}`);
    order = preview.order;
    drawPath(desk.board, id, preview.path, preview);
    fill(words, h("code", {}, order), consequences(desk.view, id, preview));
    const namings = (preview.namings ?? []).map(({ order: named, target }) =>
      button(target ? desk.view.aircraft[target].name : "No target", () => show(named), {
        "aria-pressed": String(named === order),
      }),
    );
    fill(targets, namings.length > 1 && namings);
  }

  show(standing);
  const element = h(
    "div",
    { class: "panel" },
    h("label", { class: "row" }, "Height and speed", settings),
    h(
      "div",
      { class: "commit" },
      targets,
      words,
      button("Confirm move", () => desk.play(order), { class: "primary" }),
    ),
  );
  return { element, close: () => clearMarks(desk.board) };
}
