// This module passes a shared screen from one side to the other.

import { question } from "../dialog.js";
import { announce } from "../log.js";
import { rollCall } from "../panels/roll_call.js";
import { system } from "../system.js";
import { SIDES } from "../words.js";
import { api, seat, setView, takeSeat, view } from "./connection.js";
import { cover, uncover } from "./cover.js";
import { send } from "./orders.js";
import { drawView, setPanel } from "./screen.js";
import { live, show } from "./updates.js";

/** @param {Seat} next */
export async function handOver(next) {
  if (view.page.hide_screen) {
    const [last, undoable] = [seat, view.can_undo[0]];
    const side = SIDES[view.aircraft[next.aircraft[0]].side];
    if (seat) await showPublicView();
    setPanel(`The ${side} are next`, null, rollCall(view));
    const answers = [`We are the ${side}`, ...(undoable ? ["Undo my last order"] : [])];
    let answer = "";
    while (!answer)
      answer = await question(`Pass to the ${side}`, `Their ${system.secrets} are secret, so look away now.`, answers);
    if (answer !== answers[0]) {
      takeSeat(last);
      return send("/undo", { aircraft: undoable });
    }
  }
  takeSeat(next);
  await show(await api(""));
}

async function showPublicView() {
  cover();
  live.follow(undefined);
  setView(await api(""));
  drawView();
  uncover();
  announce(view, [], undefined);
}
