// The order of movement, along the top of the board.

import { badge } from "../art/aircraft.js";
import { byId, fill, h } from "../dom.js";

/**
 * @param {View} view
 * @param {number} shown how many events of its log have happened
 */
export function drawStrip(view, shown = view.log.length) {
  const past = view.log.slice(0, shown);
  const events = past.filter(({ turn }) => turn === past.at(-1)?.turn);
  const now = shown === view.log.length;
  /** @type {string[]} */
  const order = (now ? view.order_of_movement : events.find(({ kind }) => kind === "order")?.data.order) ?? [];
  /**
   * @param {string} id
   * @param {string} kind
   */
  const did = (id, kind) => events.some((event) => event.aircraft === id && event.kind === kind);
  const entries = (view.outcome && now ? [] : order).map((id) => {
    const { side, name } = view.aircraft[id];
    const role = did(id, "tail") ? "tailing" : did(id, "formation") && "wingman";
    const current = now && view.sequence.phase === "move" && id in view.waiting;
    return h(
      "li",
      { class: `${side}${did(id, "move") ? " moved" : ""}${role ? " linked" : ""}`, "aria-current": current && "step" },
      badge(side),
      name,
      role && h("small", {}, role),
      did(id, "move") && h("span", {}, "✓"),
    );
  });
  const strip = byId("strip");
  fill(strip, entries);
  strip.hidden = !entries.length;
  const current = strip.querySelector("[aria-current]");
  if (current instanceof HTMLElement) strip.scrollLeft = current.offsetLeft - strip.clientWidth / 3;
}
