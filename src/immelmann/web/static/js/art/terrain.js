// This is a staff map of an invented stretch of the front. The drawing is seeded, so it is the same every time.

import { svg } from "../dom.js";
import { apart, bearing, block, curve, line, toward, xy } from "../geometry.js";
import { centre, PITCH, RADIUS } from "../grids/hexes.js";

/** @typedef {(low: number, high: number) => number} Random */

/** Places are given as fractions of the board's width and height. @type {[string, number, number][]} */
const VILLAGES = [
  ["Aubercourt-le-Sec", 0.2, 0.13],
  ["St Éloi-des-Prés", 0.56, 0.27],
  ["Marlincourt", 0.87, 0.11],
  ["Ferme Brûlée", 0.3, 0.35],
  ["Vaux-la-Croix", 0.42, 0.7],
  ["Hébrecourt", 0.13, 0.83],
  ["Noyelle-Basse", 0.66, 0.88],
  ["Le Mesnil", 0.9, 0.68],
];
const ROADS = [
  [0, 1, 2],
  [0, 3, 4, 5],
  [1, 4, 6, 7, 2],
];
/** @type {[string, number, number, number][]} */
const WOODS = [
  ["Bois du Corbeau", 0.4, 0.19, 85],
  ["Bois Carré", 0.08, 0.3, 60],
  ["", 0.66, 0.08, 55],
  ["", 0.92, 0.31, 65],
  ["Bois des Moines", 0.58, 0.72, 75],
  ["", 0.24, 0.66, 55],
  ["Forêt d'Orval", 0.36, 0.9, 100],
  ["", 0.93, 0.9, 60],
];
/** @type {[string, number, number][]} */
const HILLS = [
  ["112", 0.66, 0.35],
  ["98", 0.3, 0.77],
  ["131", 0.1, 0.07],
  ["104", 0.42, 0.33],
];

/** @returns {Random} */
function seeded(state = 1917) {
  return (low, high) => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
}

/**
 * @param {string} kind
 * @param {string | string[]} shapes
 */
const path = (kind, shapes) => svg("path", { class: kind, d: [shapes].flat().join("") });

/**
 * @param {string} kind
 * @param {Point} at
 * @param {string} words
 */
const text = (kind, [x, y], words) => svg("text", { class: kind, x, y }, words);

/**
 * @param {Point} at
 * @param {number} r
 */
const disc = ([x, y], r) =>
  `M${xy([x - r, y])}a${xy([r, r])} 0 1 0 ${xy([2 * r, 0])}a${xy([r, r])} 0 1 0 ${xy([-2 * r, 0])}`;

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
const times = (length, make) => Array.from({ length: Math.round(length) }, (_, index) => make(index));

/**
 * @param {Point} at
 * @param {number[]} radii are evenly spaced round the compass.
 */
function blob(at, radii) {
  const rim = radii.map((radius, index) => toward(at, (360 * index) / radii.length, radius));
  /** @type {Point} */
  const seam = [(rim[0][0] + rim[rim.length - 1][0]) / 2, (rim[0][1] + rim[rim.length - 1][1]) / 2];
  return `${curve([seam, ...rim, seam])}Z`;
}

/**
 * @param {Random} random
 * @param {Point[]} stops
 * @param {number} sway
 */
function wander(random, stops, sway) {
  const points = stops.slice(1).flatMap((to, index) => {
    const from = stops[index];
    const steps = Math.max(2, Math.round(apart(from, to) / 90));
    return times(steps, (step) => {
      const along = toward(from, bearing(from, to), (apart(from, to) * step) / steps);
      return toward(along, bearing(from, to) + 90, step && random(-sway, sway));
    });
  });
  return curve([...points, stops[stops.length - 1]]);
}

/**
 * @param {Random} random
 * @param {Point} size
 */
function fields(random, [width, height]) {
  const step = 104;
  const corners = times(width / step + 6, (i) =>
    times(height / step + 6, (j) => toward([(i - 3) * step + j * 9, (j - 2) * step - i * 7], random(0, 360), 26)),
  );
  /** @type {string[][]} */
  const crops = times(6, () => []);
  for (const [i, j] of block([0, 0], [corners.length - 2, corners[0].length - 2])) {
    const plot = [corners[i][j], corners[i + 1][j], corners[i + 1][j + 1], corners[i][j + 1]];
    crops[Math.floor(random(0, 6))].push(`${line(plot)}Z`);
  }
  return crops.map((plots, crop) => path(`field crop-${crop}`, plots));
}

/**
 * @param {Random} random
 * @param {number} y
 * @param {number} width
 * @param {number} rearward is 1 if the side's rear lies south, and otherwise -1.
 */
function trenches(random, y, width, rearward) {
  /** @param {number} depth */
  const traversed = (depth) => {
    let drift = 0;
    return line(
      times((width + 120) / 11, (bay) => {
        drift = drift * 0.9 + random(-3, 3);
        const front = y + rearward * (depth + (bay % 2) * 7 - 3) + drift;
        return /** @type {Point[]} */ ([
          [bay * 11 - 60, front],
          [bay * 11 - 49, front],
        ]);
      }).flat(),
    );
  };
  const saps = times(width / 130, (sap) => {
    const x = sap * 130 + random(0, 80);
    return line(times(10, (bend) => [x + (bend % 2) * 9 + bend * random(0, 2), y + rearward * bend * 10]));
  });
  const wire = times(
    width / 17 + 6,
    (post) => `M${xy([post * 17 - 50, y - rearward * 23 + random(-5, 0)])}l5 5m0-5l-5 5`,
  );
  return [path("trench", traversed(0)), path("support", [traversed(46), ...saps]), path("wire", wire)];
}

