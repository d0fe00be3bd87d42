// This module draws Dawn Patrol's cards, its damage diagram, its box, and its order of movement.

import { badge } from "../../art/aircraft.js";
import { cardDiagram } from "../../art/cards.js";
import { byId, fill, h, svg } from "../../dom.js";
import { ammunition, track } from "../../full_pad.js";
import { block, curve, xy } from "../../geometry.js";
import { centre, degrees } from "../../grid.js";
import { customize, ruleLink } from "../../system.js";
import { capital, cardName } from "../../words.js";

const SIZE = 13;

/**
 * @param {Cell} square
 * @returns {Point}
 */
const spot = ([east, south]) => [SIZE * east, SIZE * south];

/** @param {Cell} square */
const cell = ([east, south]) => `M${xy(spot([east - 0.5, south - 0.5]))}h${SIZE}v${SIZE}h${-SIZE}z`;

/** @param {Leg[]} path */
function diagram(path) {
  const points = [spot([0, 0]), ...path.map(({ at }) => spot(at))];
  const [x, y] = [0, 1].map((axis) => {
    const along = points.map((point) => point[axis]);
    return (Math.min(...along) + Math.max(...along)) / 2;
  });
  const end = path[path.length - 1];
  const paths = { cells: block([-6, -6], [6, 5]).map(cell), ends: [cell(end.at)], flown: [curve(points)] };
  return cardDiagram(`${x - 46} ${y - 35} 92 70`, paths, [{ at: spot(end.at), angle: degrees(end.facing) }]);
}

/** @type {GamePage["cardFace"]} */
function cardFace({ maneuvers }, name) {
  const { path, squares, grows, kind, origin } = maneuvers[name];
  return [
    h("b", {}, cardName(name), origin === "stand-in" && h("abbr", { title: "Its path is a stand-in" }, "*")),
    diagram(path),
    h("small", {}, `${squares}${grows ? "+" : ""} squares`, kind === "reversal" && h("i", {}, " reversal")),
  ];
}

/** @type {[string, string, ...number[]][]} Each has a key, a title, x, y, width and height, in a profile's order. */
const SECTIONS = [
  ["engine", "Engine", 200, 27, 48, 26],
  ["forward", "Forward", 152, 27, 48, 26],
  ["rear", "Rear", 50, 27, 54, 26],
  ["tail", "Tail", 2, 17, 48, 46],
  ["left", "Left", 104, 1, 48, 26],
  ["centre", "Centre", 104, 27, 48, 26],
  ["right", "Right", 104, 53, 48, 26],
];

/** @param {Aircraft} aircraft */
function damageDiagram({ sections = {}, card: { profile = [] } }) {
  const words = SECTIONS.map(([name], index) => `${name} ${sections[name]} of ${profile[index]}`);
  const boxes = SECTIONS.map(([name, title, x, y, width, height], index) => {
    const share = Math.min(1, sections[name] / profile[index]);
    const middle = { x: x + width / 2, y: y + height / 2 };
    return svg(
      "g",
      { class: share >= 2 / 3 && "grave" },
      svg("rect", { class: "whole", x, y, width, height, rx: 3 }),
      svg("rect", { class: "lost", x, y, width: width * share, height, rx: 3 }),
      svg("text", { class: "name", x: middle.x, y: middle.y - 3 }, title),
      svg("text", { x: middle.x, y: middle.y + 9 }, `${sections[name]}/${profile[index]}`),
    );
  });
  return svg(
    "svg",
    { class: "sections", viewBox: "0 0 254 80", role: "img", "aria-label": `Hits: ${words.join(", ")}` },
    boxes,
    svg("ellipse", { cx: 251, cy: 40, rx: 1.5, ry: 20 }),
  );
}

/** @param {Aircraft} aircraft */
function levelRows({ experience }) {
  return Object.entries(experience ?? {}).map(([man, { title, benefits }]) =>
    track(
      capital(man),
      h("span", { class: "benefits" }, h("b", {}, title), `: ${benefits.join("; ")}. `, ruleLink("K3")),
    ),
  );
}

/** @param {number[]} edges are the west, north, east and south ones. */
function box([west, north, east, south]) {
  const [[x, y], [right, bottom]] = [centre([west - 0.5, north - 0.5]), centre([east + 0.5, south + 0.5])];
  return svg(
    "g",
    { class: "sector" },
    svg("path", { d: `M${x} ${y}H${right}V${bottom}H${x}Z` }),
    svg("text", { x: (x + right) / 2, y: y - 9 }, "The box: two turns outside it are an escape"),
  );
}

/** @type {NonNullable<GamePage["drawTurnOrder"]>} */
function drawTurnOrder(view, shown = view.log.length) {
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
    const role = did(id, "tail") ? " tailing" : did(id, "formation") && " wingman";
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

customize({
  cardFace,
  drawTurnOrder,
  features: ({ board }) => (board.box ? [box(board.box)] : []),
  gauges: ({ hits, sections, card: { profile = [], deck_guns }, guns, ammo, full_ammo, sheet }) => ({
    hits: String(hits),
    // The bar shows the section that is nearest to being shot away.
    damage: sections ? Math.max(...SECTIONS.map(([name], index) => sections[name] / profile[index])) : 0,
    guns: guns.map((gun) => ({
      left: ammo?.[gun],
      full: full_ammo[gun],
      // One of a pair fires on while the other is jammed (P12).
      jammed: (sheet?.jammed[gun] ?? 0) >= (gun === "deck" ? deck_guns : 1),
    })),
  }),
  tracks(view, _id, aircraft) {
    const { hits, sections, sheet, ammo, full_ammo, guns } = aircraft;
    const gunRows = guns.map((gun) => {
      const jam = Boolean(sheet?.jammed[gun]) && `${sheet?.jammed[gun]} jammed`;
      return ammo && ammunition(view, aircraft, gun, { full: full_ammo[gun], jam, spare: sheet?.drums[gun] });
    });
    const secret = hits > 0 && !sections && h("em", {}, ", in secret places");
    return [track("Hits", hits, secret), sections && damageDiagram(aircraft), ...gunRows, ...levelRows(aircraft)];
  },
  printedSheet({ sections = {}, card: { profile = [] }, guns, ammo, sheet, experience }) {
    /** @type {[string, number][]} */
    const boxes = SECTIONS.map(([name, title], index) => [title, profile[index] - sections[name]]);
    for (const gun of guns) {
      boxes.push([`${capital(gun)} gun's points`, ammo?.[gun] ?? 0], ["Spare drums", sheet?.drums[gun] ?? 0]);
    }
    const levels = Object.entries(experience ?? {}).map(
      ([man, { title, benefits }]) => `${capital(man)}: ${title}; ${benefits.join("; ")}.`,
    );
    const bands = "Top, Turn and Climb are for heights to 4,950 ft, to 9,950 ft, to 14,950 ft, and above.";
    return { boxes, notes: [bands, ...levels] };
  },
  links({ sequence: { quarries, leaders = {}, moved, phase }, aircraft }) {
    const pairs = {
      tails: Object.entries(quarries),
      follows: Object.entries(leaders).filter(([id]) => phase !== "fire" || aircraft[id].leader),
      aims: Object.entries(aircraft).flatMap(([id, { target }]) =>
        target && moved?.includes(id) ? [[id, target]] : [],
      ),
    };
    return Object.entries(pairs).flatMap(([kind, linked]) => linked.map((pair) => [kind, ...pair]));
  },
});
