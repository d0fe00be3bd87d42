// Each aircraft has a small pad, which is always in view. A tap on it opens the full pad.

import { byId, fill, h, svg } from "./dom.js";
import { fullPad, troubles } from "./full_pad.js";
import { height, system } from "./system.js";
import { capital, inTheAir, percent } from "./words.js";

/** A row holds so many pads above the board, and so many beside it. */
const MOST_IN_A_ROW = { upright: 6, wide: 4 };
/** A pad has room only for the level of a career's bot. A server owner's bot keeps its whole name. */
const CAREER_BOT = /^careful-(recruit|novice|veteran|ace)$/;
/** These stand for the words "Hits" and "Ammo" on a narrow pad. */
const SIGNS = {
  hits: "M4 0l1 3 3-1-2 2.500L8 7 5 6 4 9 3 6 0 7l2-2.500L0 2l3 1z",
  rounds: "M2 9V4Q2 1 4 0q2 1 2 4v5z",
};

/** @type {SeatsAndChat["seats"]} */
let seats = [];
/** @type {string[]} A replay may show anyone's view, but these aircraft were flown by the person at this page. */
let flownHere = [];
/** @type {(() => void) | undefined} */
let redraw;
let active = "";
/** @type {string[]} */
let sealed = [];

/**
 * Return the level of the bot that flies an aircraft, or its player's name.
 * @param {View} view
 * @param {string} id
 */
function pilot(view, id) {
  const seat = seats.find(({ aircraft }) => aircraft.includes(id));
  if (seat?.bot === "scripted") return "Instructor";
  if (seat?.bot) return `${capital(seat.bot.replace(CAREER_BOT, "$1"))} bot`;
  if (seat?.name) return seat.name;
  if (view.viewer.includes(id) || flownHere.includes(id)) return "You";
  if (!seat) return "";
  return seat.open ? "Open seat" : `Player ${seats.filter(({ bot }) => !bot).indexOf(seat) + 1}`;
}

/** @type {NonNullable<GamePage["gauges"]>} */
function usualGauges({ hits, card, guns = [], ammo, jammed }) {
  const most = card.max_damage;
  return {
    hits: most ? `${Math.min(hits, most)}/${most}` : String(hits),
    damage: most ? hits / most : 0,
    guns: guns.map((gun) => ({
      left: typeof ammo === "number" ? ammo : ammo?.[gun],
      full: gun === "front" ? card.ammo : card.rear_ammo,
      jammed: Boolean(jammed?.includes(gun)),
    })),
  };
}

/**
 * @param {"hits" | "rounds"} kind
 * @param {string} title
 * @param {number} share is how much of the bar is filled, from 0 to 1.
 * @param {Children} figure
 */
function gauge(kind, title, share, ...figure) {
  const sign = svg("svg", { viewBox: "0 0 8 9", role: "img", "aria-label": title }, svg("path", { d: SIGNS[kind] }));
  const element = h("span", { class: `gauge ${kind}` }, sign, h("small", {}, `${title} `), ...figure, " ");
  element.style.setProperty("--share", percent(Math.min(1, share || 0)));
  return element;
}

/** @param {Gauges["guns"]} guns */
function ammunitionGauge(guns) {
  if (guns.some(({ left }) => left === undefined))
    return gauge("rounds", "Ammo", 0, h("span", { role: "img", "aria-label": "secret", title: "Secret" }, "?"));
  const rounds = guns.reduce((sum, { left = 0 }) => sum + left, 0);
  const most = guns.reduce((sum, { full }) => sum + full, 0);
  const figures = guns.map(({ left, jammed }) => (jammed ? "jam" : left));
  return gauge("rounds", "Ammo", rounds / most, figures.join("+"));
}

/**
 * @param {View} view
 * @param {string} id
 * @param {string} [remark]
 */
