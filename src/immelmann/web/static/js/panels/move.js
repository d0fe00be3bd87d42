// In this panel a move is picked on the board, taken from a list of shots, steered step by step, or typed.

import { drawFacings, drawPath, light } from "../board/marks.js";
import { button, disable, fill, h, notify, painted, primaryButton, segments, set } from "../dom.js";
import { CELL, CELLS, distance, FACINGS, label } from "../grid.js";
import { system } from "../system.js";
import { average, capital, count, inTheAir, reason } from "../words.js";
import { makePanel, planWords, sentences, tip } from "./layout.js";
import { consequences, describePlan, whereabouts } from "./odds.js";
import { Steerer } from "./steering.js";
import { Throttle } from "./throttle.js";

/** @param {Preview} preview */
const way = (preview) => (preview.path?.at(-1)?.step === "exit" ? "Exit" : preview.facing);

const TOO_MANY_PATHS =
  "This move has too many paths to mark shots and danger on the board. Pick or steer a path to see its own.";

/**
 * Return what must be said about a search for shots, if anything.
 * @param {boolean} found
 * @param {boolean} complete
 */
function searchNote(found, complete) {
  if (complete) return !found && h("p", {}, `No speed or height gives a shot this turn. Pick any lit ${CELL}.`);
  const result = found ? "These are the best that were found." : "No shot was found, but there may be one.";
  return h("p", {}, `There are too many paths to search them all. ${result}`);
}

