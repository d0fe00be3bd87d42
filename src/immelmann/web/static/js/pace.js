// This part of a form chooses between a live game and one by correspondence.

import { fill, h } from "./dom.js";
import { count } from "./words.js";

export function paceChoice() {
  const options = [1, 2, 3].map((days) => new Option(`By correspondence: ${count(days, "day")} a move`, String(days)));
  const note = h("small", {});
  /** @type {HTMLSelectElement} */
  const select = h("select", { name: "pace", onchange: () => explain() }, new Option("Live", ""), options);
  const explain = () =>
    fill(note, select.value && "If a deadline passes, the computer makes that one decision. Nothing is taken back.");
  return {
    element: h("div", {}, h("label", { class: "field" }, "Pace", select), note),
    days: () => Number(select.value) || undefined,
  };
}

const deadlineFormat = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** @param {number} seconds are counted from 1970. */
export const deadlineInWords = (seconds) => deadlineFormat.format(1000 * seconds);
