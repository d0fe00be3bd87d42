// The game page: fetch a view, show what has happened since the last, then ask for an order or wait.

import { badge } from "./art/aircraft.js";
import { Animation, report } from "./board/animation.js";
import { Board } from "./board/board.js";
import { drawSealed } from "./board/marks.js";
import { drawStrip } from "./board/strip.js";
import { question } from "./dialog.js";
import { bar, button, byId, fill, h, notify, unlessBarred } from "./dom.js";
import { announce, drawLog } from "./log.js";
import { remember, remembered } from "./memory.js";
import { drawPads, showPad } from "./pads.js";
import { Timekeeper } from "./panels/clock.js";
import { debrief, verdict } from "./panels/debrief.js";
import { TASKS } from "./panels/index.js";
import { rollCall } from "./panels/roll-call.js";
import { awardForm, scoreSheet } from "./panels/score.js";
import { call, Refused } from "./server.js";
import { pictureAfter } from "./story.js";
import { system } from "./system.js";
import { aloft, rounded, SIDES } from "./words.js";

const id = String(byId("game").dataset.id);
const mine = remembered().find((game) => game.id === id);
const seats = mine?.seats ?? [];
const pageTitle = document.title;

/** Whose eyes the page has. On a shared screen it has nobody's until a handover. */
let seat = seats.length === 1 ? seats[0] : undefined;
/** @type {View} */
let view;
/** @type {Board} */
let board;
/** @type {Animation} */
let animation;
/** @type {Panel | null} */
let panel = null;
/** Counts what the page has shown, so that work begun for an earlier showing stops. */
let showing = 0;
let sending = false;

/**
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<View>}
 */
const api = (route, body) => call(`/api/games/${id}${route}`, seat?.token, body);

/**
 * An action that belongs to no decision, by another seat or by the host.
 * @param {string} token
 * @param {object} body
 */
const actAs = (token, body) =>
  call(`/api/games/${id}/actions`, token, body).then(
    () => api(""),
    (error) => notify(error.message),
  );

const timekeeper = new Timekeeper(mine, actAs);

/** The viewer's aircraft whose orders are still wanted. */
const owing = () => Object.keys(view.decisions).filter((aircraft) => !view.decisions[aircraft].submitted);

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {string} title
 * @param {Panel | null} next
 * @param {import("./dom.js").Child[]} between
 */
function setPanel(title, next, ...between) {
  const orders = byId("orders");
  const takeFocus = document.activeElement === document.body || orders.contains(document.activeElement);
  const heading = h("h2", { tabindex: -1 }, title);
  panel = next;
  fill(orders, heading, between, next?.element);
  orders.scrollTop = 0;
  scrollTo(0, 0);
  if (takeFocus) heading.focus({ preventScroll: true });
}

function clearPanel() {
  panel?.close?.();
  panel = null;
  return ++showing;
}

/** @param {number} [replayTurn] a replay shows its own turn, and no score */
function drawStanding(replayTurn) {
  const sides = /** @type {Side[]} */ (replayTurn ? [] : Object.keys(SIDES));
  fill(
    byId("standing"),
    h("span", {}, `Turn ${replayTurn ?? view.turn}`, h("span", { class: "wide" }, ` of ${view.last_turn}`)),
    sides.map((side) =>
      h("span", {}, badge(side), h("span", { class: "wide" }, SIDES[side]), h("b", {}, rounded(view.points[side]))),
    ),
  );
  const stands = "There is nothing to take back. An order stands once a die is rolled or another person has acted.";
  const touchMove = view.house_rules?.includes("touch-move") && "Under touch-move nothing is taken back (H3).";
  bar(byId("undo"), view.can_undo.length ? null : touchMove || stands);
  drawStrip(view);
  const flying = !view.outcome && view.viewer.some((aircraft) => aloft(view.aircraft[aircraft]));
  bar(byId("resign"), flying ? null : "You have nothing in the air.");
  document.title = owing().length ? `● Your turn · ${pageTitle}` : pageTitle;
}

/**
 * Where in the new log the news begins. Seats see different secrets, so only public events are counted.
 * @param {GameEvent[]} log
 */
function firstNews(log) {
  const known = view.log.filter(({ seen_by }) => !seen_by).length;
  const open = log.flatMap(({ seen_by }, index) => (seen_by ? [] : [index]));
  return open[known] ?? log.length;
}

/** @param {View} next */
async function show(next) {
  const mark = clearPanel();
  const first = firstNews(next.log);
  const news = next.log.slice(first);
  view = next;
  if (news.length) {
    fill(board.sealed);
    if (seats.length > 1 && !seat) drawPads(view, pictureAfter(view, first));
    bar(byId("undo"), "Wait for the flight to end, or skip it.");
    setPanel(
      "In the air",
      null,
      button("Skip", () => animation.skip(), { class: "skip" }),
    );
    await animation.play(view, first, (shown) => {
      drawLog(view, shown);
      drawStrip(view, shown);
    });
    if (mark !== showing) return;
    report(news, view);
  }
  board.show(pictureAfter(view));
  drawLog(view, view.log.length);
  drawPads(view);
  drawStanding();
  drawSealed(board, view);
  const [aircraft] = owing();
  announce(view, news, aircraft);
  const waitedFor = seats.find((other) => other.aircraft.some((each) => each in view.waiting));
  if (view.outcome) showDebrief();
  else if (aircraft) await command(aircraft);
  else if (waitedFor) await handOver(waitedFor);
  else await wait(mark);
}

