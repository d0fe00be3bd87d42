// A shot's odds, in full and in a line.

import { h, ruleLink } from "../dom.js";
import { system } from "../system.js";
import { average, percent, signed } from "../words.js";

/** @param {Shot} shot */
const measure = ({ effective_fire, range, angle }) =>
  effective_fire ? `EF\u00a0${effective_fire}` : angle ? `${range}\u00a0ft, ${angle}` : `range ${range}`;

/** @param {Shot} shot */
const chances = (shot) => `${percent(1 - shot.odds[0])} to hit, avg\u00a0${average(shot.expected)}`;

/**
 * @param {View} view
 * @param {Shot} shot
 */
export function shotLine(view, shot) {
  const gun = { rear: "Rear gun on", wing: "Wing gun on" }[String(shot.gun)] ?? "Shot at";
  return `${gun} ${view.aircraft[shot.target].name}, ${measure(shot)}: ${chances(shot)}.`;
}

/**
 * @param {View} view
 * @param {Shot} shot
 */
export function threatLine(view, shot) {
  const who = view.aircraft[shot.firer].name + ({ rear: "'s observer", wing: "'s wing gun" }[String(shot.gun)] ?? "");
  return `${who} ${system.threat(view)}, ${measure(shot)}: ${chances(shot)}.`;
}

/**
 * @param {View} view
 * @param {string} id
 * @param {Preview} preview
 */
export function consequences(view, id, preview) {
  const gains = [
    ...preview.shots.map((shot) => shotLine(view, shot)),
    ...system.gains(view, preview, view.aircraft[id]),
  ];
  const losses = [
    ...preview.exposed_to.map((shot) => threatLine(view, shot)),
    ...system.losses(view, preview, view.aircraft[id]),
    preview.only_exit_next && "From here, your next move can only leave the board.",
  ];
  return [
    ...gains.filter(Boolean).map((text) => h("span", { class: "gain" }, text)),
    ...losses.filter(Boolean).map((text) => h("span", { class: "loss" }, text)),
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

/**
 * @param {View} view
 * @param {Shot} shot
 */
function whose({ charts }, shot) {
  const [chart, column] = system.reads(shot);
  const marks = Object.values(charts[chart].marks).map((row) => row[charts[chart].columns.indexOf(column)]);
  return marks.includes("O") ? (marks.includes("S") ? "partly the owner's" : "the owner's") : "stand-in";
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
      h("b", {}, hits || "miss", h("span", { class: "unseen" }, hits > 1 ? " hits:" : hits ? " hit:" : ":")),
      column,
      percent(chance),
    );
  });
  const modifiers = shot.modifiers.map(({ name, value }) => `${signed(value)} ${name}`).join(", ");
  const facts = system
    .facts(shot, modifiers || "none", whose(view, shot))
    .map((fact) => fact && h("div", {}, h("dt", {}, fact[0]), h("dd", {}, fact[1], " ", ruleLink(fact[2]))));
  return h(
    "div",
    { class: "odds" },
    h("ol", { "aria-label": "The chance of each number of hits" }, bars),
    h("dl", {}, facts),
  );
}
