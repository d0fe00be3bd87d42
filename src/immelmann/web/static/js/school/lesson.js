// On the game page of a lesson, this module asks how the lesson stands, and shows the coach's steps or his verdict.

import { linkTo, rename } from "../addresses.js";
import { button, h, notify, primaryButton } from "../dom.js";
import { makePanel } from "../panels/layout.js";
import { ask, id, owing, seat, view } from "../play/connection.js";
import { choosePanel } from "../play/panel_choice.js";
import { generation, setPanel } from "../play/screen.js";
import { live, settle } from "../play/updates.js";
import { Coach } from "./coach.js";
import { notePassed } from "./progress.js";
import { startFirstFight, startLesson } from "./start.js";

/** @type {Coach | undefined} */
let coach;

/** Do for a lesson what `choosePanel` does for any other game. */
export async function chooseLessonPanel() {
  const begun = generation;
  coach ??= new Coach();
  /** @type {LessonStanding} */
  const standing = await ask("lesson", {});
  if (begun !== generation) return;
  if (standing.state === "passed") notePassed(standing.name);
  const [aircraft] = owing();
  // The verdict waits until the enemy has flown, so that the pupil sees what came of his move.
  if (standing.state !== "flying" && (aircraft || view.outcome)) {
    coach.conclude(standing.words, standing.state);
    return showVerdict(standing);
  }
  coach.follow(standing.aim, aircraft ? (standing.steps ?? []) : [], aircraft);
  await choosePanel();
}

/**
 * Leave this attempt. It is about to be deleted, so the page stops listening to it, and Back leads to the list.
 * @param {() => Promise<void>} start
 */
async function leave(start) {
  live.stop();
  rename("/school");
  try {
    await start();
  } catch (error) {
    rename(`/games/${id}`);
    notify(/** @type {Error} */ (error).message);
    live.follow(seat?.token);
  }
}

/** @param {LessonStanding} standing */
function showVerdict({ state, name, aim, next }) {
  const again = () => leave(() => startLesson(name));
  const onward = next
    ? primaryButton("Next lesson", () => leave(() => startLesson(next)))
    : primaryButton("Fly a real fight", () => leave(startFirstFight));
  const passed = state === "passed";
  const first = passed ? onward : primaryButton("Try again", again);
  first.dataset.pointed = "use";
  const others = h(
    "div",
    { class: "answers" },
    passed && button("Fly it again", again),
    h("a", { class: "button", href: linkTo("/school") }, "All lessons"),
  );
  const goal = h("p", {}, h("b", {}, "The goal: "), aim);
  setPanel(passed ? "Lesson passed ✓" : "Not quite", makePanel([goal, others], [first]));
  settle();
}