function showDebrief() {
  /** @param {number} shown */
  const showUpTo = (shown) => {
    drawLog(view, shown);
    drawStanding(view.log[shown]?.turn);
    drawPads(view, shown < view.log.length ? pictureAfter(view, shown) : undefined);
  };
  const award =
    mine?.host &&
    view.house_rules?.includes("indy-scoring") &&
    awardForm(view, (body) => actAs(mine.host, body).then((next) => next && run(next)));
  setPanel(verdict(view, mine), debrief(id, view, animation, mine, showUpTo, award));
}

/** @param {string} aircraft */
async function command(aircraft) {
  const mark = clearPanel();
  const { id: decision, kind } = view.decisions[aircraft];
  /** @type {Desk} */
  const desk = {
    view,
    board,
    async ask(route, terms) {
      const query = new URLSearchParams({ aircraft, ...terms });
      const answer = await call(`/ui/games/${id}/${route}?${query}`, seat?.token).catch((error) =>
        notify(error.message),
      );
      return mark === showing && !sending ? answer : undefined;
    },
    play: (order) => send("/orders", { aircraft, decision, order }),
    draft: (order, finished) => timekeeper.draft(view, { aircraft, order, finished }, (body) => api("/actions", body)),
  };
  const { question: asked, title, make } = TASKS[kind];
  const answer = asked ? await desk.ask(asked) : {};
  if (mark !== showing) return;
  if (!answer || answer.refusal) return wait(mark, true);
  // Under hidden damage an aircraft is asked even when it has no choice, so that the others cannot tell.
  if (view.house_rules && answer.previews?.length === 1 && !answer.previews[0].shots.length) {
    setPanel("In the air", null);
    return desk.play(answer.previews[0].order);
  }
  board.show(board.picture, { active: aircraft });
  drawSealed(board, view, aircraft);
  showPad(aircraft);
  const tabs = Object.entries(view.decisions).map(([each, { submitted }]) =>
    button(`${view.aircraft[each].name}${submitted ? " ✓" : ""}`, () => command(each), {
      "aria-pressed": String(each === aircraft),
    }),
  );
  setPanel(
    `${view.aircraft[aircraft].name}: ${typeof title === "string" ? title : title(view, aircraft)}`,
    make(desk, aircraft, answer.controls ?? answer.previews),
    rollCall(view),
    timekeeper.show(view),
    tabs.length > 1 && h("div", { class: "tabs", role: "group", "aria-label": "Your aircraft, in any order" }, tabs),
  );
  watchOthers(mark);
}

/**
 * While others seal their orders too, or may call the clock, keep up with them without disturbing the panel.
 * @param {number} mark
 */
async function watchOthers(mark) {
  const elsewhere = (/** @type {string} */ aircraft) => !seats.some((each) => each.aircraft.includes(aircraft));
  const busy = () => (view.sequence.sealed && Object.keys(view.waiting).some(elsewhere)) || timekeeper.inUse(view);
  for (let delay = 150; busy(); delay = Math.min(1000, delay * 1.5)) {
    await pause(delay);
    const next = mark === showing && (await api("").catch(() => null));
    if (mark !== showing) return;
    if (!next || sending) continue;
    if (next.log.slice(view.log.length).some(({ kind }) => !kind.endsWith("clock"))) return void run(next);
    if (next.log.length > view.log.length) drawLog(next, next.log.length);
    view = next;
    rollCall(view);
    timekeeper.show(view);
    drawStanding();
  }
}

/**
 * @param {Seat} next
 * @returns {Promise<void>}
 */
async function handOver(next) {
  const [last, undoable] = [seat, view.can_undo[0]];
  const side = SIDES[view.aircraft[next.aircraft[0]].side];
  if (!system.secretive(view)) {
    seat = next;
    return show(await api(""));
  }
  seat = undefined;
  report([]);
  view = await api("");
  drawPads(view);
  drawSealed(board, view);
  drawLog(view, view.log.length);
  announce(view, [], undefined);
  setPanel(`The ${side} are next`, null, rollCall(view));
  const answers = [`We are the ${side}`, ...(undoable ? ["Undo my last order"] : [])];
  let answer = "";
  while (!answer)
    answer = await question(`Pass to the ${side}`, `Their ${system.secrets} are secret, so look away now.`, answers);
  seat = answer === answers[0] ? next : last;
  await (seat === next ? show(await api("")) : send("/undo", { aircraft: undoable }));
}