export class MovePanel {
  /** @type {Reach[]} */
  #reach = [];
  /** @type {Preview[]} These are the best paths to each facing in the picked hex. */
  #choices = [];
  /** @type {Preview | null} */
  #chosen = null;
  /** @type {Preview | Steering | undefined} This is what is drawn on the board. */
  #drawn;
  /** This counts the player's gestures, so that a slow answer to an earlier one is dropped. */
  #gesture = 0;
  #closed = false;
  #tip = tip();
  #shots = h("div", { class: "shots", "aria-live": "polite" });
  #extras = h("div", { class: "extras" });
  #plan = planWords();
  /** @type {HTMLSelectElement} */
  #hexes = h("select", { "aria-label": capital(CELL), onchange: () => this.#pickHex(this.#hexes.value) });
  #facings = [...FACINGS, "Exit"].map((name) => ({
    name,
    element: button(system.facing(name), () => this.#pickFacing(name)),
  }));
  #compass = segments(
    "Facing",
    this.#facings.map(({ element }) => element),
  );
  #confirm = primaryButton("", () => this.#play());
  #typed = h("input", {
    type: "text",
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });

  /**
   * @param {PanelContext} context
   * @param {string} id
   * @param {Control[]} controls
   * @param {MoveOptions} options
   */
  constructor(context, id, controls, options) {
    const { words, above, start, ready, maneuverButtons } = options;
    this.options = options;
    this.#labelConfirm(null);
    this.context = context;
    this.id = id;
    this.throttle = new Throttle(context.view.aircraft[id], controls, words, () =>
      this.#startOver().then((answered) => (answered ? this.#showFlown() : undefined)),
    );
    this.steerer = new Steerer(
      context,
      words.steps,
      () => ({ opening: this.throttle.setting.opening, order: this.#drawn?.order }),
      (now) => this.#steered(now),
      options.binding && ((order) => this.#bind(order)),
    );
    set(this.#typed, { placeholder: words.example, oninput: () => this.#read() });
    const submit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      await this.#read();
      this.#play();
    };
    const typing = h("form", { onsubmit: submit }, h("label", {}, "Order ", this.#typed));
    const body = [
      this.#tip,
      ...above,
      button("Find me a shot", () => this.#findShots(), { class: "find" }),
      this.#shots,
      this.throttle.element,
      h("fieldset", {}, h("legend", {}, `2 · ${capital(CELL)}`), this.#hexes),
      h("details", {}, h("summary", {}, "Steer with the arrow keys, or type"), this.steerer.element, typing),
    ];
    this.element = makePanel(body, [this.#compass, this.#extras, this.#plan, this.#confirm]).element;
    if (maneuverButtons) this.steerer.offerManeuvers(this.throttle.setting.opening, maneuverButtons);
    context.board.onPick = (hex, facing) => (facing ? this.#pickFacing(facing) : this.#pickHex(label(hex)));
    const begun = context.pending || start;
    this.#open(ready)
      .then(() => (begun && !this.#drawn ? this.#resume(begun) : undefined))
      .then(() => this.#showFlown());
  }

  /** Ask again, when what the answers rest on has changed. */
  refresh() {
    fill(this.#shots);
    if (this.#chosen) this.take(this.#chosen.order);
    else this.#light();
  }

  /** @param {string} order may be whole, or only begun. */
  async #resume(order) {
    await this.take(order);
    const begun = this.#drawn ? null : await this.#ask("steer", { order });
    if (!begun?.path?.length) return;
    this.steerer.show(begun);
    await this.#steered(begun);
  }

  /**
   * Fly a path for good, and then offer only what is left of the move. Return whether it was flown.
   * @param {string} order
   */
  async #bind(order) {
    const controls = await this.options.binding?.fly(order);
    if (!controls) return false;
    fill(this.#shots);
    this.throttle.narrow(controls);
    this.#light();
    return true;
  }

  /** Draw the part of the path that cannot be taken back, unless more than that is drawn. */
  async #showFlown() {
    if (!this.#drawn && this.options.binding?.begun()) await this.#resume(this.throttle.setting.opening);
  }

  /** @param {string} order */
  async take(order) {
    const answer = await this.#ask("preview", { order });
    if (answer?.order) this.#adopt(answer);
  }

  /** @param {string} key */
  onKey(key) {
    if (key !== "Enter") return this.steerer.onKey(key);
    this.steerer.idle.then(() => this.#play());
    return true;
  }

  close() {
    this.#closed = true;
  }

  /**
   * Start from the present speed and height or, if no path can be flown at them, from any that has one.
   * @param {Promise<void>} [ready] is awaited before the board is framed.
   */
  async #open(ready) {
    for (const { speed, notch } of [this.throttle.setting, ...this.throttle.allowed]) {
      this.throttle.choose(speed, notch);
      const { setting } = this.throttle;
      await ready;
      const answered = await this.#startOver();
      if (!answered || setting !== this.throttle.setting) return;
      if (this.#reach.length) return this.context.board.frame();
    }
  }

  #play() {
    if (this.#chosen) this.context.play(this.#chosen.order);
    else notify(this.#confirm.title);
  }

  /**
   * Ask the server. There is no answer if a later gesture has overtaken this one.
   * @type {PanelContext["ask"]}
   */
  async #ask(question, terms) {
    const gesture = ++this.#gesture;
    const answer = await this.context.ask(question, terms);
    return gesture === this.#gesture ? answer : undefined;
  }

  async #startOver() {
    this.steerer.show(null);
    this.#choices = [];
    this.#choose(null);
    return await this.#light();
  }

  /** @returns {Promise<boolean | undefined>} The result is true if the hexes that are lit are still wanted. */
  async #light() {
    const { setting } = this.throttle;
    const { board, view } = this.context;
    board.showHeights({ id: this.id, altitude: setting.altitude });
    // Where the shots take a moment to work out, the hexes are lit first without them.
    for (const question of this.options.isSlow?.(setting) ? ["hexes", "reach"] : ["reach"]) {
      const answer = await this.context.ask(question, { speed: setting.speed, notch: setting.notch });
      if (setting !== this.throttle.setting || this.#closed) return;
      this.#reach = answer?.hexes ?? [];
      light(board, this.#reach);
      if (!answer) return;
      if (answer.complete === false) notify(TOO_MANY_PATHS);
    }
    // The hexes are what the player is waiting for; moving the camera and listing them are slower.
    await painted();
    if (setting !== this.throttle.setting || this.#closed) return;
    board.keepInView([view.aircraft[this.id].at, ...this.#reach.map(({ at }) => at)]);
    fill(
      this.#hexes,
      h("option", { value: "" }, `Pick a lit ${CELL} on the board, or here`),
      hexOptions(this.context, this.id, this.#reach),
    );
    this.#hexes.value = this.#chosen ? label(this.#chosen.at) : "";
    this.#showTip();
    return true;
  }

  /** @param {string} name is the hex's label. */
  async #pickHex(name) {
    const hex = this.#reach.find(({ at }) => label(at) === name)?.at;
    if (!hex) return name && notify(`${capital(CELL)} ${name} is out of reach at this speed and height.`);
    const { speed, notch } = this.throttle.setting;
    const answer = await this.#ask("facings", { speed, notch, column: hex[0], row: hex[1] });
    if (!answer?.previews) return;
    this.steerer.show(null);
    this.#choices = answer.previews;
    this.#choose(this.#choices[0] ?? null);
  }

  /** @param {string} name */
  #pickFacing(name) {
    this.#choose(this.#choices.find((choice) => way(choice) === name) ?? null);
  }

  /**
   * Take up a whole move that was found or typed, and set the controls to match.
   * @param {Preview} preview
   */
  #adopt(preview, typing = false) {
    this.throttle.wanted = preview.speed;
    const notch = preview.pitch ?? preview.altitude;
    this.throttle.choose(preview.speed, notch);
    this.steerer.show(null);
    this.#choices = [preview];
    this.#choose(preview, { typing });
    this.#light();
    const [column, row] = preview.at;
    this.#ask("facings", { speed: preview.speed, notch, column, row }).then((answer) => {
      if (!answer?.previews) return;
      this.#choices = [
        preview,
        ...answer.previews.filter((/** @type {Preview} */ other) => way(other) !== way(preview)),
      ];
      this.#showFacings();
    });
  }

  async #read() {
    const order = this.#typed.value;
    this.#choices = [];
    this.#choose(null, { typing: true });
    const answer = await this.#ask("preview", { order });
    if (!answer?.refusal) return answer && this.#adopt(answer, true);
    const words = reason(answer.refusal);
    this.#choose(null, { typing: true, words });
    // An order that is only begun is drawn as far as it goes.
    const begun = await this.#ask("steer", { order });
    if (begun?.path) this.#choose(null, { typing: true, words, begun });
  }

  /** @param {Steering} steering */
  async #steered(steering) {
    const { order, mp_left, finished } = steering;
    const preview = finished ? await this.#ask("preview", { order }) : null;
    this.#choices = preview ? [preview] : [];
    this.#choose(preview ?? null, {
      begun: steering,
      words: `${order}: ${this.options.words.points(mp_left)} left to fly.`,
    });
  }

  async #findShots() {
    fill(this.#shots, h("p", {}, "Searching every speed and height…"));
    const answer = await this.context.ask("shots");
    if (!answer?.previews) return fill(this.#shots);
    /** @type {Preview[]} */
    const found = answer.previews;
    const offers = found.map((preview) => {
      const words = [...consequences(this.context.view, this.id, preview), h("small", {}, whereabouts(preview))];
      return button(words, () => this.#adopt(preview), { "data-order": preview.order });
    });
    fill(this.#shots, offers, searchNote(found.length > 0, answer.complete));
    if (found.length) this.#adopt(found[0]);
  }

  /**
   * @param {Preview | null} preview
   * @param {{begun?: Steering, words?: string, typing?: boolean}} unfinished is shown if there is no preview.
   */
  #choose(preview, { begun, words = `Pick a ${CELL} to end in.`, typing = false } = {}) {
    this.#gesture++;
    this.#chosen = preview;
    this.#drawn = preview ?? begun;
    drawPath(this.context.board, this.id, this.#drawn?.path ?? [], this.#drawn);
    const notes = this.options.annotate?.(this.#drawn) ?? [];
    this.#hexes.value = preview ? label(preview.at) : "";
    if (!typing) this.#typed.value = this.#drawn?.order ?? "";
    const plan = preview ? describePlan(this.context.view, this.id, preview, this.options.uneventful) : words;
    fill(this.#plan, plan, sentences("span", "", notes));
    fill(this.#extras, preview && this.options.extras?.(preview, (order) => this.take(order)));
    this.context.draft(this.#drawn?.order ?? "", Boolean(preview));
    this.#labelConfirm(preview);
    disable(this.#confirm, preview ? null : words);
    for (const offer of this.#shots.querySelectorAll("button")) {
      set(offer, { "aria-pressed": String(offer.dataset.order === preview?.order) });
    }
    this.#showFacings();
    this.#showTip();
  }

  /** @param {Preview | null} preview */
  #labelConfirm(preview) {
    const { confirm = "Confirm move", confirmWords } = this.options;
    this.#confirm.textContent = (preview && confirmWords?.(preview)) ?? confirm;
  }

  #showFacings() {
    this.#compass.hidden = !this.#choices.length;
    drawFacings(this.context.board, this.#choices, this.#chosen);
    for (const { name, element } of this.#facings) {
      const choice = this.#choices.find((each) => way(each) === name);
      disable(
        element,
        choice ? null : `No path ends in this ${CELL} facing ${system.facing(name)} at this speed and height.`,
      );
      set(element, {
        "aria-pressed": String(Boolean(choice) && choice === this.#chosen),
        class: choice?.shots.length ? "shot" : null,
        hidden: name === "Exit" && !choice,
      });
    }
  }

  #showTip() {
    const beforeChoosing = this.options.firstTip ?? (this.#reach.some(({ hits }) => hits) ? "hex" : "noShot");
    const afterChoosing = this.#chosen?.shots.length ? "shot" : "facing";
    this.#tip.textContent = system.tips[this.#chosen ? afterChoosing : beforeChoosing];
  }
}

/**
 * @param {PanelContext} context
 * @param {string} id
 * @param {Cell} from
 */
export const nearestEnemy = ({ view, board }, id, from) =>
  Object.entries(view.aircraft)
    .map(([other, aircraft]) => ({ ...aircraft, at: board.supposed[other] ?? aircraft.at }))
    .filter((other) => other.side !== view.aircraft[id].side && inTheAir(other))
    .sort((a, b) => distance(a.at, from) - distance(b.at, from))[0];

/**
 * List the lit hexes, with the best shots first and then the nearest to an enemy.
 * @param {PanelContext} context
 * @param {string} id
 * @param {Reach[]} reach
 */
function hexOptions(context, id, reach) {
  return reach
    .map((hex) => {
      const enemy = nearestEnemy(context, id, hex.at);
      return { ...hex, enemy, gap: enemy ? distance(enemy.at, hex.at) : 0 };
    })
    .sort((a, b) => (b.progress ?? 0) - (a.progress ?? 0) || b.hits - a.hits || a.harm - b.harm || a.gap - b.gap)
    .map(({ at, hits, harm, enemy, gap, progress = 0 }) => {
      const notes = [
        enemy && `${count(gap, CELL, CELLS)} from ${enemy.name}`,
        hits && `shot for ${average(hits)} hits`,
        harm && "draws fire",
        progress && (progress > 0 ? "serves the mission" : "near the flames"),
      ];
      return h("option", { value: label(at) }, `${label(at)}: ${notes.filter(Boolean).join(", ")}`);
    });
}
