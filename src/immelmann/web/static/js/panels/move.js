// In this panel a move is picked on the board, taken from the suggestions, steered step by step, or typed.

import { aidsAreOn } from "../aids.js";
import { drawPath } from "../board/marks.js";
import { button, disable, fill, h, notify, primaryButton, set } from "../dom.js";
import { CELL, label } from "../grid.js";
import { capital, reason } from "../words.js";
import { moveTip, tip } from "./coach.js";
import { Compass, way } from "./compass.js";
import { makePanel, planWords, sentences } from "./layout.js";
import { LitHexes } from "./lit_hexes.js";
import { describePlan } from "./odds.js";
import { Reply } from "./reply.js";
import { ShotFinder } from "./shot_finder.js";
import { Steerer } from "./steering.js";
import { Suggestions } from "./suggestions.js";
import { Throttle } from "./throttle.js";

export class MovePanel {
  /** @type {Preview | null} */
  #chosen = null;
  /** @type {Preview | Steering | undefined} This is what is drawn on the board. */
  #drawn;
  /** This counts the player's gestures, so that a slow answer to an earlier one is dropped. */
  #gesture = 0;
  #closed = false;
  #tip = tip();
  #extras = h("div", { class: "extras" });
  #plan = planWords();
  #onAidsSwitched = () => this.refresh();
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
    this.hexes = new LitHexes(context, id, { onPick: (name) => this.#pickHex(name), onLit: () => this.#showTip() });
    this.compass = new Compass(context.board, (preview) => this.#choose(preview));
    this.finder = new ShotFinder(context, id, (preview) => this.#adopt(preview));
    this.suggestions = new Suggestions(context, (preview) => this.#adopt(preview));
    this.reply = new Reply(context);
    this.throttle = new Throttle(context.view.aircraft[id], controls, words, (onward) =>
      this.#startOver(onward).then((answered) => (answered ? this.#showFlown() : undefined)),
    );
    if (options.opensAt) {
      this.throttle.wanted = options.opensAt.speed;
      this.throttle.choose(options.opensAt.speed, options.opensAt.notch);
    }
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
    const byHand = h("div", { class: "by-hand", hidden: true }, this.steerer.element, typing);
    const toggle = () => {
      byHand.hidden = !byHand.hidden;
      set(opener, { "aria-expanded": String(!byHand.hidden) });
    };
    const opener = button("Steer or type", toggle, { "aria-expanded": "false" });
    // The suggestions and the reply in the plan come late. They grow into the middle of the panel, and so move no control.
    const body = [
      this.#tip,
      ...above,
      this.throttle.element,
      h("div", { class: "tools" }, this.hexes.list, this.finder.button, opener),
      byHand,
      this.finder.list,
      this.suggestions.element,
    ];
    this.element = makePanel(body, [this.#plan, this.compass.element, this.#extras, this.#confirm]).element;
    this.element.classList.add("move");
    // A phone shows the plan in brief, until it is tapped.
    set(this.#plan, { tabindex: 0, onclick: () => this.#plan.classList.toggle("in-full") });
    this.finder.button.hidden = !aidsAreOn();
    addEventListener("aids", this.#onAidsSwitched);
    if (maneuverButtons) this.steerer.offerManeuvers(this.throttle.setting.opening, maneuverButtons);
    context.board.onPick = (hex, facing) => (facing ? this.compass.pick(facing) : this.#pickHex(label(hex)));
    const begun = context.pending || start;
    this.#open(ready)
      .then(() => (begun && !this.#drawn ? this.#resume(begun) : undefined))
      .then(() => this.#showFlown())
      .then(() => this.#closed || this.suggestions.load());
  }

  /** This is the move that Confirm would play, if one has been chosen. */
  get chosen() {
    return this.#chosen;
  }

  /** Ask again, when what the answers rest on has changed. */
  refresh() {
    this.finder.clear();
    this.finder.button.hidden = !aidsAreOn();
    this.suggestions.load();
    if (this.#chosen) this.take(this.#chosen.order);
    else this.#light();
  }

  /** @param {string} order may be whole, or only begun. */
  async #resume(order) {
    await this.take(order);
    const begun = this.#drawn ? null : await this.#ask("steer", { order });
    if (!begun?.path?.length) return;
    if (this.throttle.chooseFor(begun.order)) this.#light();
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
    this.finder.clear();
    this.throttle.narrow(controls);
    this.#light();
    this.suggestions.load();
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
    removeEventListener("aids", this.#onAidsSwitched);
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
      if (this.hexes.reach.length) return this.context.board.frame();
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

  /** @param {Control} [onward] */
  async #startOver(onward) {
    this.steerer.show(null);
    this.compass.choices = [];
    this.#choose(null);
    return await this.#light(onward);
  }

  /** @param {Control} [onward] is the setting that the player is likely to try next. */
  #light(onward) {
    const { setting } = this.throttle;
    const isWanted = () => setting === this.throttle.setting && !this.#closed;
    return this.hexes.light(setting, (each) => Boolean(this.options.isSlow?.(each)), isWanted, onward);
  }

  /** @param {string} name is the hex's label. */
  async #pickHex(name) {
    const hex = this.hexes.find(name);
    if (!hex) return name && notify(`${capital(CELL)} ${name} is out of reach at this speed and height.`);
    const { speed, notch } = this.throttle.setting;
    const answer = await this.#ask("facings", { speed, notch, column: hex[0], row: hex[1] });
    if (!answer?.previews) return;
    this.steerer.show(null);
    this.compass.choices = answer.previews;
    this.#choose(this.compass.choices[0] ?? null);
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
    this.compass.choices = [preview];
    this.#choose(preview, { typing });
    this.#light();
    const [column, row] = preview.at;
    this.#ask("facings", { speed: preview.speed, notch, column, row }).then((answer) => {
      if (!answer?.previews) return;
      this.compass.choices = [
        preview,
        ...answer.previews.filter((/** @type {Preview} */ other) => way(other) !== way(preview)),
      ];
      this.compass.show(this.#chosen);
    });
  }

  async #read() {
    const order = this.#typed.value;
    this.compass.choices = [];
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
    this.compass.choices = preview ? [preview] : [];
    this.#choose(preview ?? null, {
      begun: steering,
      words: `${order}: ${this.options.words.points(mp_left)} left to fly.`,
    });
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
    this.hexes.select(preview?.at);
    if (!typing) this.#typed.value = this.#drawn?.order ?? "";
    const plan = preview
      ? describePlan(this.context.view, this.id, preview, this.options.uneventful)
      : h("span", {}, words);
    this.reply.show(preview);
    fill(this.#plan, this.reply.headline, plan, this.reply.details, sentences("span", "", notes));
    fill(this.#extras, preview && this.options.extras?.(preview, (order) => this.take(order)));
    this.context.draft(this.#drawn?.order ?? "", Boolean(preview));
    this.#labelConfirm(preview);
    disable(this.#confirm, preview ? null : words);
    this.finder.select(preview?.order);
    this.suggestions.select(preview?.order);
    this.compass.show(this.#chosen);
    this.#showTip();
  }

  /** @param {Preview | null} preview */
  #labelConfirm(preview) {
    const { confirm = "Confirm move", confirmWords } = this.options;
    this.#confirm.textContent = (preview && confirmWords?.(preview)) ?? confirm;
  }

  #showTip() {
    this.#tip.textContent = moveTip(this.context.view, this.id, this.hexes, this.#chosen, this.options.firstTip);
  }
}
