// The coach of flight school says one step at a time, and points at what it is about.

import { button, byId, fill, h, set } from "../dom.js";
import { MovePanel } from "../panels/move.js";
import { id, view } from "../play/connection.js";
import { panel } from "../play/screen.js";
import { stored } from "../user_files.js";
import { isSet, pointAt, reminderOf } from "./pointing.js";

const PLACE = "immelmann.school.step";
/** @type {LessonControl[]} A move is made in this order, and a change to one control may undo those after it. */
const CONTROLS = ["guess", "speed", "height", "cell", "facing", "confirm"];

export class Coach {
  /** @type {LessonStep[]} */
  #steps = [];
  /** This many steps are behind the pupil. */
  #done = 0;
  /** The coach says this while he has no step to give. */
  #otherwise = "";
  #decision = "";
  #words = h("p", { id: "coach-words", "aria-live": "polite" });
  #next = button("Next", () => this.#goOn(), { hidden: true, "aria-describedby": "coach-words" });
  #element = h("section", { class: "instructor", "aria-label": "Coach" });

  constructor() {
    fill(this.#element, h("div", {}, h("small", {}, view.scenario.title), this.#words), this.#next);
    fill(byId("coach"), this.#element);
    document.body.classList.add("in-school");
    const watched = { subtree: true, childList: true, attributeFilter: ["aria-pressed"] };
    new MutationObserver(() => this.#update()).observe(byId("orders"), watched);
    addEventListener("resize", () => this.#update());
  }

  /**
   * Lead the pupil through a decision, from the step that he had reached before any reload.
   * @param {string} aim
   * @param {LessonStep[]} steps
   * @param {string} [aircraft] is the pupil's, if it owes an order.
   */
  follow(aim, steps, aircraft) {
    this.#decision = aircraft ? `${id} ${view.decisions[aircraft].id}` : "";
    const place = stored(sessionStorage, PLACE);
    this.#done = place?.decision === this.#decision ? place.done : 0;
    this.#steps = steps;
    this.#otherwise = aim;
    set(this.#element, { "data-verdict": null });
    this.#update();
  }

  /**
   * @param {string} words
   * @param {string} verdict
   */
  conclude(words, verdict) {
    this.follow(words, []);
    set(this.#element, { "data-verdict": verdict });
  }

  #goOn() {
    const byKeyboard = this.#next.matches(":focus-visible");
    this.#advance();
    this.#update();
    // The button may have gone, so the keyboard carries on from the control that is wanted next.
    const wanted = byId("orders").querySelector("[aria-describedby=coach-words]");
    if (byKeyboard && this.#next.hidden && wanted instanceof HTMLElement) wanted.focus({ preventScroll: true });
  }

  #advance() {
    this.#done++;
    sessionStorage.setItem(PLACE, JSON.stringify({ decision: this.#decision, done: this.#done }));
  }

  /** @returns {LessonStep | undefined} The result is a reminder, if an earlier control is not as the step needs it. */
  #currentStep() {
    const step = this.#steps[this.#done];
    if (!step || !(panel instanceof MovePanel)) return step;
    const moving = panel;
    const before = step.use ?? (step.look === "plan" ? "confirm" : step.look === "throttle" ? "cell" : "guess");
    const unset = CONTROLS.slice(0, CONTROLS.indexOf(before)).find((each) => !isSet(moving, each, step.move));
    if (unset) return reminderOf(unset, step.move);
    if (!step.use || !isSet(moving, step.use, step.move)) return step;
    this.#advance();
    return this.#currentStep();
  }

  #update() {
    const step = panel ? this.#currentStep() : undefined;
    const words = step?.say ?? this.#otherwise;
    if (words !== this.#words.textContent) this.#words.textContent = words;
    this.#next.hidden = !step?.look;
    pointAt(step);
  }
}
