// These controls step, play and scrub through a log.

import { showReport } from "../board/report.js";
import { button, fill, h, reducedMotion } from "../dom.js";
import { snapshotAfter } from "../positions.js";
import { soundOnce } from "../sound.js";

/**
 * @param {View} view
 * @param {import("../board/animation.js").Animation} animation
 * @param {(shown: number, resting: boolean) => void} showUpTo draws what is not on the board, after that many events.
 * @param {number} start
 */
export function replayControls(view, animation, showUpTo, start = view.log.length) {
  const { board } = animation;
  const { log } = view;
  const turns = [...log.flatMap(({ kind }, index) => (kind === "turn" ? [index + 1] : [])), log.length];
  let playing = false;
  const scrubber = h("input", { type: "range", max: log.length, "aria-label": "Moment of the fight" });
  const replay = button("Replay", play);

  /** @param {number} shown */
  function stopAt(shown) {
    animation.skip();
    fill(board.plan);
    scrubber.value = String(shown);
    const at = scrubber.valueAsNumber;
    scrubber.setAttribute("aria-valuetext", log[at - 1]?.text ?? "The start");
    board.show(snapshotAfter(view, at), { wholeFlight: true });
    showUpTo(at, true);
    showReport(view, at < log.length ? at - 1 : at, at);
    const wholeFlight = Object.values(snapshotAfter(view)).flatMap(({ at, trails }) => [at, ...trails.flat()]);
    const lastMoves = Object.values(board.snapshot).flatMap(({ at, trails }) => [at, ...(trails.at(-1) ?? [])]);
    board.frameOn(lastMoves, wholeFlight);
  }

  async function play() {
    if (playing) return animation.skip();
    const first = scrubber.valueAsNumber % log.length;
    // If the player has asked for reduced motion, each press shows the next event.
    if (reducedMotion.matches) {
      stopAt(first + 1);
      return soundOnce([log[first]]);
    }
    playing = true;
    fill(board.plan);
    replay.textContent = "Pause";
    await animation.play(view, first, (shown) => {
      scrubber.value = String(shown);
      showUpTo(shown, false);
    });
    playing = false;
    replay.textContent = "Replay";
    if (scrubber.isConnected) stopAt(scrubber.valueAsNumber);
  }

  /**
   * @param {string} sign
   * @param {string} name
   * @param {(now: number) => number} to
   */
  const jump = (sign, name, to) =>
    button(sign, () => stopAt(to(scrubber.valueAsNumber)), { "aria-label": name, title: name });
  scrubber.oninput = () => stopAt(scrubber.valueAsNumber);
  stopAt(start);
  const element = h(
    "div",
    { class: "player" },
    h(
      "div",
      { class: "segments" },
      jump("«", "A turn back", (now) => turns.filter((turn) => turn < now).at(-1) ?? 0),
      jump("‹", "A step back", (now) => now - 1),
      replay,
      jump("›", "A step on", (now) => now + 1),
      jump("»", "A turn on", (now) => turns.find((turn) => turn > now) ?? now),
    ),
    h("div", { class: "stick" }, scrubber),
  );
  return { element, stopAt, shown: () => scrubber.valueAsNumber };
}
