// This module draws the cells in reach, with the shot that each gives and the enemy's best reply there.

import { aidsAreOn, noteAid } from "../aids.js";
import { byId, fill, h, svg } from "../dom.js";
import { xy } from "../geometry.js";
import { centre, label, outline } from "../grid.js";
import { average } from "../words.js";

/** More lit cells than this are drawn as one shape, which is much quicker. */
const MOST_APART = 700;
/** Each grade of danger is for fewer hits than its limit, and has a closer hatching than the one before. */
const GRADES = [
  { name: "slight", limit: 2, words: "<2", gap: 15, crossed: false },
  { name: "serious", limit: 4, words: "2–4", gap: 8, crossed: false },
  { name: "grave", limit: Number.POSITIVE_INFINITY, words: "4+", gap: 10, crossed: true },
];

/** @param {number} hits */
const gradeOf = (hits) => (hits > 0 ? GRADES.find(({ limit }) => hits < limit) : undefined);

/** @param {{at: Cell}[]} cells */
const shape = (cells, inset = 0) => cells.map(({ at }) => outline(at, inset)).join("");

const hatchings = () =>
  GRADES.map(({ name, gap, crossed }) =>
    svg(
      "pattern",
      { id: `hatch-${name}`, width: gap, height: gap, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
      svg("rect", { class: `wash ${name}`, width: gap, height: gap }),
      svg("path", { class: `hatch ${name}`, d: `M${gap / 2} 0v${gap}${crossed ? `M0 ${gap / 2}h${gap}` : ""}` }),
    ),
  );

/** @param {Reach} cell */
function kindOf({ hits, harm, progress = 0, keeps_formation: formation }) {
  const kinds = { shot: hits > 0, drawn: harm > 0 || progress < 0, useful: progress > 0, "in-formation": formation };
  return ["lit", ...Object.entries(kinds).flatMap(([kind, holds]) => (holds ? [kind] : []))].join(" ");
}

/**
 * Return a cell's figures: the hits that it gives, over those that it takes. Only a cell with a shot has them.
 * @param {Reach} cell
 * @param {number} reply
 */
function sign({ at, hits, harm, keeps_formation: formation }, reply = 0) {
  if (!hits && !harm && !formation) return null;
  const both = hits > 0 && reply > 0;
  return svg(
    "g",
    { class: "sign", transform: `translate(${xy(centre(at))})` },
    hits > 0 && [
      svg("rect", { class: "yours", x: -16, y: both ? -19 : -10, width: 32, height: 20, rx: 5 }),
      svg("text", { y: both ? -3 : 6 }, average(hits)),
    ],
    both && [
      svg("rect", { class: "his", x: -14, y: 1, width: 28, height: 17, rx: 2 }),
      svg("text", { class: "his", y: 14.5 }, average(reply)),
    ],
    harm > 0 &&
      svg("path", {
        class: "danger",
        d: "M0-8l8 14H-8zM0-3v4M0 3v1",
        transform: hits ? "translate(21 0) scale(.7)" : null,
      }),
    formation && !hits && !harm && svg("path", { class: "vee", d: "M-9 7L0-2l9 9M-9-1l9-9 9 9" }),
  );
}

/**
 * Write the key, with only those marks that are on the board.
 * @param {Reach[]} reach
 * @param {DangerMap} [danger]
 */
function writeKey(reach, danger) {
  const grades = GRADES.filter((grade) => danger?.hexes.some(({ hits }) => gradeOf(hits) === grade));
  /** @type {(kind: string, words: string) => HTMLElement} */
  const entry = (kind, words) => h("li", { class: kind }, words);
  const isKnown = Boolean(danger?.hexes.length);
  const isClear = danger?.hexes.some(({ hits }) => !hits);
  byId("legend").hidden = !reach.length;
  fill(
    byId("legend"),
    !isKnown && entry("can", "In reach"),
    reach.some(({ hits }) => hits) && entry("shot", "Your hits"),
    isClear && entry("clear", "No reply"),
    grades.map(({ name, words }, index) => entry(name, index ? words : `His hits ${words}`)),
    danger?.guess &&
      h("li", { class: "guessed", title: danger.guess }, isKnown ? "(a guess)" : "His reply is not known"),
    reach.some(({ harm }) => harm) && entry("drawn", "Draws fire"),
    reach.some(({ progress = 0 }) => progress > 0) && entry("useful", "Mission"),
    reach.some((each) => each.keeps_formation) && entry("in-formation", "Keeps formation"),
  );
}

/**
 * Light the cells. Return a function that adds the danger, when that is known.
 * @param {Board} board
 * @param {Reach[]} cells
 */
export function light(board, cells) {
  const reach = aidsAreOn() ? cells : cells.map((cell) => ({ ...cell, hits: 0, harm: 0 }));
  if (reach.some(({ hits, harm }) => hits || harm)) noteAid();
  board.reach = reach;
  const best = Math.max(0, ...reach.map(({ hits }) => hits));
  const isMerged = (/** @type {Reach} */ cell) => reach.length > MOST_APART && kindOf(cell) === "lit";
  const merged = reach.filter(isMerged);
  const hatched = svg("g", { class: "hatched" });
  const signs = svg(
    "g",
    {},
    reach.map((cell) => sign(cell)),
  );
  writeKey(reach);
  fill(
    board.lit,
    merged.length > 0 && svg("path", { class: "lit many", d: shape(merged, 2.5) }),
    reach
      .filter((cell) => !isMerged(cell))
      .map((cell) =>
        svg("path", {
          class: kindOf(cell),
          "data-poor": cell.hits < best / 2,
          "data-hex": label(cell.at),
          d: outline(cell.at, 2.5),
        }),
      ),
    reach.length > 0 && [hatched, signs],
  );
  return (/** @type {DangerMap} */ danger) => {
    noteAid();
    const replies = new Map(danger.hexes.map(({ at, hits }) => [label(at), hits]));
    const plain = new Set(reach.filter((cell) => kindOf(cell) === "lit").map(({ at }) => label(at)));
    const areas = GRADES.map((grade) => {
      const graded = danger.hexes.filter(({ hits }) => gradeOf(hits) === grade);
      const d = shape(graded, 2.5);
      return graded.length > 0 && svg("path", { class: `reply ${grade.name}`, fill: `url(#hatch-${grade.name})`, d });
    });
    const clear = danger.hexes.filter(({ at, hits }) => !hits && plain.has(label(at)));
    fill(hatched, hatchings(), clear.length > 0 && svg("path", { class: "clear", d: shape(clear, 2.5) }), areas);
    fill(
      signs,
      reach.map((cell) => sign(cell, replies.get(label(cell.at)))),
    );
    writeKey(reach, danger);
  };
}
