// This module works the game page's bar, its menu and its keys.

import { giveWayTo } from "./addresses.js";
import { aidsAreOn, switchAidsWith } from "./aids.js";
import { hideReport } from "./board/report.js";
import { question } from "./dialog.js";
import { byId, disable, h, notify, unlessDisabled } from "./dom.js";
import { askForStandingOrders } from "./multiplayer/correspondence.js";
import { deleteGame } from "./multiplayer/deletion.js";
import { offerNotifications } from "./multiplayer/notifications.js";
import { once } from "./once.js";
import { howToWin, scoreSheet } from "./panels/score.js";
import { updateGame } from "./saved_games.js";
import { switchSoundWith } from "./sound.js";
import { system } from "./system.js";
import { aloft } from "./words.js";

/** @param {View} view */
export function updateMenu(view) {
  byId("dice-hash").textContent = view.seed_hash;
  const stands = "There is nothing to take back. An order stands once a die is rolled or another person has acted.";
  if (view.career) disable(byId("undo"), "Nothing is taken back on a career's sortie.");
  else if (view.correspondence) disable(byId("undo"), "Nothing is taken back by correspondence.");
  else disable(byId("undo"), view.can_undo.length ? null : view.page.allows_undo ? stands : system.noUndo);
  const flying = !view.outcome && view.viewer.some((aircraft) => aloft(view.aircraft[aircraft]));
  disable(byId("resign"), flying ? null : "You have nothing in the air.");
  byId("standing-orders").hidden = !(flying && view.correspondence);
}

/**
 * @param {SavedGame | undefined} mine
 * @param {{view(): View, panel(): Panel | null, skip(): void, send(route: string, body: object): void}} page
 */
export function listen(mine, { view, panel, skip, send }) {
  byId("undo").onclick = unlessDisabled(() => send("/undo", { aircraft: view().can_undo[0] }));
  byId("resign").onclick = unlessDisabled(async () => {
    byId("menu").removeAttribute("open");
    const effect = view().career ? "In your career it counts as a forced landing." : "Your aircraft give up the fight.";
    const answer = await question("Resign?", `${effect} This cannot be undone.`, ["Fly on", "Resign"]);
    if (answer === "Resign") send("/actions", { action: "resign" });
  });
  byId("delete").hidden = !mine?.host;
  byId("delete").onclick = once(async () => {
    byId("menu").removeAttribute("open");
    if (mine && (await deleteGame(mine).catch((error) => notify(error.message)))) giveWayTo("/deleted");
  });
  byId("standing-orders").onclick = async () => {
    byId("menu").removeAttribute("open");
    const { correspondence } = view();
    const chosen = correspondence && (await askForStandingOrders(correspondence));
    if (chosen) send("/actions", { action: "standing-orders", standing_orders: chosen });
  };
  byId("score").onclick = () => {
    byId("menu").removeAttribute("open");
    question("Score sheet", h("div", {}, howToWin(view()), scoreSheet(view())), ["Close"]);
  };
  const coaching = /** @type {HTMLInputElement} */ (byId("coaching"));
  coaching.checked = Boolean(mine?.coaching);
  document.body.classList.toggle("coaching", coaching.checked);
  coaching.onchange = () => {
    document.body.classList.toggle("coaching", coaching.checked);
    if (mine) updateGame(mine.id, () => ({ coaching: coaching.checked }));
  };
  switchAidsWith(/** @type {HTMLInputElement} */ (byId("aids")));
  const showAids = () => document.body.classList.toggle("unaided", !aidsAreOn());
  showAids();
  addEventListener("aids", showAids);
  switchSoundWith(/** @type {HTMLInputElement} */ (byId("sound")));
  offerNotifications(/** @type {HTMLInputElement} */ (byId("notifying")), notify);
  byId("game").addEventListener("pointerdown", () => panel() && hideReport());
  byId("board").addEventListener("click", () => panel() || skip());
  document.addEventListener(
    "click",
    ({ target }) => byId("menu").contains(/** @type {Node} */ (target)) || byId("menu").removeAttribute("open"),
  );
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.key === "Escape") skip();
    const taken =
      event.key === "Enter"
        ? "input, select, dialog, button, a, summary"
        : "input, select, dialog, .log, .pads, .chat, .strip";
    if (event.altKey || event.ctrlKey || event.metaKey || target.closest(taken)) return;
    if (!panel()?.onKey?.(event.key)) return;
    event.preventDefault();
    // The focus moves, so that Enter then confirms the path, and does not press whatever was clicked last.
    byId("orders").querySelector("h2")?.focus({ preventScroll: true });
  });
}
