// The end: who won and why, the whole flight, and a replay.

import { button, h, notify } from "../dom.js";
import { startGame } from "../memory.js";
import { SIDES } from "../words.js";
import { lessons } from "./lessons.js";
import { player } from "./player.js";
import { scoreSheet } from "./score.js";

/**
 * @param {View} view
 * @param {Remembered | undefined} mine
 */
export function verdict({ outcome, aircraft }, mine) {
  const sides = new Set(mine?.seats.map((seat) => aircraft[seat.aircraft[0]].side));
  if (!outcome?.winner) return "A draw";
  if (sides.size !== 1) return `The ${SIDES[outcome.winner]} win`;
  return sides.has(outcome.winner) ? "Victory" : "Defeat";
}

/**
 * @param {string} id the game's
 * @param {View} view
 * @param {import("../board/animation.js").Animation} animation
 * @param {Remembered | undefined} mine
 * @param {(shown: number) => void} showUpTo draws the pads and the log after that many events
 * @param {import("../dom.js").Child} award the host's form for points, if there is one
 * @returns {Panel}
 */
export function debrief(id, view, animation, mine, showUpTo, award) {
  const { log } = view;
  const request = mine?.request;
  const rematch = () => request && startGame(request).catch((error) => notify(error.message));
  const controls = player(view, animation, showUpTo);
  const sides = new Set(mine?.seats.map((seat) => view.aircraft[seat.aircraft[0]].side));
  const element = h(
    "div",
    { class: "panel debrief" },
    h("p", {}, view.outcome?.reason),
    log
      .filter(({ kind }) => kind === "down" || kind === "left")
      .map(({ turn, text }) => h("small", {}, `Turn ${turn}: ${text}`)),
    scoreSheet(view),
    award,
    controls.element,
    lessons(id, view, [...sides], animation.board, controls.stopAt),
    h("a", { href: `/games/${id}/replay` }, "Replay with all secrets, or play on from any moment"),
    h(
      "p",
      { class: "downloads" },
      h("a", { href: `/api/games/${id}/record`, download: true }, "Download the record"),
      h("a", { href: `/ui/games/${id}/points.csv`, download: true }, "Points as CSV"),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Check the dice"),
      h(
        "p",
        {},
        "They came from the seed ",
        h("code", {}, view.seed),
        ". Its SHA-256 hash has been at the top of the log since the start.",
      ),
    ),
    h(
      "div",
      { class: "commit" },
      request && button("Rematch", rematch, { class: "primary" }),
      h("a", { class: "button", href: "/" }, "Another fight"),
    ),
  );
  return { element };
}