function pad(view, id, remark) {
  const aircraft = view.aircraft[id];
  const { hits, damage, guns } = (system.gauges ?? usualGauges)(aircraft);
  const wrong = troubles(view, id);
  const speed = aircraft.shape === "balloon" ? [] : [system.speed(aircraft.speed)];
  const flight = remark ? capital(remark) : [height(aircraft.altitude), ...speed].join(" · ");
  const state = wrong.length
    ? [h("b", { class: "loss" }, wrong.join(", ")), inTheAir(aircraft) && ` · ${flight}`]
    : flight;
  const level = system.level?.(aircraft);
  const mark = level && [h("span", { class: "level", title: `Pilot's level: ${level.title}` }, level.mark), " "];
  // A narrow pad cuts this short, and then a person's name matters more than his pilot's level.
  const flownBy = personFlying(id) ? [pilot(view, id), " ", mark] : [mark, pilot(view, id), " "];
  const small = h(
    "button",
    { type: "button", popovertarget: `pad-${id}` },
    h(
      "span",
      { class: "who" },
      h("b", {}, wrong.length > 0 && h("span", { class: "warning", "aria-hidden": "true" }, "! "), aircraft.name, " "),
      h("bdi", { class: "flown-by" }, ...flownBy),
    ),
    h("span", { class: "flight" }, state, " "),
    h("span", { class: "gauges" }, gauge("hits", "Hits", damage, hits), guns.length > 0 && ammunitionGauge(guns)),
  );
  const kind = `pad ${aircraft.side}${inTheAir(aircraft) ? "" : " gone"}`;
  return h("article", { class: kind, "data-pad": id }, small, fullPad(view, id, pilot(view, id), remark));
}

/**
 * Draw the pads, the viewer's side first. A pad that is open or has the focus stays so.
 * @param {View} view
 * @param {string} [remark] says when the pads were so, if that is not the moment on the board.
 */
export function drawPads(view, remark) {
  redraw = () => drawPads(view, remark);
  const pads = byId("pads");
  const ownSide = view.aircraft[view.viewer[0]]?.side ?? "allied";
  const isOwn = (/** @type {string} */ id) => Number(view.aircraft[id].side === ownSide);
  const ids = Object.keys(view.aircraft)
    .filter((id) => view.aircraft[id].shape !== "ground-gun")
    .sort((a, b) => isOwn(b) - isOwn(a));
  const open = pads.querySelector(":popover-open")?.id;
  const focused = pads.querySelector(":focus")?.getAttribute("popovertarget");
  for (const [layout, most] of Object.entries(MOST_IN_A_ROW)) {
    const rows = Math.ceil(ids.length / most);
    pads.style.setProperty(`--${layout}-columns`, String(Math.ceil(ids.length / rows)));
  }
  fill(
    pads,
    ids.map((id) => pad(view, id, remark)),
  );
  drawMarks();
  if (open) byId(open)?.showPopover();
  if (focused) /** @type {HTMLElement | undefined} */ (byId(focused)?.previousElementSibling)?.focus();
}

/**
 * Draw one pad afresh, if it is there, and leave the others as they were.
 * @param {View} view
 * @param {string} id
 */
export function redrawPad(view, id) {
  [...byId("pads").children].find((each) => each.getAttribute("data-pad") === id)?.replaceWith(pad(view, id));
}

/**
 * Return the name that the person who flies an aircraft has given, if there is one.
 * @param {string} id
 */
export const personFlying = (id) => seats.find(({ aircraft, bot }) => !bot && aircraft.includes(id))?.name;

/**
 * Take up the latest seats. The window hears of a change as the event `pilots`.
 * @param {SeatsAndChat["seats"]} latest
 * @param {string[]} own are aircraft to mark as the player's, whoever's view is shown.
 */
export function showPilots(latest, own = []) {
  flownHere = own;
  if (JSON.stringify(latest) === JSON.stringify(seats)) return;
  seats = latest;
  // The pads are empty while a shared screen is covered, and must stay so.
  if (byId("pads").querySelector(".pad")) redraw?.();
  dispatchEvent(new Event("pilots"));
}

/** @param {string} id is the aircraft whose order is being chosen, or is empty if there is none. */
export function markPad(id) {
  active = id;
  sealed = [];
  drawMarks();
}

/** @param {string[]} ids are the aircraft whose orders are in. */
export function markSealed(ids) {
  sealed = ids;
  drawMarks();
}

function drawMarks() {
  for (const pad of byId("pads").children) {
    const id = String(pad.getAttribute("data-pad"));
    pad.classList.toggle("active", id === active);
    pad.classList.toggle("has-sealed", sealed.includes(id));
  }
}
