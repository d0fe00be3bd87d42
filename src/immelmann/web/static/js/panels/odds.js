// This module puts a move's results and a shot's odds into words.

import { h } from "../dom.js";
import { label } from "../grid.js";
import { height, ruleLink, system } from "../system.js";
import { average, percent, signed } from "../words.js";
import { sentences } from "./layout.js";

/** @param {Shot[]} shots */
export const expectedHits = (shots) => shots.reduce((sum, shot) => sum + shot.expected, 0);

/** @param {Position} position */
export const whereabouts = ({ at, facing, altitude, speed }) =>
  `${label(at)} ${system.facing(facing)} · ${height(altitude)} · ${system.speed(speed)}`;

/** @param {Shot} shot */
const chances = (shot) => `${percent(1 - shot.odds[0])} to hit, avg\u00a0${average(shot.expected)}`;

/**
 * @param {View} view
 * @param {Shot} shot
 */
export function shotLine(view, shot) {
  const gun = { rear: "Rear gun on", wing: "Wing gun on" }[String(shot.gun)] ?? "Shot at";
  return `${gun} ${view.aircraft[shot.target].name}, ${system.distance(shot)}: ${chances(shot)}.`;
}

/**
 * @param {View} view
 * @param {Shot} shot
 */
export function threatLine(view, shot) {
  const who = view.aircraft[shot.firer].name + ({ rear: "'s observer", wing: "'s wing gun" }[String(shot.gun)] ?? "");
  return `${who} ${system.threat(view, shot)}, ${system.distance(shot)}: ${chances(shot)}.`;
}

/**
 * @param {View} view
 * @param {string} id
 * @param {Preview} preview
 */
export function consequences(view, id, preview) {
  const gains = [
    ...preview.shots.map((shot) => shotLine(view, shot)),
    ...(system.gains?.(view, preview, view.aircraft[id]) ?? []),
  ];
  const losses = [
    ...preview.exposed_to.map((shot) => threatLine(view, shot)),
    ...system.losses(view, preview, view.aircraft[id]),
    preview.only_exit_next && "From here, your next move can only leave the board.",
  ];
  return [...sentences("span", "gain", gains), ...sentences("span", "loss", losses)];
}

/** @type {(view: View, id: string, preview: Preview, uneventful?: string) => Child[]} */
export function describePlan(view, id, preview, uneventful = "No shot, and no fire drawn.") {
  const lines = consequences(view, id, preview);
  return [h("code", {}, preview.order), ...(lines.length ? lines : [uneventful])];
}

/**
 * Say whose values are in the column of a chart that a shot reads.
 * @param {View["charts"][string]} chart
 * @param {string} column
 */
export function whose({ marks, columns }, column) {
  const found = Object.values(marks).map((row) => row[columns.indexOf(column)]);
  return found.includes("O") ? (found.includes("S") ? "partly the owner's" : "the owner's") : "stand-in";
}

/**
 * @param {View} view
 * @param {Shot} shot
 */
export function oddsCard(view, shot) {
  const likeliest = Math.max(...shot.odds);
  const bars = shot.odds.map((chance, hits) => {
    if (chance < 0.005) return null;
    const column = h("i");
    column.style.height = `${(44 * chance) / likeliest}px`;
    return h(
      "li",
      { class: hits ? "" : "miss" },
      h("b", {}, hits || "miss", h("span", { class: "spoken" }, hits > 1 ? " hits:" : hits ? " hit:" : ":")),
      column,
      percent(chance),
    );
  });
  const modifiers = shot.modifiers.map(({ name, value }) => `${signed(value)} ${name}`).join(", ");
  const facts = system
    .facts?.(view, shot, modifiers || "none")
    .map((fact) => fact && h("div", {}, h("dt", {}, fact[0]), h("dd", {}, fact[1], " ", ruleLink(fact[2]))));
  return h(
    "div",
    { class: "odds" },
    h("ol", { "aria-label": "The chance of each number of hits" }, bars),
    h("dl", {}, facts),
  );
}
