// The game page fetches a view, shows what has happened since the last, and then asks for an order or waits.

import { Animation, showDiceAndCards } from "./board/animation.js";
import { Board } from "./board/board.js";
import { clearMarks, drawSealed } from "./board/marks.js";
import { question } from "./dialog.js";
import { button, byId, disable, fill, h, notify } from "./dom.js";
import { announce, drawLog } from "./log.js";
import { listen, updateMenu } from "./menu.js";
import { Chat } from "./multiplayer/chat.js";
import { joinFromLink } from "./multiplayer/join.js";
import { Live } from "./multiplayer/live.js";
import { Lobby } from "./multiplayer/lobby.js";
import { notifyOfMove } from "./multiplayer/notifications.js";
import { once } from "./once.js";
import { drawPads, showPad } from "./pads.js";
import { animationControls } from "./panels/animation_controls.js";
import { Clocks } from "./panels/clock.js";
import { debrief, verdict } from "./panels/debrief.js";
import { defaultPanel } from "./panels/default.js";
import { hint } from "./panels/hint.js";
import { rollCall } from "./panels/roll_call.js";
import { awardForm } from "./panels/score.js";
import { afterPublic, snapshotAfter } from "./positions.js";
import { savedGame, updateGame } from "./saved_games.js";
import { drawScoreBar } from "./score_bar.js";
import { call, Refused } from "./server.js";
import { system } from "./system.js";
import { stored } from "./user_files.js";
import { SIDES } from "./words.js";

const id = String(byId("game").dataset.id);
await joinFromLink(id);
// An invite opened over this very page changes only what follows the #.
addEventListener("hashchange", () => location.reload());
const mine = savedGame(id);
const seats = mine?.seats ?? [];
const host = mine?.host;
const pageTitle = document.title;

/** The page shows what this seat may see. A shared screen has no seat until a handover. */
let seat = seats.length === 1 ? seats[0] : undefined;
/** @type {View} */
let view;
/** @type {Board} */
let board;
/** @type {Animation} */
let animation;
/** @type {Panel | null} */
let panel = null;
/** This goes up whenever the page starts to show something new, so that unfinished work on the old stops. */
let generation = 0;
let settled = -1;
let sending = false;

/**
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<View>}
 */
const api = (route, body) => call(`/api/games/${id}${route}`, seat?.token, body);

/**
 * Send an action that belongs to no decision, for another seat or by the host.
 * @param {string} token
 * @param {object} body
 */
const actAs = (token, body) => call(`/api/games/${id}/actions`, token, body).catch((error) => notify(error.message));

const hintBox = h("div", { class: "hint-box", hidden: true });
const clocks = new Clocks(mine, actAs);
const lobby = new Lobby(id, mine);
const speaker = () => (seat ?? seats[0])?.token ?? host;
const chat = new Chat(
  speaker() ? (text) => call(`/api/games/${id}/actions`, speaker(), { action: "chat", text }) : null,
);
const live = new Live(id, {
  onNews(news) {
    clocks.seats = news.seats;
    const people = news.seats.filter(({ bot }) => !bot).flatMap(({ aircraft }) => aircraft);
    hintBox.hidden = new Set(people.map((each) => view.aircraft[each].side)).size > 1;
    lobby.update(news);
    chat.update(news, seats.length);
    catchUp();
  },
  onLink(up) {
    byId("offline").hidden = up;
  },
  onUnseated: unseat,
});

/** Return the viewer's aircraft whose orders are still wanted. */
const owing = () => Object.keys(view.decisions).filter((aircraft) => !view.decisions[aircraft].submitted);

/** Return what each mission asks for next. */
const prompts = () => view.missions.map(({ prompt }) => (prompt ? h("p", { class: "prompt" }, prompt) : null));

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {string} title
 * @param {Panel | null} next
 * @param {Children} between
 */
function setPanel(title, next, ...between) {
  const orders = byId("orders");
  const takeFocus = document.activeElement === document.body || orders.contains(document.activeElement);
  const heading = h("h2", { tabindex: -1 }, title);
  panel = next;
  fill(orders, heading, ...between, next?.element);
  orders.scrollTop = 0;
  scrollTo(0, 0);
  if (takeFocus) heading.focus({ preventScroll: true });
}

function clearPanel() {
  panel?.close?.();
  if (panel) clearMarks(board);
  panel = null;
  return ++generation;
}

function drawBar() {
  drawScoreBar(view);
  system.drawTurnOrder?.(view);
  board.showMissions(view);
  updateMenu(view);
  document.title = owing().length ? `● Your turn · ${pageTitle}` : pageTitle;
}

