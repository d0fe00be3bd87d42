// This module draws a past moment of a game. The server says how things stood then, and the page does not work it out.

import { drawSealed } from "./board/marks.js";
import { byId, fill, h } from "./dom.js";
import { drawLog } from "./log.js";
import { drawPads } from "./pads.js";
import { drawScoreBar } from "./score_bar.js";
import { call } from "./server.js";
import { system } from "./system.js";
import { capital } from "./words.js";

/** @typedef {{id: string | undefined, token: string | undefined, eyes: string}} Viewpoint */

/** A drag of the slider passes many moments, so one is fetched only after a rest of this many milliseconds. */
const REST = 60;

let asked = 0;

/**
 * Return the view as it was when its log had so many events, or as it is now.
 * @param {Viewpoint} viewpoint has no id for a player's account that was opened from a file.
 * @param {number} [shown]
 * @param {GameEvent[]} [log] is the viewpoint's log up to that moment or later, so that it need not be sent again.
 * @returns {Promise<View>}
 */
export async function fetchMoment({ id, token, eyes }, shown, log) {
  if (!id) throw new Error("A player's account has the pads only as they stood at its end.");
  const query = new URLSearchParams({ eyes, log: String(!log) });
  if (shown !== undefined) query.set("shown", String(shown));
  const view = await call(`/ui/games/${id}/moment?${query}`, token);
  return log ? { ...view, log: log.slice(0, view.log_length) } : view;
}

/**
 * Return a function that draws the log, the pads and the missions after so many of a view's events.
 * @param {Viewpoint} viewpoint
 * @param {View} view
 * @param {Board} board
 * @param {string[]} own are the aircraft to call "yours".
 * @returns {(shown: number, resting: boolean) => Promise<void>}
 */
export function momentDrawer(viewpoint, view, board, own = view.viewer) {
  return async (shown, resting) => {
    const [mark, isPast] = [++asked, shown < view.log.length];
    drawLog({ ...view, viewer: own }, shown);
    system.drawTurnOrder?.(view, shown);
    drawScoreBar(view, isPast ? view.log[Math.max(0, shown - 1)].turn : undefined);
    fill(board.sealed);
    if (isPast) await new Promise((resolve) => setTimeout(resolve, REST));
    if (mark !== asked) return;
    const then = isPast
      ? await fetchMoment(viewpoint, shown, view.log).catch((/** @type {Error} */ error) => error)
      : view;
    if (mark !== asked) return;
    if (then instanceof Error) return fill(byId("pads"), h("p", { class: "footnote" }, capital(then.message)));
    board.showMissions(then);
    // The record keeps a position only after each order, and one order may have many events.
    const remark = then.log.length < shown ? "before this order" : "";
    drawPads({ ...then, viewer: own }, remark);
    if (resting && then.log.length === shown) drawSealed(board, then);
  };
}
