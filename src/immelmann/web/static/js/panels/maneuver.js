// The maneuver cards: whether to evade, and with which card.

import { cardFace } from "../art/cards.js";
import { clearMarks, drawEnds, linesOfFire } from "../board/marks.js";
import { bar, button, fill, h, set } from "../dom.js";
import { height } from "../system.js";
import { cardName, count, percent, reason } from "../words.js";
import { coach } from "./coach.js";
import { shotLine } from "./odds.js";

/**
 * @param {Desk} desk
 * @param {string} id
 */
function showAttackers({ view, board }, id) {
  const attackers = view.pursuits?.find(({ defender }) => defender === id)?.attackers ?? [];
  fill(
    board.lit,
    linesOfFire(
      board,
      attackers.map((firer) => ({ firer, target: id })),
      "threat",
    ),
  );
  board.subject = [id, ...attackers].map((each) => view.aircraft[each].at);
  return attackers;
}

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {{order: string, hand_sizes: Record<string, number>}[]} choices
 * @returns {Panel}
 */
export function evadePanel(desk, id, choices) {
  const { view, board } = desk;
  const attackers = showAttackers(desk, id).map((each) => view.aircraft[each].name);
  const sizes = choices.find(({ order }) => order === "maneuver")?.hand_sizes ?? {};
  const tip = coach("evade");
  board.frame();
  const element = h(
    "div",
    { class: "panel" },
    tip.element,
    h("p", {}, `You have been attacked by ${attackers.join(" and ")}. Choose before you see any card.`),
    Object.entries(sizes).map(([each, size]) =>
      h(
        "p",
        { class: "backs" },
        `${each === id ? "You" : view.aircraft[each].name} would draw ${count(size, "card")}`,
        h(
          "span",
          {},
          Array.from({ length: size }, () => h("i")),
        ),
      ),
    ),
    h(
      "div",
      { class: "commit" },
      button("Maneuver", () => desk.play("maneuver"), { class: "primary" }),
      button("Decline", () => desk.play("decline")),
    ),
  );
  return { element, close: () => clearMarks(board) };
}

/**
 * @param {View} view
 * @param {CardPreview} card
 */
function prospects(view, { order, followed, followed_by, altitudes, shots }) {
  const each = Object.entries(followed_by).map(([id, chance]) => `${view.aircraft[id].name} ${percent(chance)}`);
  const heights = [...new Set([altitudes[0], altitudes[altitudes.length - 1]])].map(height).join(" to ");
  return [
    h("b", {}, `${cardName(order)}, ending at ${heights}.`),
    h(
      "span",
      { class: "loss" },
      `${percent(followed)} to be followed${each.length > 1 ? ` (${each.join(", ")})` : ""}.`,
    ),
    shots.length
      ? h("span", { class: "gain" }, `If you are not: ${shotLine(view, shots[0])}`)
      : "It leads to no shot this move.",
  ];
}

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {CardPreview[]} flyable
 * @returns {Panel}
 */
export function cardPanel(desk, id, flyable) {
  const { view, board } = desk;
  const words = h("p", { class: "plan-words", role: "status" }, "Pick a card.");
  /** @type {CardPreview | undefined} */
  let chosen;
  const play = button("Play the card", () => chosen && desk.play(chosen.order), { class: "primary" });
  /** @param {CardPreview | undefined} card */
  const show = (card) => drawEnds(board, id, card?.ends ?? []);
  const cards = (view.aircraft[id].hand ?? []).map((name) => {
    const card = flyable.find(({ order }) => order === name);
    const pick = () => {
      chosen = card;
      for (const other of cards) set(other, { "aria-pressed": String(other === element) });
      if (card) fill(words, prospects(view, card));
      bar(play, null);
      show(card);
    };
    const chance = h("span", { class: "chance" }, card ? `${percent(card.followed)} followed` : "cannot be flown");
    /** @type {HTMLButtonElement} */
    const element = button([...cardFace(view, name), chance], pick, {
      class: "playing-card",
      "aria-pressed": "false",
      onpointerenter: () => show(card),
      onfocus: () => show(card),
      onpointerleave: () => show(chosen),
      onblur: () => show(chosen),
    });
    if (!card) {
      bar(element, "This card cannot be flown from here (M3).");
      desk.ask("preview", { order: name }).then((answer) => answer && bar(element, reason(answer.refusal)));
    }
    return element;
  });
  const tip = coach("card");
  bar(play, "Pick a card first.");
  showAttackers(desk, id);
  board.subject.push(...flyable.flatMap(({ ends }) => ends.map(({ at }) => at)));
  board.frame();
  const element = h(
    "div",
    { class: "panel" },
    tip.element,
    h("div", { class: "held-cards" }, cards),
    h("div", { class: "commit" }, words, play),
  );
  return { element, close: () => clearMarks(board) };
}

/**
 * What a card binds this aircraft's move to.
 * @param {View} view
 * @param {string} id
 */
export function duties(view, id) {
  return (view.pursuits ?? []).flatMap(({ segment, defender, attackers, followers, card }) => {
    const name = (/** @type {string} */ each) => view.aircraft[each].name;
    const age = view.sequence.segment - segment;
    if (card && age === 1 && defender === id) {
      const barred = followers.length
        ? ` ${followers.map(name).join(" and ")} will follow, and you may not attack a follower (M4).`
        : " Nobody can follow.";
      return [`This move opens with your ${cardName(card)}.${barred}`];
    }
    if (!card || age !== 2 || !attackers.includes(id)) return [];
    if (followers.includes(id))
      return [`You follow ${name(defender)}: this move opens with the ${cardName(card)} (M4).`];
    return [`You overshoot: the move opens straight and level, and you may not attack ${name(defender)} (M5).`];
  });
}
