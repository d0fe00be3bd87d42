// The game page's bar, menu and keys.

import { report } from "./board/animation.js";
import { offerNotices } from "./club/notices.js";
import { question } from "./dialog.js";
import { bar, byId, notify, unlessBarred } from "./dom.js";
import { amend } from "./memory.js";
import { scoreSheet } from "./panels/score.js";
import { aloft } from "./words.js";

/** @param {View} view */
export function barButtons(view) {
  const stands = "There is nothing to take back. An order stands once a die is rolled or another person has acted.";
  const touchMove = view.house_rules?.includes("touch-move") && "Under touch-move nothing is taken back (H3).";
  bar(byId("undo"), view.can_undo.length ? null : touchMove || stands);
  const flying = !view.outcome && view.viewer.some((aircraft) => aloft(view.aircraft[aircraft]));
  bar(byId("resign"), flying ? null : "You have nothing in the air.");
}

/**
 * @param {Remembered | undefined} mine
 * @param {{view(): View, panel(): Panel | null, skip(): void, send(route: string, body: object): void}} page
 */
export function listen(mine, { view, panel, skip, send }) {
  byId("undo").onclick = unlessBarred(() => send("/undo", { aircraft: view().can_undo[0] }));
  byId("resign").onclick = unlessBarred(async () => {
    byId("menu").removeAttribute("open");
    const answer = await question("Resign?", "Your aircraft give up the fight. This cannot be undone.", [
      "Fly on",
      "Resign",
    ]);
    if (answer === "Resign") send("/actions", { action: "resign" });
  });
  byId("score").onclick = () => {
    byId("menu").removeAttribute("open");
    question("Score sheet", scoreSheet(view()), ["Close"]);
  };
  const coaching = /** @type {HTMLInputElement} */ (byId("coaching"));
  coaching.checked = Boolean(mine?.coaching);
  document.body.classList.toggle("coaching", coaching.checked);
  coaching.onchange = () => {
    document.body.classList.toggle("coaching", coaching.checked);
    if (mine) amend(mine.id, () => ({ coaching: coaching.checked }));
  };
  offerNotices(/** @type {HTMLInputElement} */ (byId("notifying")), notify);
  // The next panel's buttons come up in the same place, where a double click would press them unseen.
  const secondClick = (/** @type {MouseEvent} */ event) =>
    event.detail > 1 && /** @type {Element} */ (event.target).closest(".commit > *:not(.segments)");
  byId("orders").addEventListener("click", (event) => secondClick(event) && event.stopPropagation(), true);
  byId("game").addEventListener("pointerdown", () => panel() && report([]));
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
    // So that Enter then confirms the path, and does not press whatever was clicked last.
    byId("orders").querySelector("h2")?.focus({ preventScroll: true });
  });
}
