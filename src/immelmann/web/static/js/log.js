// This module writes the log of the fight, and puts the position in words for a screen reader.

import { byId, fill, h } from "./dom.js";
import { bearing } from "./geometry.js";
import { CELL, CELLS, centre, degrees, distance, label } from "./grid.js";
import { height, ruleLink, system } from "./system.js";
import { count, inTheAir } from "./words.js";

/**
 * @param {View} view
 * @param {GameEvent} event
 */
function entry(view, { kind, text, rule, aircraft, seen_by, data }) {
  if (kind === "turn") return h("li", { class: "turn" }, text.replace(".", ""));
  const actor = aircraft ? view.aircraft[aircraft] : null;
  const yours = actor && view.viewer.includes(String(aircraft)) && text.startsWith(actor.name);
  const words = [
    yours ? `Your ${text}` : text,
    seen_by && h("em", {}, seen_by.length > 1 || !view.viewer.length ? " Secret." : " Only you see this."),
    " ",
    data.detail && h("small", {}, `${data.detail} `),
  ];
  return h("li", { class: actor?.side, "data-kind": kind }, words, rule && ruleLink(rule));
}

/**
 * @param {View} view
 * @param {number} shown is how many events to write.
 */
export function drawLog(view, shown) {
  const { briefing, variants } = view.scenario;
  fill(
    byId("log"),
    briefing && h("li", { class: "preamble" }, briefing),
    variants.length > 0 && h("li", { class: "preamble" }, `Variants: ${variants.join(", ")}.`),
    h("li", { class: "preamble" }, "The dice are sealed under the hash ", h("code", {}, view.seed_hash)),
    view.log.slice(0, shown).map((event) => entry(view, event)),
  );
  const scroller = /** @type {HTMLElement} */ (byId("log").parentElement);
  scroller.scrollTop = scroller.scrollHeight;
}

/**
 * @param {View} view
 * @param {GameEvent[]} news
 * @param {string | undefined} own is the aircraft from which the others are described.
 */
export function announce(view, news, own) {
  const from = own && view.aircraft[own];
  const positions = Object.values(view.aircraft)
    .filter(inTheAir)
    .map((each) => {
      const words = `${each.name}: ${CELL} ${label(each.at)}, heading ${system.facing(each.facing)}, ${height(each.altitude)}, ${count(each.hits, "hit")}${each.nose && each.nose !== "level" ? `, nose ${each.nose}` : ""}`;
      if (!from || each === from) return `${words}.`;
      const angle = bearing(centre(from.at), centre(each.at)) - degrees(from.facing);
      const gap = distance(from.at, each.at);
      const clock = (Math.round(angle / 30) + 24) % 12 || 12;
      return `${words}, ${gap ? `${count(gap, CELL, CELLS)} away at ${clock} o'clock` : `in your ${CELL}`}.`;
    });
  const sites = Object.values(view.aircraft).filter(({ shape }) => shape === "ground-gun");
  if (sites.length)
    positions.push(`Gun sites: ${sites.map(({ at, piece }) => `${label(at)} ${piece ?? "face down"}`).join(", ")}.`);
  byId("summary").textContent = [...news.slice(-8).map(({ text }) => text), ...positions].join(" ");
}
