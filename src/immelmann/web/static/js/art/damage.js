// An aircraft's seven sections, each filling as it is hit. It flies to the right.

import { svg } from "../dom.js";

/** In the order of a card's profile: the name, and the box's left, top, width and height. @type {[string, string, ...number[]][]} */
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
export function damageDiagram({ sections = {}, card: { profile = [] } }) {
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
