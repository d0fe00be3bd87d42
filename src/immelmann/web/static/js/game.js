// The game page starts here. It fetches the first view, and the modules in play/ go on from there.

import { reload } from "./addresses.js";
import { button, h } from "./dom.js";
import { offerHouseRules } from "./house_rules/in_game.js";
import { listen } from "./menu.js";
import { firstMissedEvent, tellMissedEvents } from "./multiplayer/correspondence.js";
import { api, id, mine, setView, unseat, view } from "./play/connection.js";
import { send } from "./play/orders.js";
import { choosePanel } from "./play/panel_choice.js";
import { animation, board, makeBoard, panel, setPanel } from "./play/screen.js";
import { start } from "./play/updates.js";
import { snapshotAfter } from "./positions.js";
import { updateGame } from "./saved_games.js";
import { chooseLessonPanel } from "./school/lesson.js";
import { drawScoreBar } from "./score_bar.js";
import { Refused } from "./server.js";

try {
  const opening = await api("");
  // Bots may have opened the game before the page came up: their moves are still news.
  const missed = mine?.unseen ? opening.log.length : firstMissedEvent(opening, mine);
  setView({ ...opening, log: opening.log.slice(0, mine?.unseen ? 1 : missed) });
  if (mine?.unseen) updateGame(id, () => ({ unseen: false }));
  makeBoard(opening);
  board.show(snapshotAfter(opening, view.log.length));
  board.frame();
  drawScoreBar(view, view.correspondence ? view.turn : 1);
  listen(mine, { view: () => view, panel: () => panel, skip: () => animation.skip(), send });
  if (missed < opening.log.length && !(await tellMissedEvents(opening, missed))) {
    setView(opening);
    board.show(snapshotAfter(opening));
    board.frame();
  }
  offerHouseRules(opening, mine, true);
  start(opening, mine?.lesson ? chooseLessonPanel : choosePanel);
} catch (error) {
  if (error instanceof Refused && error.code === "bad_token") unseat();
  const retry = button("Try again", () => reload());
  setPanel("This game cannot be shown", null, h("p", {}, /** @type {Error} */ (error).message), retry);
}