/** @param {BoardSize} board */
export function hexTerrain({ columns, rows, trenches = { allied: rows / 2 - 1, german: rows / 2 + 1.5 } }) {
  const grid = block([1, 1], [columns, rows]).map((hex) => {
    const corners = hex[0] === 1 || hex[0] === columns || hex[1] === rows ? 7 : 4;
    return line(times(corners, (corner) => toward(centre(hex), 270 + 60 * corner, RADIUS)));
  });
  const front = [trenches.allied, trenches.german].map((row) => centre([1, row])[1] + PITCH / 4);
  return terrain([centre([columns, 1])[0], centre([2, rows])[1]], front, grid);
}

/**
 * @param {Point} size
 * @param {number[]} front says how far south the Allied and the German trench lie.
 * @param {string[]} grid has the lines between the cells.
 */
export function terrain([width, height], [allied, german], grid) {
  const random = seeded();
  /**
   * @param {number} across
   * @param {number} down
   * @returns {Point}
   */
  const place = (across, down) => [across * width, down * height];
  const sheet = { x: -RADIUS - 8, y: -PITCH / 2 - 8, width: width + 2 * RADIUS + 16, height: height + PITCH + 16 };
  const villages = VILLAGES.map(([name, across, down]) => ({ name, at: place(across, down) }));
  const river = wander(random, [place(0.76, -0.05), place(0.72, 0.3), place(0.8, 0.6), place(0.75, 1.05)], 48);
  const brook = wander(random, [place(-0.03, 0.72), place(0.2, 0.75), place(0.5, 0.81), place(0.772, 0.8)], 26);
  const railway = wander(random, [place(-0.05, 0.22), place(0.45, 0.07), place(1.05, 0.2)], 5);
  const roads = [
    ...ROADS.map((stops) => stops.map((stop) => villages[stop].at)),
    [villages[0].at, place(0.25, -0.05)],
    [villages[5].at, place(-0.05, 0.95)],
    [villages[6].at, place(0.6, 1.05)],
  ].map((stops) => wander(random, stops, 13));
  /** @param {number} y */
  const ragged = (y) => times(width / 40 + 4, (i) => /** @type {Point} */ ([i * 40 - 60, y + random(-16, 16)]));

  const land = svg(
    "svg",
    { ...sheet, viewBox: Object.values(sheet).join(" ") },
    fields(random, [width, height]),
    HILLS.flatMap(([spot, across, down]) => {
      const radii = times(9, () => random(0.7, 1.3));
      const rings = [28, 58, 92, 130].map((size) => radii.map((radius) => radius * size));
      const at = place(across, down);
      const contours = rings.map((ring) => blob(at, ring));
      return [path("contour", contours), text("spot", at, `· ${spot}`)];
    }),
    path("mud faint", `${curve([...ragged(allied - 85), ...ragged(german + 85).reverse()])}Z`),
    path("mud", `${curve([...ragged(allied - 10), ...ragged(german + 10).reverse()])}Z`),
    WOODS.flatMap(([, across, down, size]) => {
      const at = place(across, down);
      const trees = times(size ** 2 / 90, () => toward(at, random(0, 360), size * 0.75 * Math.sqrt(random(0, 1))));
      const radii = times(11, () => size * random(0.85, 1.3));
      const crowns = trees.map((tree) => disc(tree, random(2.5, 4.5)));
      return [path("wood", blob(at, radii)), path("trees", crowns)];
    }),
    [path("bank", river), path("brook", brook), path("river", river)],
    [path("verge", roads), path("road", roads), path("railway", railway), path("sleepers", railway)],
    path(
      "craters",
      times(700, () => {
        const y = (allied + german) / 2 + (random(-1, 1) + random(-1, 1)) * (german - allied) * 0.45;
        return disc([random(-30, width + 30), y], random(1, 2.3) ** 2);
      }),
    ),
    svg("g", { class: "allied" }, trenches(random, allied, width, -1)),
    svg("g", { class: "german" }, trenches(random, german, width, 1)),
    villages.flatMap(({ name, at }) => {
      const houses = times(name.startsWith("Ferme") ? 5 : 20, () => {
        const [door, angle] = [toward(at, random(0, 360), random(9, 38)), random(0, 180)];
        return line([door, toward(door, angle, random(6, 11))]);
      });
      return [path("houses", houses), text("village", [at[0], at[1] - 46], name)];
    }),
    WOODS.map(([name, across, down]) => text("wood-name", place(across, down), name)),
    text("region", [width * 0.2, (allied + german) / 2 + 8], "No Man's Land"),
  );
  const margin = { x: sheet.x - 46, y: sheet.y - 46, width: sheet.width + 92, height: sheet.height + 92 };
  return svg(
    "g",
    { class: "terrain" },
    svg("rect", { class: "paper", ...margin }),
    land,
    path("grid", grid),
    svg("rect", { class: "neatline", ...sheet }),
    text("region", [width / 2, sheet.y - 14], "North · Allied rear"),
    text("region", [width / 2, sheet.y + sheet.height + 31], "South · German rear"),
  );
}
