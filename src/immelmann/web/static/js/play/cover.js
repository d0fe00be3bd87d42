// On a shared screen, this module takes one side's secrets off the page. It needs no answer from the server to do so.

import { shell } from "../addresses.js";
import { hideReport } from "../board/report.js";
import { byId, fill } from "../dom.js";
import { takeSeat } from "./connection.js";
import { board, clearPanel, setPanel } from "./screen.js";

/** Give up the seat, and hide all that was drawn from its view. */
export function cover() {
  takeSeat(undefined);
  clearPanel();
  setPanel(shell ? "One moment" : "Waiting for the server", null);
  hideReport();
  fill(board.sealed);
  for (const part of ["pads", "log", "news", "summary", "notice"]) fill(byId(part));
  byId("game").classList.add("covered");
  // Where a player has zoomed in tells where he means to fly.
  board.subject = [];
  board.frame(true);
}

/** Show the board again, once it has been drawn from a newer view. */
export const uncover = () => byId("game").classList.remove("covered");
