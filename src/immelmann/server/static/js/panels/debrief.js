// The end: who won and why, the whole flight, and a replay.

import { report } from "../board/animation.js";
import { button, h, notify, stillness } from "../dom.js";
import { startGame } from "../memory.js";
import { pictureAfter } from "../story.js";
import { SIDES } from "../words.js";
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
  const { board } = animation;
  const { log } = view;
  let playing = false;
  const scrubber = h("input", { type: "range", max: log.length, "aria-label": "Moment of the fight" });
  const replay = button("Replay", play);

  /** @param {number} shown */
  function stopAt(shown) {
    scrubber.value = String(shown);
    scrubber.setAttribute("aria-valuetext", log[shown - 1]?.text ?? "The start");
    showUpTo(shown);
    board.show(pictureAfter(view, shown), { wholeFlight: true });
    report(shown < log.length ? log.slice(0, shown).slice(-1) : []);
    board.subject = Object.values(pictureAfter(view)).flatMap(({ at, trails }) => [at, ...trails.flat()]);
    board.frame();
  }

  async function play() {
    if (playing) return animation.skip();
    const first = scrubber.valueAsNumber % log.length;
    // Where motion is unwelcome, each press shows the next event.
    if (stillness.matches) return stopAt(first + 1);
    playing = true;
    replay.textContent = "Pause";
    await animation.play(view, first, (shown) => {
      scrubber.value = String(shown);
      showUpTo(shown);
    });
    playing = false;
    replay.textContent = "Replay";
    stopAt(scrubber.valueAsNumber);
  }

  scrubber.oninput = () => {
    animation.skip();
    stopAt(scrubber.valueAsNumber);
  };
  stopAt(log.length);
  const rematch = () => mine && startGame(mine.request).catch((error) => notify(error.message));
  const element = h(
    "div",
    { class: "panel debrief" },
    h("p", {}, view.outcome?.reason),
    log
      .filter(({ kind }) => kind === "down" || kind === "left")
      .map(({ turn, text }) => h("small", {}, `Turn ${turn}: ${text}`)),
    scoreSheet(view),
    award,
    h("div", { class: "stick" }, replay, scrubber),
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
      mine && button("Rematch", rematch, { class: "primary" }),
      h("a", { class: "button", href: "/" }, "Another fight"),
    ),
  );
  return { element };
}
