// The report lies over the board, with the latest dice, cards, hits and kills. It keeps clear of the aircraft.

import { cardRow } from "../art/cards.js";
import { byId, fill, h, svg, svgById } from "../dom.js";
import { storyLine } from "../news.js";
import { announcements, sentence } from "../stories.js";

/** The dice of these events are thrown so often that they get only a glance. */
export const ROUTINE = ["sight", "initiative", "hits", "location", "crew", "check", "jam"];
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const PLACES = ["top left", "top right", "bottom left", "bottom right", "middle left", "middle right"];
const MILLISECONDS_SHOWN = 6000;

const report = byId("report");
let fading = 0;
/** @type {string[]} The report is about these aircraft, and may never hide them. */
let subjects = [];

/** @param {number} face */
const die = (face) =>
  svg(
    "svg",
    { class: "die", viewBox: "0 0 24 24", "data-face": face },
    svg("rect", { x: 1, y: 1, width: 22, height: 22, rx: 4 }),
    PIPS[face - 1]?.map((pip) =>
      svg("circle", { cx: 6.5 + 5.5 * (pip % 3), cy: 6.5 + 5.5 * Math.floor(pip / 3), r: 2.1 }),
    ) ?? svg("text", { x: 12, y: 17 }, face),
  );

/** @param {number} roll */
const percentileDie = (roll) =>
  svg(
    "svg",
    { class: "die percentile", viewBox: "0 0 24 24", "data-face": roll },
    svg("path", { d: "M12 0l12 9v6l-12 9-12-9v-6z" }),
    svg("text", { x: 12, y: 16 }, roll),
  );

/**
 * Return an event's rolls of 1 to 100. The `roll` of a reload is of a six-sided die.
 * @param {GameEvent} event
 * @returns {number[]}
 */
const percentiles = ({ kind, data }) => data.rolls ?? (data.roll && kind !== "reload" ? [data.roll] : []);

/** @param {GameEvent} event */
export const hasDice = (event) => Boolean(event.data.dice?.length || percentiles(event).length);

/**
 * @param {GameEvent} event
 * @param {number} tumbles is how many more times the dice will turn over before they lie still.
 */
function dice(event, tumbles = 0) {
  const faces = (event.data.dice ?? []).map((/** @type {number} */ face) =>
    die(tumbles ? ((face + tumbles * 5) % 6) + 1 : face),
  );
  const hundreds = percentiles(event).map((roll) => percentileDie(((roll - 1 + tumbles * 37) % 100) + 1));
  const element = h("span", { class: "dice" }, hundreds, faces);
  element.style.setProperty("--tumbles", String(tumbles));
  return element;
}

/**
 * @param {View} view
 * @param {GameEvent} event
 */
function row(view, event) {
  const { data } = event;
  const drawing = hasDice(event)
    ? dice(event)
    : cardRow(view, data.hand ?? data.cards ?? [data.card], data.card ?? data.cards[0]);
  return h("p", {}, drawing, h("span", {}, sentence(view, event)));
}

/**
 * @param {HTMLElement[]} rows
 * @param {GameEvent[]} events
 */
function show(rows, events) {
  subjects = events.flatMap(({ aircraft, data }) => [aircraft, data.target, data.quarry]).filter(Boolean);
  report.hidden = !rows.length;
  fill(report, rows);
  keepClear();
  clearTimeout(fading);
  if (rows.length) fading = setTimeout(hideReport, MILLISECONDS_SHOWN);
}

export const hideReport = () => show([], []);

/** @param {GameEvent} event */
const hasCards = ({ data }) => Boolean(data.cards || (data.card && !data.path));

/**
 * Show the dice or the cards of these events, and what came of them.
 * @param {View} view
 * @param {GameEvent[]} events
 */
export function showDiceOrCards(view, events) {
  const rows = events.map((event) => row(view, event));
  show(rows, events);
}

/**
 * @param {GameEvent[]} events
 * @param {number} tumbles
 */
export function showFallingDice(events, tumbles) {
  const rows = events.map((event) => h("p", {}, dice(event, tumbles)));
  show(rows, events);
}

/**
 * Sum up a stretch of the log: the last dice or cards, and then the hits on the viewer and the kills.
 * @param {View} view
 * @param {number} first
 * @param {number} end
 */
export function showReport(view, first, end = view.log.length) {
  const events = view.log.slice(Math.max(0, first), end);
  const isAlone = events.length === 1;
  const stories = announcements(view, view.log.slice(0, end), Math.max(0, first)).slice(0, 2);
  const thrown = events
    .filter((event) => {
      if (hasDice(event)) return isAlone || !(ROUTINE.includes(event.kind) || event.kind === "fate");
      return hasCards(event) || (isAlone && event.kind === "maneuver" && event.data.card);
    })
    .slice(stories.length ? -1 : -2);
  const banners = stories.map((story) => h("p", { class: `banner ${story.tone}` }, storyLine(story)));
  show([...thrown.map((event) => row(view, event)), ...banners], events);
}

/** Put the report in the place where it hides least. If it must hide one of its subjects, it is not shown. */
function keepClear() {
  if (report.hidden) return;
  const counters = [...svgById("air").querySelectorAll("[data-aircraft]")].map((counter) => ({
    box: counter.getBoundingClientRect(),
    cost: subjects.includes(String(counter.getAttribute("data-aircraft"))) ? 1000 : 10,
  }));
  const fittings = [...document.querySelectorAll("#board :is(button, .legend), #overlay > :not(#report)")];
  const obstacles = [...counters, ...fittings.map((each) => ({ box: each.getBoundingClientRect(), cost: 1 }))];
  const costs = PLACES.map((place) => {
    report.dataset.place = place;
    const { left, right, top, bottom } = report.getBoundingClientRect();
    return obstacles
      .filter(({ box }) => box.left < right && box.right > left && box.top < bottom && box.bottom > top)
      .reduce((sum, { cost }) => sum + cost, 0);
  });
  const least = Math.min(...costs);
  report.dataset.place = PLACES[costs.indexOf(least)];
  report.style.visibility = least >= 1000 ? "hidden" : "";
}

// A player who reaches for the board has read the report, and needs the cells under it.
svgById("air").addEventListener("pointerdown", hideReport);
// The camera moves the aircraft under the report.
new MutationObserver(keepClear).observe(svgById("air"), { attributeFilter: ["viewBox"] });
