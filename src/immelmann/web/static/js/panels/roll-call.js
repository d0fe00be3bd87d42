// Who has sealed an order, and never what it is.

import { badge } from "../art/aircraft.js";
import { fill, h } from "../dom.js";

const list = h("ul", { class: "roll-call", "aria-label": "Who has sealed an order" });

/**
 * The one list, brought up to date wherever it stands.
 * @param {View} view
 */
export function rollCall(view) {
  const { asked = [], sealed } = view.sequence;
  const plotting = Object.values(view.waiting).includes("plot");
  const entries = (sealed && asked.length > 1 && !Object.values(view.waiting).includes("declare") ? asked : []).map(
    (id) => {
      const [{ side, name }, done] = [view.aircraft[id], !(id in view.waiting)];
      const state = plotting ? ["plotting…", "has plotted"] : ["choosing…", "has chosen"];
      return h("li", { class: done && "done" }, badge(side), `${name} ${state[Number(done)]}`);
    },
  );
  fill(list, entries);
  list.hidden = !entries.length;
  return list;
}
