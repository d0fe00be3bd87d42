// Choosing a move: by three gestures, from a list of shots, step by step, or typed.

import { clearMarks, drawAvenues, drawFacings, drawPath, light } from "../board/marks.js";
import { bar, button, fill, h, notify, painted, set } from "../dom.js";
import { CELL, CELLS, distance, FACINGS, label } from "../grid.js";
import { isCard } from "../story.js";
import { height, system } from "../system.js";
import { average, capital, count, inTheAir, reason } from "../words.js";
import { coach } from "./coach.js";
import { duties } from "./maneuver.js";
import { consequences, noted } from "./odds.js";
import { Steerer } from "./steering.js";
import { Throttle } from "./throttle.js";

const QUICK_MP = 9;

/** @param {Preview} preview */
const way = (preview) => (preview.path?.at(-1)?.step === "exit" ? "Exit" : preview.facing);

export class MovePanel {
  /** @type {Reach[]} */
  #reach = [];
  /** @type {Preview[]} the best path to each facing in the picked hex */
  #choices = [];
  /** @type {Preview | null} */
  #chosen = null;
  /** @type {Preview | Steering | undefined} what is drawn on the board */
  #drawn;
  /** Counts gestures, so that a slow answer to an earlier one is dropped. */
  #gesture = 0;
  #closed = false;
  #coach = coach();
  #shots = h("div", { class: "shots", "aria-live": "polite" });
  #annex = h("div", { class: "annex" });
  #plan = h("p", { class: "plan-words", role: "status" });
  /** @type {HTMLSelectElement} */
  #hexes = h("select", { "aria-label": capital(CELL), onchange: () => this.#pickHex(this.#hexes.value) });
  #facings = [...FACINGS, "Exit"].map((name) => ({
    name,
    element: button(system.facing(name), () => this.#pickFacing(name)),
  }));
  #compass = h(
    "div",
    { class: "segments", role: "group", "aria-label": "Facing" },
    this.#facings.map(({ element }) => element),
  );
  #confirm = button("", () => this.#play(), { class: "primary" });
  #typed = h("input", {
    type: "text",
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });

  /**
   * @param {Desk} desk
   * @param {string} id
   * @param {Control[]} controls
   * @param {MoveOptions} options
   */
  constructor(desk, id, controls, { confirm = "Confirm move", above = [], start, ready, annex } = {}) {
    this.annex = annex;
    this.#confirm.textContent = confirm;
    this.desk = desk;
    this.id = id;
    this.throttle = new Throttle(desk.view.aircraft[id], controls, () => this.#startOver());
    this.steerer = new Steerer(
      desk,
      () => ({ opening: this.throttle.setting.opening, order: this.#drawn?.order }),
      (now) => this.#steered(now),
    );
    set(this.#typed, { placeholder: system.example, oninput: () => this.#read() });
    const submit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      await this.#read();
      this.#play();
    };
    this.element = h(
      "div",
      { class: "panel" },
      this.#coach.element,
      duties(desk.view, id).map((text) => h("p", { class: "duty" }, text)),
      system
        .warnings(desk.view, desk.view.aircraft[id])
        .filter(Boolean)
        .map((text) => h("p", { class: "loss" }, text)),
      above,
      button("Find me a shot", () => this.#findShots(), { class: "find" }),
      this.#shots,
      this.throttle.element,
      h("fieldset", {}, h("legend", {}, `2 · ${capital(CELL)}`), this.#hexes),
      h(
        "details",
        {},
        h("summary", {}, "Steer with the arrow keys, or type"),
        this.steerer.element,
        h("form", { onsubmit: submit }, h("label", {}, "Order ", this.#typed)),
      ),
      h("div", { class: "commit" }, this.#compass, this.#annex, this.#plan, this.#confirm),
    );
    this.advanced = desk.view.scenario.variants.includes("advanced");
    if (desk.view.cards || desk.view.maneuvers) {
      desk
        .ask("steer", { order: this.throttle.setting.opening })
        .then((answer) => this.steerer.offer(Object.keys(answer?.next ?? {}).filter(isCard)));
    }
    desk.board.onPick = (hex, target) => {
      const facing = target.closest("[data-facing]")?.getAttribute("data-facing");
      if (facing) this.#pickFacing(facing);
      else this.#pickHex(label(hex));
    };
    const begun = desk.pending || start;
    this.#open(ready).then(() => (begun && !this.#drawn ? this.#resume(begun) : undefined));
  }

  /** Ask again, when what the answers rest on has changed. */
  refresh() {
    fill(this.#shots);
    if (this.#chosen) this.take(this.#chosen.order);
    else this.#light();
  }

  /** @param {string} order whole, or only begun */
  async #resume(order) {
    await this.take(order);
    const begun = this.#drawn ? null : await this.#ask("steer", { order });
    if (!begun?.path?.length) return;
    this.steerer.resume(begun);
    await this.#steered(begun);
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
    clearMarks(this.desk.board);
  }

  /**
   * Start from the present speed and height or, if no path can be flown at them, from any that has one.
   * @param {Promise<void>} [ready] what else must be on the board before it is framed
   */
  async #open(ready) {
    for (const { speed, notch } of [this.throttle.setting, ...this.throttle.allowed]) {
      this.throttle.choose(speed, notch);
      const { setting } = this.throttle;
      await ready;
      const answered = await this.#startOver();
      if (!answered || setting !== this.throttle.setting) return;
      if (this.#reach.length) return this.desk.board.frame();
    }
  }

  #play() {
    if (this.#chosen) this.desk.play(this.#chosen.order);
    else notify(this.#confirm.title);
  }

  /**
   * Ask the server. There is no answer if a later gesture has overtaken this one.
   * @type {Desk["ask"]}
   */
  async #ask(question, terms) {
    const gesture = ++this.#gesture;
    const answer = await this.desk.ask(question, terms);
    return gesture === this.#gesture ? answer : undefined;
  }

  async #startOver() {
    this.steerer.reset();
    this.#choices = [];
    this.#choose(null);
    return await this.#light();
  }

  /** @returns {Promise<boolean | undefined>} true if the hexes are lit, and are still the ones wanted */
  async #light() {
    const { setting } = this.throttle;
    const { board, view } = this.desk;
    board.showHeights({ id: this.id, altitude: setting.altitude });
    // Under the Advanced Level the runs of a long move take a moment, so its hexes are lit first, unmarked.
    for (const question of this.advanced && setting.mp > QUICK_MP ? ["hexes", "reach"] : ["reach"]) {
      const answer = await this.desk.ask(question, { speed: setting.speed, notch: setting.notch });
      if (setting !== this.throttle.setting || this.#closed) return;
      this.#reach = answer?.hexes ?? [];
      light(board, this.#reach);
      if (!answer) return;
    }
    // The hexes are what the player is waiting for; moving the camera and listing them are slower.
    await painted();
    if (setting !== this.throttle.setting || this.#closed) return;
    board.keepInView([view.aircraft[this.id].at, ...this.#reach.map(({ at }) => at)]);
    fill(
      this.#hexes,
      h("option", { value: "" }, `Pick a lit ${CELL} on the board, or here`),
      hexOptions(this.desk, this.id, this.#reach),
    );
    this.#hexes.value = this.#chosen ? label(this.#chosen.at) : "";
    this.#advise();
    return true;
  }

  /** @param {string} name the hex's label */
  async #pickHex(name) {
    const hex = this.#reach.find(({ at }) => label(at) === name)?.at;
    if (!hex) return name && notify(`${capital(CELL)} ${name} is out of reach at this speed and height.`);
    const { speed, notch } = this.throttle.setting;
    const answer = await this.#ask("facings", { speed, notch, column: hex[0], row: hex[1] });
    if (!answer?.previews) return;
    this.steerer.reset();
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
    this.steerer.reset();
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
    this.#choose(preview ?? null, { begun: steering, words: `${order}: ${system.points(mp_left)} left to fly.` });
  }

  async #findShots() {
    fill(this.#shots, h("p", {}, "Searching every speed and height…"));
    const answer = await this.desk.ask("shots");
    if (!answer?.previews) return fill(this.#shots);
    /** @type {Preview[]} */
    const found = answer.previews;
    const offers = found.map((preview) => {
      const where = `${label(preview.at)} ${system.facing(preview.facing)} · ${height(preview.altitude)} · ${system.speed(preview.speed)}`;
      const words = [...consequences(this.desk.view, this.id, preview), h("small", {}, where)];
      return button(words, () => this.#adopt(preview), { "data-order": preview.order });
    });
    fill(
      this.#shots,
      found.length ? offers : h("p", {}, `No speed or height gives a shot this turn. Pick any lit ${CELL}.`),
    );
    if (found.length) this.#adopt(found[0]);
  }

  /**
   * @param {Preview | null} preview
   * @param {{begun?: Steering, words?: string, typing?: boolean}} unfinished what to show if there is no preview
   */
  #choose(preview, { begun, words = `Pick a ${CELL} to end in.`, typing = false } = {}) {
    this.#gesture++;
    this.#chosen = preview;
    this.#drawn = preview ?? begun;
    drawPath(this.desk.board, this.id, this.#drawn?.path ?? [], this.#drawn);
    if (this.advanced) drawAvenues(this.desk.board, this.#quarries(preview ?? begun));
    this.#hexes.value = preview ? label(preview.at) : "";
    if (!typing) this.#typed.value = this.#drawn?.order ?? "";
    const lines = preview && consequences(this.desk.view, this.id, preview);
    fill(
      this.#plan,
      preview ? [h("code", {}, preview.order), ...(lines?.length ? lines : ["No shot, and no fire drawn."])] : words,
      noted(this.desk.view, preview ?? begun ?? {}),
    );
    fill(this.#annex, preview && this.annex?.(preview, (order) => this.take(order)));
    this.desk.draft(this.#drawn?.order ?? "", Boolean(preview));
    bar(this.#confirm, preview ? null : words);
    for (const offer of this.#shots.querySelectorAll("button")) {
      set(offer, { "aria-pressed": String(offer.dataset.order === preview?.order) });
    }
    this.#showFacings();
    this.#advise();
  }

  /**
   * Whose avenues to show: those that the path makes runs on, or else the nearest enemy.
   * @param {Notes | undefined} notes
   */
  #quarries(notes) {
    const { view } = this.desk;
    const run = [...new Set(notes?.runs?.map(({ target }) => view.aircraft[target]))];
    return run.length
      ? run
      : [nearestEnemy(this.desk, this.id, this.#drawn?.path.at(-1)?.at ?? view.aircraft[this.id].at)].filter(Boolean);
  }

  #showFacings() {
    this.#compass.hidden = !this.#choices.length;
    drawFacings(this.desk.board, this.#choices, this.#chosen);
    for (const { name, element } of this.#facings) {
      const choice = this.#choices.find((each) => way(each) === name);
      bar(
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

  #advise() {
    if (this.#chosen) this.#coach.say(this.#chosen.shots.length ? "shot" : "facing");
    else if (this.advanced) this.#coach.say("run");
    else this.#coach.say(this.#reach.some(({ hits }) => hits) ? "hex" : "noShot");
  }
}

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {Hex} from
 */
const nearestEnemy = ({ view, board }, id, from) =>
  Object.entries(view.aircraft)
    .map(([other, aircraft]) => ({ ...aircraft, at: board.supposed[other] ?? aircraft.at }))
    .filter((other) => other.side !== view.aircraft[id].side && inTheAir(other))
    .sort((a, b) => distance(a.at, from) - distance(b.at, from))[0];

/**
 * The lit hexes as a list: the best shots first, then the nearest to an enemy.
 * @param {Desk} desk
 * @param {string} id
 * @param {Reach[]} reach
 */
function hexOptions(desk, id, reach) {
  return reach
    .map((hex) => {
      const enemy = nearestEnemy(desk, id, hex.at);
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
