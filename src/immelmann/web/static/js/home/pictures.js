// This module draws the pictures on the home page.

import { planView, shadow, typeOf } from "../art/aircraft.js";
import { balloon } from "../art/ground.js";
import { hexTerrain } from "../art/terrain.js";
import { fill, set, svg, svgById } from "../dom.js";

/**
 * @param {Aircraft} aircraft
 * @param {number[]} pose has x, y, the heading and the size.
 */
export const flying = (aircraft, [x, y, angle, size]) => [
  svg(
    "g",
    { transform: `translate(${x + 9 * size} ${y + 12 * size}) rotate(${angle}) scale(${size * 0.8})` },
    shadow(aircraft),
  ),
  svg("g", { transform: `translate(${x} ${y}) rotate(${angle}) scale(${size})` }, planView(aircraft)),
];

/**
 * Draw the picture at the top of the page. The cards show parts of its map.
 * @param {BoardSize} board
 */
export function drawHero(board) {
  const map = hexTerrain(board);
  map.id = "map";
  set(svgById("hero-art"), { viewBox: "330 490 1150 320" });
  fill(
    svgById("hero-art"),
    map,
    svg("g", { class: "trail allied" }, svg("path", { d: "M760 900C840 740 1020 770 1160 700" })),
    svg("path", { class: "tracers", d: "M1222 672l16-7m14-7l16-7m14-7l16-7" }),
    flying(typeOf(["Albatros D.II", ["biplane", "DE"], ""]), [1360, 605, 72, 2.1]),
    flying(typeOf(["Sopwith Pup", ["biplane", "GB"], ""]), [1170, 695, 64, 2.1]),
  );
}

/**
 * @param {Element} illustration
 * @param {Opening} opening
 * @param {number} index chooses the part of the map to show.
 */
export function drawCard(illustration, { scenario, aircraft }, index) {
  const [left, top] = [
    [760, 340],
    [1120, 1080],
    [200, 640],
  ][index % 3];
  const flights = ["allied", "german"].flatMap((side, german) => {
    const flight = scenario.aircraft.map(({ id }) => aircraft[id]).filter((each) => each.side === side);
    return flight.slice(0, 4).flatMap((each, place) => {
      const [back, abreast] = [[0, 62, 62, 112][place], [0, -62, 62, 0][place]];
      const x = left + (german ? 310 + back : 150 - back);
      const y = top + 110 + abreast + (german ? -8 : 8);
      return flying(each, [x, y, german ? -100 : 80, flight.length > 1 ? 1.45 : 2.4]);
    });
  });
  const balloons = Object.values(aircraft)
    .filter(({ status }) => status === "tethered")
    .map(({ side }) =>
      svg("g", { transform: `translate(${left + 400} ${top + 62}) rotate(-70) scale(1.8)` }, balloon(side)),
    );
  set(illustration, { viewBox: `${left} ${top} 460 220` });
  fill(illustration, svg("use", { href: "#map" }), balloons, flights);
}
