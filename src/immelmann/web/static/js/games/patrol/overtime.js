// The clock has run out on a finished path. Only its speed, height and target are still open.

import { drawPath } from "../../board/marks.js";
import { button, fill, h, primaryButton } from "../../dom.js";
import { makePanel, planWords } from "../../panels/layout.js";
import { consequences } from "../../panels/odds.js";
import { height, system } from "../../system.js";

const SETTING = /^speed \d+( (climb|dive) \d+)?/;
const ENDING = /( nose \w+)?( target \S+)?( escape)?$/;

/**
 * @param {PanelContext} context
 * @param {string} id
 * @param {Control[]} controls
 * @param {string} standing is the order as it was when time ran out.
 * @returns {Panel}
 */
export function overtimePanel(context, id, controls, standing) {
  const path = standing.replace(SETTING, "").replace(ENDING, "");
  const was = controls.find(({ opening }) => opening === standing.match(SETTING)?.[0]);
  const fitting = controls
    .filter(({ refusal, mp }) => !refusal && mp === was?.mp)
    .sort((a, b) => b.altitude - a.altitude);
  const words = planWords();
  const targets = h("div", { class: "namings", role: "group", "aria-label": "Target" });
  let order = standing;
  const options = fitting.map(
    (each) =>
      new Option(`${height(each.altitude)}, ${system.speed(each.speed)}`, each.opening, each === was, each === was),
  );
  const settings = h("select", { onchange: ({ target }) => show(target.value + path) }, options);

  /** @param {string} wanted */
  async function show(wanted) {
    /** @type {Preview & {refusal?: Refusal}} */
    const preview = await context.ask("preview", { order: wanted });
    if (!preview) return;
    if (preview.refusal) return fill(words, `${preview.refusal.message}. It stays: ${order}`);
    order = preview.order;
    drawPath(context.board, id, preview.path, preview);
    fill(words, h("code", {}, order), consequences(context.view, id, preview));
    const namings = (preview.namings ?? []).map(({ order: named, target }) =>
      button(target ? context.view.aircraft[target].name : "No target", () => show(named), {
        "aria-pressed": String(named === order),
      }),
    );
    fill(targets, namings.length > 1 && namings);
  }

  show(standing);
  const confirm = primaryButton("Confirm move", () => context.play(order));
  return makePanel([h("label", { class: "row" }, "Height and speed", settings)], [targets, words, confirm]);
}
