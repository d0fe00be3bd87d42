// The aids are the danger and the odds on the lit hexes, the suggestions and the hints. They can be switched off.

import { here } from "./addresses.js";
import { byId, h } from "./dom.js";
import { savedAttempt, savedGame, updateGame } from "./saved_games.js";

const CHOICE = "immelmann.aids";

/** A lesson teaches how to read the aids, so it always has them. */
const inLesson = () => here().pathname === `/games/${savedAttempt()?.id}`;

export const aidsAreOn = () => inLesson() || localStorage.getItem(CHOICE) !== "off";

/**
 * Let a checkbox show and keep the player's choice. The window hears of a change as the event `aids`.
 * @param {HTMLInputElement} box
 */
export function switchAidsWith(box) {
  box.checked = aidsAreOn();
  box.disabled = inLesson();
  box.onchange = () => {
    localStorage.setItem(CHOICE, box.checked ? "on" : "off");
    dispatchEvent(new Event("aids"));
  };
}

/** Make the switch for a form that starts a game. */
export function aidsSwitch() {
  const box = h("input", { type: "checkbox", role: "switch" });
  switchAidsWith(box);
  const words = "Show the odds and the danger on the board, and offer suggestions and hints.";
  return h("label", { class: "variant" }, box, h("span", {}, h("b", {}, "Aids"), words));
}

/** Record, for the logbook, that an aid has been shown in the game on this page. */
export function noteAid() {
  const id = String(byId("game").dataset.id);
  if (!savedGame(id)?.aided) updateGame(id, () => ({ aided: true }));
}