/**
 * Ask until something changes: often at first, since a bot is quick.
 * @param {number} mark
 */
async function wait(mark, lost = false) {
  const names = Object.keys(view.waiting).map((aircraft) => view.aircraft[aircraft].name);
  const changes = Object.keys(lost ? {} : view.decisions).map((aircraft) => {
    const { name, sealed } = view.aircraft[aircraft];
    return button([`Change ${name}'s order`, sealed && h("code", {}, ` ${sealed.order}`)], () => command(aircraft));
  });
  const still = (/** @type {View} */ each) => JSON.stringify({ ...each, clocks: undefined });
  const known = lost ? "" : still(view);
  setPanel(
    lost ? "Waiting for the server" : `Waiting for ${names.join(", ")}`,
    null,
    rollCall(view),
    timekeeper.show(view),
    ...changes,
  );
  for (let delay = lost ? 1000 : 40; mark === showing; delay = Math.min(1500, delay * 1.4)) {
    await pause(delay);
    const next = await api("").catch((error) => notify(error.message));
    if (!next || mark !== showing || sending) continue;
    if (still(next) !== known) return void run(next);
    timekeeper.show(next);
  }
}

/** @type {(next: View) => Promise<void>} */
const run = (next) =>
  show(next).catch((error) => {
    notify(error.message);
    return wait(clearPanel(), true);
  });

/**
 * @param {string} route
 * @param {object} body
 */
async function send(route, body) {
  if (sending) return;
  sending = true;
  const next = await api(route, body).catch((error) => {
    notify(error.message);
    // A refusal means that the page was behind. Otherwise the order stays on it, to be sent again.
    return error instanceof Refused ? api("").catch(() => null) : null;
  });
  sending = false;
  if (!next) return panel ? undefined : wait(clearPanel(), true);
  animation.skip();
  report([]);
  // On a shared screen everyone watches sealed orders take effect, so the page gives up its seat first.
  const shown = next.log.slice(firstNews(next.log)).some(({ kind, data }) => data.together || kind === "shot");
  if (seats.length > 1 && next.sequence.sealed && shown) {
    seat = undefined;
    return run(await api("").catch(() => next));
  }
  run(next);
}

function listen() {
  byId("undo").onclick = unlessBarred(() => send("/undo", { aircraft: view.can_undo[0] }));
  byId("resign").onclick = unlessBarred(async () => {
    byId("menu").removeAttribute("open");
    const answer = await question("Resign?", "Your aircraft give up the fight. This cannot be undone.", [
      "Fly on",
      "Resign",
    ]);
    if (answer === "Resign") send("/actions", { action: "resign" });
  });
  byId("score").onclick = () => {
    byId("menu").removeAttribute("open");
    question("Score sheet", scoreSheet(view), ["Close"]);
  };
  const coaching = /** @type {HTMLInputElement} */ (byId("coaching"));
  coaching.checked = Boolean(mine?.coaching);
  document.body.classList.toggle("coaching", coaching.checked);
  coaching.onchange = () => {
    document.body.classList.toggle("coaching", coaching.checked);
    if (mine) remember({ ...mine, coaching: coaching.checked, unseen: false });
  };
  // The next panel's buttons come up in the same place, where a double click would press them unseen.
  const secondClick = (/** @type {MouseEvent} */ event) =>
    event.detail > 1 && /** @type {Element} */ (event.target).closest(".commit > *:not(.segments)");
  byId("orders").addEventListener("click", (event) => secondClick(event) && event.stopPropagation(), true);
  byId("game").addEventListener("pointerdown", () => panel && report([]));
  byId("board").addEventListener("click", () => panel || animation.skip());
  document.addEventListener(
    "click",
    ({ target }) => byId("menu").contains(/** @type {Node} */ (target)) || byId("menu").removeAttribute("open"),
  );
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.key === "Escape") animation.skip();
    const taken =
      event.key === "Enter" ? "input, select, dialog, button, a, summary" : "input, select, dialog, .log, .pads";
    if (event.altKey || event.ctrlKey || event.metaKey || target.closest(taken)) return;
    if (!panel?.onKey?.(event.key)) return;
    event.preventDefault();
    // So that Enter then confirms the path, and does not press whatever was clicked last.
    byId("orders").querySelector("h2")?.focus({ preventScroll: true });
  });
}

try {
  view = await api("");
  board = new Board(view);
  animation = new Animation(board);
  // Bots may have opened the game before the page came up: their moves are still news.
  if (mine?.unseen) remember({ ...mine, unseen: false });
  const opening = view;
  view = { ...view, log: mine?.unseen ? view.log.slice(0, 1) : view.log };
  board.show(pictureAfter(view));
  board.frame();
  drawPads(view, board.picture);
  drawStanding(1);
  listen();
  run(opening);
} catch (error) {
  setPanel("This game cannot be shown", null, h("p", {}, /** @type {Error} */ (error).message));
}