/**
 * Return the index of the first event in a new log that the page has not shown.
 * @param {GameEvent[]} log
 */
const firstNewEvent = (log) => afterPublic(log, view.log.filter(({ seen_by }) => !seen_by).length);

/** @param {View} next */
async function show(next) {
  const begun = clearPanel();
  live.follow(seat?.token);
  const first = firstNewEvent(next.log);
  const news = next.log.slice(first);
  view = next;
  if (news.length) {
    fill(board.sealed);
    if (seats.length > 1 && !seat) drawPads(view, snapshotAfter(view, first));
    disable(byId("undo"), "Wait for the flight to end, or skip it.");
    setPanel("In the air", null, animationControls(animation));
    await animation.play(view, first, (shown) => {
      drawLog(view, shown);
      system.drawTurnOrder?.(view, shown);
    });
    if (begun !== generation) return;
    showDiceAndCards(news, view);
  }
  board.show(snapshotAfter(view));
  drawLog(view, view.log.length);
  drawPads(view);
  drawBar();
  drawSealed(board, view);
  const [aircraft] = owing();
  announce(view, news, aircraft);
  const waitedFor = seats.find((other) => other.aircraft.some((each) => each in view.waiting));
  if (view.outcome) showDebrief(begun);
  else if (aircraft) await command(aircraft);
  else if (waitedFor) await handOver(waitedFor);
  else wait(begun);
}

/** @param {number} begun */
function showDebrief(begun) {
  /** @param {number} shown */
  const showUpTo = (shown) => {
    drawLog(view, shown);
    drawScoreBar(view, view.log[shown]?.turn);
    drawPads(view, shown < view.log.length ? snapshotAfter(view, shown) : undefined);
  };
  const award = host && view.page.actions.includes("award") && awardForm(view, (body) => actAs(host, body));
  setPanel(verdict(view, mine), debrief(id, view, animation, mine, showUpTo, award));
  settle(begun);
}

/** @param {string} aircraft */
async function command(aircraft) {
  const begun = clearPanel();
  const { id: decision, kind } = view.decisions[aircraft];
  // An order that is being worked on outlasts a reload, and a friend's move.
  const pendingKey = `immelmann.pending.${id}.${aircraft}`;
  const pending = stored(sessionStorage, pendingKey);
  /** @type {PanelContext} */
  const context = {
    view,
    board,
    async ask(route, terms) {
      const query = new URLSearchParams({ aircraft, ...terms });
      const answer = await call(`/ui/games/${id}/${route}?${query}`, seat?.token).catch((error) =>
        notify(error.message),
      );
      return begun === generation && !sending ? answer : undefined;
    },
    play: (order) => send("/orders", { aircraft, decision, order }),
    pending: pending?.decision === decision ? pending.order : undefined,
    draft(order, finished) {
      sessionStorage.setItem(pendingKey, JSON.stringify({ decision, order }));
      clocks.draft(view, { aircraft, order, finished }, (body) => api("/actions", body));
    },
    act: (action) =>
      api("/actions", { aircraft, decision, ...action }).catch(async (error) => {
        notify(error.message);
        const next = await api("").catch(() => null);
        if (begun === generation) void (next ? run(next) : recover());
        return undefined;
      }),
  };
  const {
    question: asked,
    title,
    make,
  } = system.panels[view.page.panel] ?? {
    question: "choices",
    title: kind.replaceAll(/[-_]/g, " "),
    make: defaultPanel,
  };
  const answer = asked ? await context.ask(asked) : {};
  if (begun !== generation) return;
  if (!answer || answer.refusal) return recover();
  if (
    system.isAskedForShow?.(view.aircraft[aircraft]) &&
    answer.previews?.length === 1 &&
    !answer.previews[0].shots.length
  ) {
    setPanel("In the air", null);
    return context.play(answer.previews[0].order);
  }
  board.show(board.snapshot, { active: aircraft });
  drawSealed(board, view, aircraft);
  showPad(aircraft);
  notifyOfMove(id, view.scenario.title);
  const tabs = Object.entries(view.decisions).map(([each, { submitted }]) =>
    button(`${view.aircraft[each].name}${submitted ? " ✓" : ""}`, () => command(each), {
      "aria-pressed": String(each === aircraft),
    }),
  );
  const made = make(context, aircraft, answer.controls ?? answer.previews);
  fill(hintBox, hint(context, made));
  setPanel(
    `${view.aircraft[aircraft].name}: ${typeof title === "string" ? title : title(view, aircraft)}`,
    made,
    kind === "move" && prompts(),
    hintBox,
    rollCall(view),
    clocks.show(view),
    tabs.length > 1 && h("div", { class: "tabs", role: "group", "aria-label": "Your aircraft, in any order" }, tabs),
  );
  settle(begun);
}

