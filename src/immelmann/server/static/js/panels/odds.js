// A shot's odds, in full and in a line.

import { h, ruleLink } from "../dom.js";
import { percent, signed } from "../words.js";

/** @param {Shot} shot */
const chances = (shot) => `${percent(1 - shot.odds[0])} to hit, avg\u00a0${shot.expected.toFixed(1)}`;

/**
 * @param {View} view
 * @param {Shot} shot
 */
export function shotLine(view, shot) {
  const gun = shot.gun === "rear" ? "Rear gun on" : "Shot at";
  return `${gun} ${view.aircraft[shot.target].name}, range ${shot.range}: ${chances(shot)}.`;
}

/**
 * @param {View} view
 * @param {Shot} shot
 */
export function threatLine(view, shot) {
  const who = view.aircraft[shot.firer].name + (shot.gun === "rear" ? "'s observer" : "");
  return `${who} can reply, range ${shot.range}: ${chances(shot)}.`;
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
      fact("Column", `${shot.column} (stand-in table)`, "R13"),
      fact("Modifiers", modifiers || "none", "R18"),
      fact("Critical", percent(shot.critical), "R16"),
      fact("Jam", shot.jam ? `${percent(shot.jam)}, the guns are hot` : "no risk", "R14"),
    ),
  );
}
