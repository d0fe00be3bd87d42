// The minutes list who entered and corrected what.

import { h } from "../dom.js";
import { listing, setTitle } from "./parts.js";

const momentFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {{at: number, who: string, text: string}} minute */
const cells = ({ at, who, text }) => [[h("small", {}, momentFormat.format(1000 * at)), h("b", {}, who), ` ${text}.`]];

export async function draw() {
  setTitle("Minutes");
  const list = await listing("/minutes", ["What was done"], cells, "Nothing has been done yet.");
  return [
    h("p", { class: "lead" }, "Every entry and correction is put on this record, which nobody can change."),
    h("section", { class: "sheet", "aria-label": "Minutes" }, list),
  ];
}