/**
 * The page has drawn all that it knows, and may now take up what the WebSocket has brought.
 * @param {number} begun
 */
function settle(begun) {
  settled = begun;
  catchUp();
}

function catchUp() {
  const next = live.view;
  if (!next || settled !== generation || sending || next.version < view.version) return;
  clocks.show(next);
  if (next.version === view.version) return;
  const overtime = (/** @type {View} */ { clocks }, /** @type {string} */ each) => clocks?.[each]?.overtime;
  if (owing().some((each) => overtime(next, each) && overtime(next, each) !== overtime(view, each)))
    return void run(next);
  if (panel?.isStale?.(next)) return void run(next);
  const same = (/** @type {keyof View} */ key) => JSON.stringify(next[key]) === JSON.stringify(view[key]);
  const onlyAsides = next.log.slice(view.log.length).every(({ kind }) => kind.endsWith("clock") || kind === "notice");
  // Chat, the clock and others' sealed orders must not cost a player the move that he is working on.
  if (!onlyAsides || next.log.length < view.log.length || !same("decisions") || !(panel || same("waiting")))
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
  if (!view.page.hide_screen) {
    seat = next;
    return show(await api(""));
  }
  seat = undefined;
  live.follow(undefined);
  showDiceAndCards([]);
  view = await api("");
  board.show(snapshotAfter(view));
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

/** @param {number} begun */
function wait(begun) {
  const names = Object.keys(view.waiting).map((aircraft) => view.aircraft[aircraft].name);
  const changes = Object.keys(view.decisions).map((aircraft) => {
    const { name, sealed } = view.aircraft[aircraft];
    return button([`Change ${name}'s order`, sealed && h("code", {}, ` ${sealed.order}`)], () => command(aircraft));
  });
  setPanel(
    `Waiting for ${names.join(", ")}`,
    null,
    !seats.length && h("p", {}, "You are watching."),
    prompts(),
    rollCall(view),
    clocks.show(view),
    changes,
  );
  settle(begun);
}

/** A request has failed, so ask until the server answers. */
async function recover() {
  const begun = clearPanel();
  setPanel("Waiting for the server", null);
  while (begun === generation) {
    await pause(1000);
    const next = await api("").catch((error) => void (error.code === "bad_token" && unseat()));
    if (next && begun === generation) return void run(next);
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
async function post(route, body) {
  sending = true;
  const next = await api(route, body).catch((error) => {
    notify(error.message);
    // A refusal means that the page was behind. Otherwise the order stays on it, to be sent again.
    return error instanceof Refused ? api("").catch(() => null) : null;
  });
  sending = false;
  if (!next) return panel ? catchUp() : recover();
  animation.skip();
  showDiceAndCards([]);
  // On a shared screen everyone watches sealed orders take effect, so the page gives up its seat first.
  const shown = next.log.slice(firstNewEvent(next.log)).some(({ kind, data }) => data.together || kind === "shot");
  if (seats.length > 1 && system.sealsOrders && shown) {
    seat = undefined;
    return run(await api("").catch(() => next));
  }
  run(next);
}

const send = once(post);

/** The host has given this seat to another. */
function unseat() {
  updateGame(id, (game) => ({ seats: game.seats.filter(({ token }) => token !== seat?.token) }));
  location.reload();
}

try {
  view = await api("");
  board = new Board(view);
  animation = new Animation(board);
  const opening = view;
  // Bots may have opened the game before the page came up: their moves are still news.
  view = { ...view, log: mine?.unseen ? view.log.slice(0, 1) : view.log };
  if (mine?.unseen) updateGame(id, () => ({ unseen: false }));
  board.show(snapshotAfter(opening, view.log.length));
  board.frame();
  drawPads(view, board.snapshot);
  drawScoreBar(view, 1);
  listen(mine, { view: () => view, panel: () => panel, skip: () => animation.skip(), send });
  run(opening);
} catch (error) {
  if (error instanceof Refused && error.code === "bad_token") unseat();
  const retry = button("Try again", () => location.reload());
  setPanel("This game cannot be shown", null, h("p", {}, /** @type {Error} */ (error).message), retry);
}
