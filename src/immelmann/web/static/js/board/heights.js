// The side view shows everyone's height on one scale.

import { insignia } from "../art/aircraft.js";
import { fill, svg, svgById } from "../dom.js";
import { system } from "../system.js";
import { inTheAir } from "../words.js";

const PROFILE =
  "M-13-2l3 3L9 0q3 1 0 4L-2 4l-11-2zM-1-5H9v1.4H-1zM1-4h.8v5H1zM6.5-4h.8v5h-.8zM4 6.5a1.6 1.6 0 1 0 .01 0z";
const BALLOON = "M-12 2a12 6 0 1 0 24 0a12 6 0 1 0-24 0M-2 8h4v4h-4z";
/** This many pixels are left clear above and below the scale. */
const EDGE = 14;

/** @type {(() => void) | undefined} */
let redraw;
new ResizeObserver(() => redraw?.()).observe(svgById("heights"));

/**
 * @param {View} view
 * @param {Snapshot} snapshot
 * @param {{id: string, altitude: number}} [planned]
 */
export function drawHeights(view, snapshot, planned) {
  redraw = () => drawHeights(view, snapshot, planned);
  const strip = svgById("heights");
  const { width, height } = strip.getBoundingClientRect();
  if (height <= 2 * EDGE) return fill(strip);
  const flying = Object.entries(snapshot).filter(([, state]) => inTheAir(state));
  const heights = [...(flying.length ? flying : Object.entries(snapshot)).map(([, { altitude }]) => altitude)];
  if (planned) heights.push(planned.altitude);
  const { margin, ticks: steps } = system.heights;
  const [bottom, top] = [Math.max(0, Math.min(...heights) - margin), Math.max(...heights) + margin];
  /** @param {number} altitude */
  const y = (altitude) => EDGE + ((top - altitude) / (top - bottom)) * (height - 2 * EDGE);
  const step = steps.find((each) => y(0) - y(each) > 34) ?? Math.max(...steps);
  const roomy = width > 70;
  const spacing = Math.min(roomy ? 13 : 9, (height - 2 * EDGE) / flying.length);
  // Marks that would overlap are pushed apart, keeping their order.
  const ranked = flying.map(([id, { altitude }]) => ({ id, at: y(altitude) })).sort((a, b) => a.at - b.at);
  for (let pass = 0; pass < 40; pass++) {
    for (const [index, lower] of ranked.slice(1).entries()) {
      const overlap = Math.max(0, spacing - (lower.at - ranked[index].at)) / 2;
      ranked[index].at -= overlap;
      lower.at += overlap;
    }
  }
  const ticks = [];
  for (let altitude = Math.ceil(bottom / step) * step; altitude <= top; altitude += step) {
    const isCovered = ranked.some(({ at }) => Math.abs(y(altitude) - 7 - at) < 11);
    ticks.push(svg("path", { class: "tick", d: `M0 ${y(altitude)}H${width}` }));
    if (!isCovered) ticks.push(svg("text", { x: 3, y: y(altitude) - 3 }, altitude));
  }
  const rows = Object.fromEntries(ranked.map(({ id, at }) => [id, at]));
  /**
   * @param {string} id
   * @param {number} altitude
   */
  const mark = (id, altitude, kind = "") => {
    const { side, name, shape } = view.aircraft[id];
    const down = kind ? y(altitude) : rows[id];
    return svg(
      "g",
      { class: `${side} ${kind}`, transform: `translate(${width - 13} ${down})` },
      svg("path", { class: "profile", d: shape === "balloon" ? BALLOON : PROFILE }),
      insignia(side, "translate(-4 2) scale(.55)"),
      roomy && !kind && svg("text", { class: "who", x: -14, y: 5 }, name.length > 9 ? `${name.slice(0, 7)}…` : name),
    );
  };
  fill(
    strip,
    view.missions
      .filter(({ lowest, highest }) => lowest || highest)
      .map(({ lowest = 0, highest = Math.max(top, lowest) }) =>
        svg("rect", { class: "band", y: y(highest) - 8, width, height: y(lowest) - y(highest) + 16 }),
      ),
    bottom === 0 && svg("rect", { class: "earth", y: y(0), width, height: 20 }),
    ticks,
    planned && planned.altitude !== snapshot[planned.id].altitude && mark(planned.id, planned.altitude, "planned"),
    flying.map(([id, { altitude }]) => mark(id, altitude)),
  );
}
