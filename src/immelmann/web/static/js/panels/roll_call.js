// The roll call says who has sealed an order, and never what the order is.

import { badge } from "../art/aircraft.js";
import { fill, h } from "../dom.js";
import { markSealed } from "../pads.js";
import { system } from "../system.js";

const list = h("ul", { class: "roll-call", "aria-label": "Who has sealed an order" });

/**
 * Bring the roll call up to date, and return its element, which is always the same one.
 * @param {View} view
 */
export function rollCall(view) {
  const [asked = [], states] = [view.sequence.asked, system.sealing(view)];
  const entries = (states && asked.length > 1 ? asked : []).map((id) => {
    const [{ side, name }, done] = [view.aircraft[id], !(id in view.waiting)];
    return h("li", { class: done && "done" }, badge(side), `${name} ${states?.[Number(done)]}`);
  });
  markSealed(entries.length ? asked.filter((id) => !(id in view.waiting)) : []);
  fill(list, entries);
  list.hidden = !entries.length;
  return list;
}
