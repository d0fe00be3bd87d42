// A game by correspondence shows its deadlines, takes standing orders, and tells a returning player what he missed.

import { question } from "../dialog.js";
import { button, byId, fill, h } from "../dom.js";
import { deadlineInWords } from "../pace.js";
import { eventList, isWorthTelling } from "../panels/recent.js";
import { afterPublic } from "../positions.js";
import { updateGame } from "../saved_games.js";

const line = h("p", { class: "deadline" });

/**
 * Bring the line about the deadline up to date, and return its element, which is always the same one.
 * @param {View} view
 */
export function deadline({ correspondence, viewer }) {
  const due = Object.entries(correspondence?.due ?? {});
  const own = due.filter(([aircraft]) => viewer.includes(aircraft));
  const next = Math.min(...(own.length ? own : due).map(([, seconds]) => seconds));
  fill(
    line,
    due.length > 0 && h("span", {}, `${own.length ? "Your" : "The next"} deadline: ${deadlineInWords(next)}`),
    correspondence?.offered && button("Standing orders", () => byId("standing-orders").click()),
  );
  line.hidden = !correspondence;
  return line;
}

/**
 * Ask for the player's standing orders, and return their names, or null if he leaves them as they are.
 * @param {Correspondence} correspondence
 */
export async function askForStandingOrders({ offered = [], standing_orders: chosen = [] }) {
  const groups = [...new Set(offered.map(({ subject }) => subject))].map((subject) => {
    const own = offered.filter((each) => each.subject === subject);
    const choices = [{ name: "", title: "Ask me each time", summary: "" }, ...own].map(({ name, title, summary }) => {
      const checked = name ? chosen.includes(name) : !own.some((each) => chosen.includes(each.name));
      const radio = h("input", { type: "radio", name: subject, value: name, checked });
      return h("label", { class: "variant" }, radio, h("span", {}, h("b", {}, title), h("small", {}, summary)));
    });
    return h("fieldset", {}, h("legend", {}, subject), choices);
  });
  const about = "These answer routine decisions for you, so that the game need not wait. Nobody else is shown them.";
  const form = h("form", { class: "standing-orders" }, h("p", {}, about), groups);
  if ((await question("Standing orders", form, ["Keep these", "Cancel"])) !== "Keep these") return null;
  return [...new FormData(form).values()].map(String).filter(Boolean);
}

/**
 * Return the index in the log of the first event that the player has not seen, here or on another device.
 * @param {View} view
 * @param {SavedGame | undefined} mine
 */
export function firstMissedEvent({ correspondence, log }, mine) {
  if (correspondence?.seen === undefined) return log.length;
  const first = afterPublic(log, Math.max(1, correspondence.seen, mine?.seen ?? 0));
  return log.slice(first).some(({ kind }) => ["move", "maneuver", "shot", "notice"].includes(kind))
    ? first
    : log.length;
}

/**
 * List what the player has missed, and return whether he wants to watch it.
 * @param {View} view
 * @param {number} first
 */
export async function tellMissedEvents(view, first) {
  const events = view.log.slice(first).filter((event) => event.kind === "turn" || isWorthTelling(event));
  const list = h("section", { class: "recent missed" }, eventList(view, events));
  return (await question("While you were away", list, ["Watch it", "Go on"])) === "Watch it";
}

/**
 * Remember how much of the game this browser has shown. A tab that is out of sight has shown nothing.
 * @param {string} id is the game's id.
 * @param {View} view
 */
export function noteSeen(id, { correspondence, log }) {
  if (correspondence && !document.hidden)
    updateGame(id, () => ({ seen: log.filter(({ seen_by }) => !seen_by).length }));
}
