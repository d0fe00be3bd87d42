// This module shows the other people at the table: their seats, their chat and their clocks.

import { h } from "../dom.js";
import { Chat } from "../multiplayer/chat.js";
import { Lobby } from "../multiplayer/lobby.js";
import { showPilots } from "../pads.js";
import { Clocks } from "../panels/clock.js";
import { actAs, id, mine, say, seats, view } from "./connection.js";

export const clocks = new Clocks(mine, actAs);
/** This holds the hint. It is hidden while there are people on both sides. */
export const hintBox = h("div", { class: "hint-box", hidden: true });
const lobby = new Lobby(id, mine);
const chat = new Chat(say);

/** @param {View & SeatsAndChat} news */
export function showCompany(news) {
  clocks.seats = news.seats;
  const people = news.seats.filter(({ bot }) => !bot).flatMap(({ aircraft }) => aircraft);
  hintBox.hidden = new Set(people.map((each) => view.aircraft[each].side)).size > 1;
  showPilots(news.seats);
  lobby.update(news);
  chat.update(news, seats.length);
}
