// The debrief ends a game. It says who won and why, and replays the whole flight.

import { goTo, linkTo } from "../addresses.js";
import { backToTheOffice } from "../career/landing.js";
import { h, notify, primaryButton } from "../dom.js";
import { startGame } from "../saved_games.js";
import { SIDES } from "../words.js";
import { crews } from "./crews.js";
import { makePanel } from "./layout.js";
import { replayControls } from "./replay_controls.js";
import { review } from "./review.js";
import { scoreSheet } from "./score.js";

/**
 * @param {View} view
 * @param {SavedGame | undefined} mine
 */
export function verdict({ outcome, aircraft }, mine) {
  const sides = new Set(mine?.seats.map((seat) => aircraft[seat.aircraft[0]].side));
  if (!outcome?.winner) return "A draw";
  if (sides.size !== 1) return `The ${SIDES[outcome.winner]} win`;
  return sides.has(outcome.winner) ? "Victory" : "Defeat";
}

/**
 * @param {string} id is the game's id.
 * @param {View} view
 * @param {import("../board/animation.js").Animation} animation
 * @param {SavedGame | undefined} mine
 * @param {(shown: number, resting: boolean) => void} showUpTo draws the pads and the log after that many events.
 * @param {Child} award is the organiser's form for awarding points, if there is one.
 * @returns {Panel}
 */
export function debrief(id, view, animation, mine, showUpTo, award) {
  const { log } = view;
  const request = mine?.request;
  const rematch = () => request && startGame(request).catch((error) => notify(error.message));
  const controls = replayControls(view, animation, showUpTo);
  const sides = new Set(mine?.seats.map((seat) => view.aircraft[seat.aircraft[0]].side));
  const hashNote = ". Its SHA-256 hash has been at the top of the log since the start.";
  const replayWords = `Replay with all secrets${view.career ? "" : ", or play on from any moment"}`;
  const body = [
    h("p", {}, view.outcome?.reason),
    view.outcome?.explanation && h("p", { class: "grade" }, view.outcome.explanation),
    log
      .filter(({ kind }) => kind === "down" || kind === "left")
      .map(({ turn, text }) => h("small", {}, `Turn ${turn}: ${text}`)),
    crews(view),
    scoreSheet(view),
    award,
    controls.element,
    review(id, view, [...sides], animation.board, controls.stopAt),
    h("a", { href: linkTo(`/games/${id}/replay`) }, replayWords),
    h(
      "p",
      { class: "downloads" },
      h("a", { href: linkTo(`/api/games/${id}/record`), download: true }, "Download the record"),
      h("a", { href: linkTo(`/ui/games/${id}/points.csv`), download: true }, "Points as CSV"),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Check the dice"),
      h("p", {}, "They came from the seed ", h("code", {}, view.seed), hashNote),
    ),
  ];
  if (view.career && mine) return makePanel(body, [backToTheOffice(view.career)]);
  if (mine?.club) return makePanel(body, [primaryButton("After-action report", () => goTo(`/club/results/${id}`))]);
  return makePanel(body, [
    request && primaryButton("Rematch", rematch),
    h("a", { class: "button", href: linkTo("/") }, "Another fight"),
  ]);
}
