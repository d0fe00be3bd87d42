// This module takes up each new view, from an answer or from the WebSocket, and plays what has happened since the last.

import { shell } from "../addresses.js";
import { showReport } from "../board/report.js";
import { byId, disable, fill, notify } from "../dom.js";
import { announce, drawLog } from "../log.js";
import { fetchMoment } from "../moments.js";
import { deadline, noteSeen } from "../multiplayer/correspondence.js";
import { Live } from "../multiplayer/live.js";
import { drawPads, redrawPad } from "../pads.js";
import { animationControls } from "../panels/animation_controls.js";
import { recentEvents } from "../panels/recent.js";
import { rollCall } from "../panels/roll_call.js";
import { system } from "../system.js";
import { clocks, showCompany } from "./company.js";
import { api, firstNewEvent, id, owing, seat, setView, unseat, view } from "./connection.js";
import { uncover } from "./cover.js";
import { animation, board, clearPanel, drawBar, drawView, generation, panel, setPanel } from "./screen.js";

/** @type {() => unknown} */
let openPanel;
let settled = -1;
/** While an order is on its way, news from the WebSocket waits. */
export let sending = false;

export const live = new Live(id, {
  onNews(news) {
    showCompany(news);
    catchUp();
  },
  onLink(up) {
    byId("offline").hidden = up;
  },
  onUnseated: unseat,
});

/**
 * @param {View} opening
 * @param {() => unknown} choosePanel is called each time that a view has been drawn.
 */
export function start(opening, choosePanel) {
  openPanel = choosePanel;
  show(opening);
}

/**
 * Show a view, and then the panel that it calls for.
 * @param {View} next
 */
export async function show(next) {
  try {
    const begun = clearPanel();
    live.follow(seat?.token);
    const first = firstNewEvent(next.log);
    const news = next.log.slice(first);
    setView(next);
    if (news.length) {
      await animate(first);
      if (begun !== generation) return;
    }
    drawView();
    noteSeen(id, view);
    if (news.length) showReport(view, first);
    uncover();
    announce(view, news, owing()[0]);
    await openPanel();
  } catch (error) {
    notify(/** @type {Error} */ (error).message);
    recover();
  }
}

/** @param {number} first is the index in the log of the first event to play. */
async function animate(first) {
  /** @param {number} shown */
  const showUpTo = (shown) => {
    drawLog(view, shown);
    recentEvents(view, shown);
    system.drawTurnOrder?.(view, shown);
    if (shown > first) showDamage(shown);
  };
  fill(board.sealed);
  disable(byId("undo"), "Wait for the flight to end, or skip it.");
  setPanel("In the air", null, animationControls(animation), recentEvents(view, first));
  showUpTo(first);
  uncover();
  const playing = animation.play(view, first, showUpTo);
  if (!animation.skipping) drawMissingPads(first);
  await playing;
}

/**
 * Bring an aircraft's pad up to date as its last damage is announced, so that the two agree.
 * @param {number} shown
 */
function showDamage(shown) {
  const { kind, aircraft } = view.log[shown - 1];
  if (!aircraft || (kind !== "damage" && kind !== "down")) return;
  const isHitAgain = view.log.slice(shown).some((later) => later.kind === "damage" && later.aircraft === aircraft);
  if (!isHitAgain) redrawPad(view, aircraft);
}

/**
 * On a page that has just been opened or uncovered, draw the pads as they were before the events that are playing.
 * @param {number} shown
 */
async function drawMissingPads(shown) {
  const [begun, missing] = [generation, () => !byId("pads").hasChildNodes()];
  const then =
    missing() && (await fetchMoment({ id, token: seat?.token, eyes: "mine" }, shown, view.log).catch(() => null));
  if (then && begun === generation && missing()) drawPads(then);
}

/**
 * @template Answer
 * @param {Promise<Answer>} request
 */
export async function whileSending(request) {
  sending = true;
  try {
    return await request;
  } finally {
    sending = false;
  }
}

/** The page has drawn all that it knows, and may now take up what the WebSocket has brought. */
export function settle() {
  settled = generation;
  catchUp();
}

export function catchUp() {
  const next = live.view;
  if (!next || settled !== generation || sending || next.version < view.version) return;
  clocks.show(next);
  if (next.version === view.version) return;
  if (needsNewPanel(next)) return void show(next);
  setView(next);
  drawLog(view, view.log.length);
  recentEvents(view);
  rollCall(view);
  deadline(view);
  if (!view.outcome) drawBar();
}

/**
 * Chat, the clock and others' sealed orders must not cost a player the move that he is working on.
 * @param {View} next
 */
function needsNewPanel(next) {
  const overtime = (/** @type {View} */ { clocks }, /** @type {string} */ each) => clocks?.[each]?.overtime;
  if (owing().some((each) => overtime(next, each) && overtime(next, each) !== overtime(view, each))) return true;
  if (panel?.isStale?.(next)) return true;
  const same = (/** @type {keyof View} */ key) => JSON.stringify(next[key]) === JSON.stringify(view[key]);
  const onlyAsides = next.log.slice(view.log.length).every(({ kind }) => kind.endsWith("clock") || kind === "notice");
  return !onlyAsides || next.log.length < view.log.length || !same("decisions") || !(panel || same("waiting"));
}

/** A request has failed, so ask until the server answers. */
export async function recover() {
  const begun = clearPanel();
  setPanel(shell ? "One moment" : "Waiting for the server", null);
  while (begun === generation) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const next = await api("").catch((error) => void (error.code === "bad_token" && unseat()));
    if (next && begun === generation) return void show(next);
  }
}
