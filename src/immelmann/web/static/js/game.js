// The game page: fetch a view, show what has happened since the last, then ask for an order or wait.

import { Animation, report } from "./board/animation.js";
import { Board } from "./board/board.js";
import { drawSealed } from "./board/marks.js";
import { drawStrip } from "./board/strip.js";
import { Chat } from "./club/chat.js";
import { arrive } from "./club/join.js";
import { Live } from "./club/live.js";
import { Lobby } from "./club/lobby.js";
import { yourMove } from "./club/notices.js";
import { question } from "./dialog.js";
import { bar, button, byId, fill, h, notify } from "./dom.js";
import { announce, drawLog } from "./log.js";
import { amend, remembered } from "./memory.js";
import { barButtons, listen } from "./menu.js";
import { drawPads, showPad } from "./pads.js";
import { Timekeeper } from "./panels/clock.js";
import { debrief, verdict } from "./panels/debrief.js";
import { hint } from "./panels/hint.js";
import { TASKS } from "./panels/index.js";
import { prompts } from "./panels/missions.js";
import { rollCall } from "./panels/roll-call.js";
import { awardForm } from "./panels/score.js";
import { watching } from "./panels/watching.js";
import { call, Refused } from "./server.js";
import { drawStanding } from "./standing.js";
import { afterPublic, pictureAfter } from "./story.js";
import { system } from "./system.js";
import { SIDES } from "./words.js";

const id = String(byId("game").dataset.id);
await arrive(id);
// An invite opened over this very page changes only what follows the #.
addEventListener("hashchange", () => location.reload());
const mine = remembered().find((game) => game.id === id);
const seats = mine?.seats ?? [];
const host = mine?.host;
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
let settled = -1;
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
const actAs = (token, body) => call(`/api/games/${id}/actions`, token, body).catch((error) => notify(error.message));

const tuition = h("div", { class: "tuition", hidden: true });
const timekeeper = new Timekeeper(mine, actAs);
const lobby = new Lobby(id, mine);
const speaker = () => (seat ?? seats[0])?.token ?? host;
const chat = new Chat(
  speaker() ? (text) => call(`/api/games/${id}/actions`, speaker(), { action: "chat", text }) : null,
);
const live = new Live(id, {
  onNews(news) {
    timekeeper.seats = news.seats;
    const people = news.seats.filter(({ bot }) => !bot).flatMap(({ aircraft }) => aircraft);
    tuition.hidden = new Set(people.map((each) => view.aircraft[each].side)).size > 1;
    lobby.update(news);
    chat.update(news, seats.length);
    catchUp();
  },
  onLink(up) {
    byId("offline").hidden = up;
  },
  onUnseated: unseat,
});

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

function drawBar() {
  drawStanding(view);
  drawStrip(view);
  board.showMissions(view);
  barButtons(view);
  document.title = owing().length ? `● Your turn · ${pageTitle}` : pageTitle;
}

/**
 * Where in the new log the news begins.
 * @param {GameEvent[]} log
 */
const firstNews = (log) => afterPublic(log, view.log.filter(({ seen_by }) => !seen_by).length);

/** @param {View} next */
async function show(next) {
  const mark = clearPanel();
  live.follow(seat?.token);
  const first = firstNews(next.log);
  const news = next.log.slice(first);
  view = next;
  if (news.length) {
    fill(board.sealed);
    if (seats.length > 1 && !seat) drawPads(view, pictureAfter(view, first));
    bar(byId("undo"), "Wait for the flight to end, or skip it.");
    setPanel("In the air", null, watching(animation));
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
  drawBar();
  drawSealed(board, view);
  const [aircraft] = owing();
  announce(view, news, aircraft);
  const waitedFor = seats.find((other) => other.aircraft.some((each) => each in view.waiting));
  if (view.outcome) showDebrief(mark);
  else if (aircraft) await command(aircraft);
  else if (waitedFor) await handOver(waitedFor);
  else wait(mark);
}

/** @param {number} mark */
function showDebrief(mark) {
  /** @param {number} shown */
  const showUpTo = (shown) => {
    drawLog(view, shown);
    drawStanding(view, view.log[shown]?.turn);
    drawPads(view, shown < view.log.length ? pictureAfter(view, shown) : undefined);
  };
  const award = host && view.house_rules?.includes("indy-scoring") && awardForm(view, (body) => actAs(host, body));
  setPanel(verdict(view, mine), debrief(id, view, animation, mine, showUpTo, award));
  settle(mark);
}

/** @param {string} aircraft */
async function command(aircraft) {
  const mark = clearPanel();
  const { id: decision, kind } = view.decisions[aircraft];
  // An order that is being worked on outlasts a reload, and a friend's move.
  const keptAs = `immelmann.pending.${id}.${aircraft}`;
  const pending = JSON.parse(sessionStorage.getItem(keptAs) ?? "null");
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
    pending: pending?.decision === decision ? pending.order : undefined,
    draft(order, finished) {
      sessionStorage.setItem(keptAs, JSON.stringify({ decision, order }));
      timekeeper.draft(view, { aircraft, order, finished }, (body) => api("/actions", body));
    },
  };
  const { question: asked, title, make } = TASKS[kind];
  const answer = asked ? await desk.ask(asked) : {};
  if (mark !== showing) return;
  if (!answer || answer.refusal) return recover();
  // Dummies, and aircraft under hidden damage, are asked even with no choice, so that others cannot tell.
  const bluffing = view.house_rules || view.aircraft[aircraft].piece;
  if (bluffing && answer.previews?.length === 1 && !answer.previews[0].shots.length) {
    setPanel("In the air", null);
    return desk.play(answer.previews[0].order);
  }
  board.show(board.picture, { active: aircraft });
  drawSealed(board, view, aircraft);
  showPad(aircraft);
  yourMove(id, view.scenario.title);
  const tabs = Object.entries(view.decisions).map(([each, { submitted }]) =>
    button(`${view.aircraft[each].name}${submitted ? " ✓" : ""}`, () => command(each), {
      "aria-pressed": String(each === aircraft),
    }),
  );
  const made = make(desk, aircraft, answer.controls ?? answer.previews);
  fill(tuition, hint(desk, made));
  setPanel(
    `${view.aircraft[aircraft].name}: ${typeof title === "string" ? title : title(view, aircraft)}`,
    made,
    ...(kind === "move" ? prompts(view) : []),
    tuition,
    rollCall(view),
    timekeeper.show(view),
    tabs.length > 1 && h("div", { class: "tabs", role: "group", "aria-label": "Your aircraft, in any order" }, tabs),
  );
  settle(mark);
}

