// A shot's odds, in full and in a line.

import { h, ruleLink } from "../dom.js";
import { average, percent, signed } from "../words.js";

/** @param {Shot} shot */
const measure = ({ effective_fire, range }) => (effective_fire ? `EF\u00a0${effective_fire}` : `range ${range}`);

/** @param {Shot} shot */
const chances = (shot) => `${percent(1 - shot.odds[0])} to hit, avg\u00a0${average(shot.expected)}`;

/**
 * @param {View} view
 * @param {Shot} shot
 */
export function shotLine(view, shot) {
  const gun = shot.gun === "rear" ? "Rear gun on" : "Shot at";
  return `${gun} ${view.aircraft[shot.target].name}, ${measure(shot)}: ${chances(shot)}.`;
}

/**
 * @param {View} view
 * @param {Shot} shot
 */
export function threatLine(view, shot) {
  const who = view.aircraft[shot.firer].name + (shot.gun === "rear" ? "'s observer" : "");
  return `${who} can reply, ${measure(shot)}: ${chances(shot)}.`;
}

/**
 * @param {View} view
 * @param {Preview} preview
 */
export function consequences(view, preview) {
  const warnings = [
    preview.risk > 0 && `Overdive: a ${percent(preview.risk)} chance that the wings come off.`,
    preview.status === "left" && "This leaves the fight for good.",
    preview.status === "down" && "This leaves the board short of your own lines, and counts as down.",
    preview.only_exit_next && "From here, your next move can only leave the board.",
  ];
  return [
    ...preview.shots.map((shot) => h("span", { class: "gain" }, shotLine(view, shot))),
    ...preview.exposed_to.map((shot) => h("span", { class: "loss" }, threatLine(view, shot))),
    ...warnings.filter(Boolean).map((text) => h("span", { class: "loss" }, text)),
  ];
}

/**
 * @param {View} view
 * @param {Notes} notes
 */
export const noted = (view, { runs = [], shadowing = [] }) =>
  [
    ...runs.map(
      (run) =>
        `Run on ${view.aircraft[run.target].name}${run.avenue ? ` down avenue ${run.avenue}` : ""}: ${run.mp} MP of ${run.allowance}, Effective Fire ${run.effective_fire}.`,
    ),
    ...shadowing.map((id) => `Shadowing ${view.aircraft[id].name}: no sighting or deflection (F12).`),
  ].map((text) => h("span", {}, text));

/** @param {Shot} shot */
export function oddsCard(shot) {
  const likeliest = Math.max(...shot.odds);
  const bars = shot.odds.map((chance, hits) => {
    if (!chance) return null;
    const column = h("i");
    column.style.height = `${(44 * chance) / likeliest}px`;
    return h(
      "li",
      { class: hits ? "" : "miss" },
      h("b", {}, hits || "miss", h("span", { class: "unseen" }, hits ? " hits:" : ":")),
      column,
      percent(chance),
    );
  });
  /**
   * @param {string} name
   * @param {string} value
   * @param {string} rule
   */
  const fact = (name, value, rule) => h("div", {}, h("dt", {}, name), h("dd", {}, value, " ", ruleLink(rule)));
  const modifiers = shot.modifiers.map(({ name, value }) => `${signed(value)} ${name}`).join(", ");
  return h(
    "div",
    { class: "odds" },
    h("ol", { "aria-label": "The chance of each number of hits" }, bars),
    h(
      "dl",
      {},
      fact("Range", String(shot.range), "R11"),
      shot.effective_fire !== undefined && fact("Run", `Effective Fire ${shot.effective_fire}`, "V5"),
      fact("Column", `${shot.column} (stand-in table)`, shot.effective_fire ? "V7" : "R13"),
      fact("Modifiers", modifiers || "none", shot.modifiers.at(-1)?.rule ?? "R18"),
      fact("Critical", percent(shot.critical), "R16"),
      fact("Jam", shot.jam ? `${percent(shot.jam)}, the guns are hot` : "no risk", "R14"),
    ),
  );
}
