// This module holds the board and the open panel, and draws the present view round them.

import { Animation } from "../board/animation.js";
import { Board } from "../board/board.js";
import { clearMarks, drawSealed } from "../board/marks.js";
import { byId, fill, h } from "../dom.js";
import { drawLog } from "../log.js";
import { updateMenu } from "../menu.js";
import { drawPads, markPad } from "../pads.js";
import { snapshotAfter } from "../positions.js";
import { drawScoreBar } from "../score_bar.js";
import { system } from "../system.js";
import { owing, view } from "./connection.js";

const pageTitle = document.title;

/** @type {Board} */
export let board;
/** @type {Animation} */
export let animation;
/** @type {Panel | null} */
export let panel = null;
/** This goes up whenever the page starts to show something new, so that unfinished work on the old stops. */
export let generation = 0;

/** @param {View} opening */
export function makeBoard(opening) {
  board = new Board(opening);
  animation = new Animation(board);
}

/**
 * @param {string} title
 * @param {Panel | null} next
 * @param {Children} between
 */
export function setPanel(title, next, ...between) {
  const orders = byId("orders");
  const takeFocus = document.activeElement === document.body || orders.contains(document.activeElement);
  const heading = h("h2", { tabindex: -1 }, title);
  panel = next;
  fill(orders, heading, ...between, next?.element);
  orders.scrollTop = 0;
  if (takeFocus) heading.focus({ preventScroll: true });
}

/** Close the panel and take its marks off the board. Return the generation that then begins. */
export function clearPanel() {
  panel?.close?.();
  if (panel) clearMarks(board);
  markPad("");
  panel = null;
  return ++generation;
}

export function drawBar() {
  drawScoreBar(view);
  system.drawTurnOrder?.(view);
  board.showMissions(view);
  updateMenu(view);
  document.title = owing().length ? `● Your move · ${pageTitle}` : pageTitle;
}

/** Draw everything but the panel. */
export function drawView() {
  board.show(snapshotAfter(view));
  drawLog(view, view.log.length);
  drawPads(view);
  drawBar();
  drawSealed(board, view);
}