/**
 * The page has drawn all that it knows, and may now take up what the WebSocket has brought.
 * @param {number} mark
 */
function settle(mark) {
  settled = mark;
  catchUp();
}

function catchUp() {
  const next = live.view;
  if (!next || settled !== showing || sending || next.version < view.version) return;
  timekeeper.show(next);
  if (next.version === view.version) return;
  if (
    owing().some(
      (each) => next.clocks?.[each]?.overtime !== view.clocks?.[each]?.overtime && next.clocks?.[each]?.overtime,
    )
  )
    return void run(next);
  const same = (/** @type {keyof View} */ key) => JSON.stringify(next[key]) === JSON.stringify(view[key]);
  const asides = next.log.slice(view.log.length).every(({ kind }) => kind.endsWith("clock") || kind === "notice");
  // Chat, the clock and others' sealed orders must not cost a player the move that he is working on.
  if (!asides || next.log.length < view.log.length || !same("decisions") || !(panel || same("waiting")))
    return void run(next);
  view = next;
  drawLog(view, view.log.length);
  rollCall(view);
  if (!view.outcome) drawBar();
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
  live.follow(undefined);
  report([]);
  view = await api("");
  board.show(pictureAfter(view));
  board.showMissions(view);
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

/** @param {number} mark */
function wait(mark) {
  const names = Object.keys(view.waiting).map((aircraft) => view.aircraft[aircraft].name);
  const changes = Object.keys(view.decisions).map((aircraft) => {
    const { name, sealed } = view.aircraft[aircraft];
    return button([`Change ${name}'s order`, sealed && h("code", {}, ` ${sealed.order}`)], () => command(aircraft));
  });
  setPanel(
    `Waiting for ${names.join(", ")}`,
    null,
    !seats.length && h("p", {}, "You are watching."),
    ...prompts(view),
    rollCall(view),
    timekeeper.show(view),
    ...changes,
  );
  settle(mark);
}

/** A request has failed, so ask until the server answers. */
async function recover() {
  const mark = clearPanel();
  setPanel("Waiting for the server", null);
  while (mark === showing) {
    await pause(1000);
    const next = await api("").catch((error) => void (error.code === "bad_token" && unseat()));
    if (next && mark === showing) return void run(next);
  }
}

/** @type {(next: View) => Promise<void>} */
const run = (next) =>
  show(next).catch((error) => {
    notify(error.message);
    return recover();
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
  if (!next) return panel ? catchUp() : recover();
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

/** The host has given this seat to another. */
function unseat() {
  amend(id, (game) => ({ seats: game.seats.filter(({ token }) => token !== seat?.token) }));
  location.reload();
}

try {
  view = await api("");
  board = new Board(view);
  animation = new Animation(board);
  const opening = view;
  // Bots may have opened the game before the page came up: their moves are still news.
  view = { ...view, log: mine?.unseen ? view.log.slice(0, 1) : view.log };
  if (mine?.unseen) amend(id, () => ({ unseen: false }));
  board.show(pictureAfter(view));
  board.frame();
  drawPads(view, board.picture);
  drawStanding(view, 1);
  listen(mine, { view: () => view, panel: () => panel, skip: () => animation.skip(), send });
  run(opening);
} catch (error) {
  if (error instanceof Refused && error.code === "bad_token") unseat();
  setPanel(
    "This game cannot be shown",
    null,
    h("p", {}, /** @type {Error} */ (error).message),
    button("Try again", () => location.reload()),
  );
}
