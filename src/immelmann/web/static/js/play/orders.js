// This module sends orders, and gives a panel its means of asking about a decision and answering it.

import { hideReport } from "../board/report.js";
import { notify } from "../dom.js";
import { once } from "../once.js";
import { Refused } from "../server.js";
import { system } from "../system.js";
import { stored } from "../user_files.js";
import { clocks } from "./company.js";
import { api, ask, firstNewEvent, id, seats, view } from "./connection.js";
import { cover } from "./cover.js";
import { animation, board, generation, panel } from "./screen.js";
import { catchUp, recover, sending, show, whileSending } from "./updates.js";

/**
 * A refusal means that the page was behind. After any other failure the order stays on it, to be sent again.
 * @param {Error} error
 */
function viewAfterFailure(error) {
  notify(error.message);
  return error instanceof Refused ? api("").catch(() => null) : null;
}

/** Send an order, an undo or a resignation, and show what comes of it. */
export const send = once(async (/** @type {string} */ route, /** @type {object} */ body) => {
  const next = await whileSending(api(route, body).catch(viewAfterFailure));
  if (!next) return void (panel ? catchUp() : recover());
  animation.skip();
  hideReport();
  const takesEffect = next.log
    .slice(firstNewEvent(next.log))
    .some(({ kind, data }) => data.together || kind === "shot");
  if (seats.length > 1 && system.sealsOrders && takesEffect) {
    // On a shared screen everyone watches sealed orders take effect, so the page gives up its seat first.
    cover();
    api("").then(show, recover);
  } else show(next);
});

/**
 * Return what a panel may use for this aircraft's decision. It gives no more answers once the panel has gone.
 * @param {string} aircraft
 * @returns {PanelContext}
 */
export function panelContext(aircraft) {
  const begun = generation;
  const decision = view.decisions[aircraft].id;
  // An order that is being worked on outlasts a reload, and a friend's move.
  const pendingKey = `immelmann.pending.${id}.${aircraft}`;
  const pending = stored(sessionStorage, pendingKey);
  return {
    view,
    board,
    async ask(route, terms) {
      const answer = await ask(route, { aircraft, ...terms }).catch((error) => notify(error.message));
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
        if (begun === generation) void (next ? show(next) : recover());
        return undefined;
      }),
  };
}
