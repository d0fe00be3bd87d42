// Under the maneuver cards, these panels choose whether to evade, and with which card.

import { ghost, linesOfFire } from "../../board/marks.js";
import { button, disable, fill, h, primaryButton, set, svg } from "../../dom.js";
import { outline } from "../../grid.js";
import { tip } from "../../panels/coach.js";
import { makePanel, planWords } from "../../panels/layout.js";
import { shotLine } from "../../panels/odds.js";
import { height, system } from "../../system.js";
import { cardName, count, percent, reason } from "../../words.js";

/**
 * @param {PanelContext} context
 * @param {string} id
 */
function showAttackers({ view, board }, id) {
  const attackers = view.pursuits?.find(({ defender }) => defender === id)?.attackers ?? [];
  const threats = attackers.map((firer) => ({ firer, target: id }));
  fill(board.lit, linesOfFire(board, threats, "threat"));
  board.subject = [id, ...attackers].map((each) => view.aircraft[each].at);
  return attackers;
}

/** @type {MakePanel<{order: string, hand_sizes: Record<string, number>}>} */
export function evadePanel(context, id, choices) {
  const { view, board } = context;
  const attackers = showAttackers(context, id).map((each) => view.aircraft[each].name);
  const sizes = choices.find(({ order }) => order === "maneuver")?.hand_sizes ?? {};
  const hands = Object.entries(sizes).map(([each, size]) => {
    const words = `${each === id ? "You" : view.aircraft[each].name} would draw ${count(size, "card")}`;
    const backs = Array.from({ length: size }, () => h("i"));
    return h("p", { class: "backs" }, words, h("span", {}, backs));
  });
  board.frame();
  return makePanel(
    [
      tip("evade"),
      h("p", {}, `You have been attacked by ${attackers.join(" and ")}. Choose before you see any card.`),
      hands,
    ],
    [primaryButton("Maneuver", () => context.play("maneuver")), button("Decline", () => context.play("decline"))],
  );
}

/**
 * @param {View} view
 * @param {CardPreview} card
 */
function describeCard(view, { order, followed, followed_by, altitudes, shots, ends }) {
  const stopped = ends.filter((end) => end.stops_at_edge).map(({ step }) => cardName(step));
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
    stopped.length > 0 &&
      h(
        "span",
        { class: "loss" },
        `The edge of the board would stop ${stopped.join(" and ")}, and end your move (M3).`,
      ),
  ];
}

/** @type {MakePanel<CardPreview>} */
export function cardPanel(context, id, flyable) {
  const { view, board } = context;
  const words = planWords("Pick a card.");
  /** @type {CardPreview | undefined} */
  let chosen;
  const play = primaryButton("Play the card", () => chosen && context.play(chosen.order));
  /** @param {CardPreview["ends"][number]} end */
  const drawEnd = (end) =>
    svg("g", { class: "plan" }, svg("path", { class: "lit shot", d: outline(end.at) }), ghost(board, id, end));
  /** @param {CardPreview | undefined} card */
  const show = (card) => fill(board.pickers, card?.ends.map(drawEnd));
  const cards = (view.aircraft[id].hand ?? []).map((name) => {
    const card = flyable.find(({ order }) => order === name);
    const pick = () => {
      chosen = card;
      for (const other of cards) set(other, { "aria-pressed": String(other === element) });
      if (card) fill(words, describeCard(view, card));
      disable(play, null);
      show(card);
    };
    const chance = h("span", { class: "chance" }, card ? `${percent(card.followed)} followed` : "cannot be flown");
    /** @type {HTMLButtonElement} */
    const element = button([...system.cardFace(view, name), chance], pick, {
      class: "playing-card",
      "aria-pressed": "false",
      onpointerenter: () => show(card),
      onfocus: () => show(card),
      onpointerleave: () => show(chosen),
      onblur: () => show(chosen),
    });
    if (!card) {
      disable(element, "This card cannot be flown from here (M3).");
      context.ask("preview", { order: name }).then((answer) => answer && disable(element, reason(answer.refusal)));
    }
    return element;
  });
  disable(play, "Pick a card first.");
  showAttackers(context, id);
  board.subject.push(...flyable.flatMap(({ ends }) => ends.map(({ at }) => at)));
  board.frame();
  return makePanel([tip("card"), h("div", { class: "held-cards" }, cards)], [words, play]);
}

/**
 * Say what a card binds this aircraft's move to.
 * @param {View} view
 * @param {string} id
 */
export function cardReminders(view, id) {
  return (view.pursuits ?? []).flatMap(({ segment, defender, attackers, followers, card }) => {
    const name = (/** @type {string} */ each) => view.aircraft[each].name;
    const age = view.sequence.segment - segment;
    if (card && age === 1 && defender === id) {
      const names = (/** @type {string[]} */ some) => some.map(name).join(" and ");
      const eluded = attackers.filter((each) => !followers.includes(each));
      const sentences = [
        `This move opens with your ${cardName(card)}.`,
        followers.length && `${names(followers)} will follow. You may not fire on a follower, even in defence (M4).`,
        eluded.length && `${names(eluded)} will overshoot, and may fire on you only in answer to your attack (M5).`,
      ];
      return [sentences.filter(Boolean).join(" ")];
    }
    if (!card || age !== 2 || !attackers.includes(id)) return [];
    if (followers.includes(id))
      return [
        `You follow ${name(defender)}, who may not fire on you in this segment. This move opens with the ${cardName(card)} (M4).`,
      ];
    return [`You overshoot: the move opens straight and level, and you may not attack ${name(defender)} (M5).`];
  });
}
