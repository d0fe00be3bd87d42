// Dawn Patrol's declarations, and the secret picking of cards.

import { cardFace } from "../art/cards.js";
import { clearMarks, drawPath, linesOfFire } from "../board/marks.js";
import { bar, button, fill, h, set } from "../dom.js";
import { cardName, count } from "../words.js";
import { coach } from "./coach.js";

const HIGH = 10_000;

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {{order: string, follows?: string, range: number, cards?: number}[]} choices
 * @returns {Panel}
 */
export function declarePanel(desk, id, choices) {
  const { view, board } = desk;
  const tailing = view.sequence.phase === "tail";
  const offers = choices.flatMap(({ follows, ...rest }) =>
    follows ? [{ follows, ...rest, ...view.aircraft[follows] }] : [],
  );
  fill(
    board.plan,
    linesOfFire(
      board,
      offers.map(({ follows }) => ({ firer: id, target: follows })),
      "aim",
    ),
  );
  board.subject = [view.aircraft[id].at, ...offers.map(({ at }) => at)];
  board.frame();
  const element = h(
    "div",
    { class: "panel" },
    coach(view.sequence.phase).element,
    offers.map(({ name, range, cards }) =>
      h(
        "p",
        {},
        `${name} is ${range} ft ahead.${cards ? ` You would hold ${cards} of the 16 cards, and he would hide one.` : ""}`,
      ),
    ),
    h(
      "div",
      { class: "commit" },
      offers.map(({ order, name }) =>
        button(`${tailing ? "Tail" : "Follow"} ${name}`, () => desk.play(order), { class: "primary" }),
      ),
      button("Fly alone", () => desk.play("none")),
    ),
  );
  return { element, close: () => clearMarks(board) };
}

/**
 * @param {View} view
 * @param {string} id
 */
function situation({ aircraft, sequence }, id) {
  const { task, head_on } = aircraft[id];
  if (task?.hand_size)
    return `${aircraft[sequence.quarries[id]].name} hides one card. Hold it, and you stay on his tail.`;
  const tailers = Object.keys(sequence.quarries).filter((each) => sequence.quarries[each] === id);
  return [
    head_on &&
      `You passed ${aircraft[head_on].name} head-on. Pick the same card as he does, or its mirror image, and you collide.`,
    tailers.length > 0 &&
      `${tailers.map((each) => aircraft[each].name).join(" and ")} is on your tail, and will try to guess your card.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Desk} desk
 * @param {string} id
 * @returns {Panel}
 */
export function cardsPanel(desk, id) {
  const { view, board } = desk;
  const { task, sealed, head_on } = view.aircraft[id];
  const { hand_size: size, flyable, suggested = [], paths } = /** @type {Task} */ (task);
  const deck = view.maneuvers ?? {};
  const flier = size ? view.sequence.quarries[id] : id;
  let picked = (sealed?.order.split(" ") ?? suggested).filter((word) => word in deck);
  let side = "left";
  const words = h("p", { class: "plan-words", role: "status" });
  const sided = () => Boolean(head_on && deck[picked[0]]?.sided);
  const order = () => [...picked, ...(sided() ? [side] : [])].join(" ");
  const commit = button(size ? `Hold these ${size} cards` : "Hide this card", () => desk.play(order()), {
    class: "primary",
  });
  const sides = ["left", "right"].map((name) =>
    button(`To the ${name}`, () => {
      side = name;
      show();
    }),
  );
  const sideRow = h("div", { class: "segments", role: "group", "aria-label": "Side" }, sides);
  /** @param {string | undefined} name */
  const trace = (name) => drawPath(board, flier, name ? (paths[`${name} ${side}`] ?? paths[name]) : []);
  const rest = () => trace(size ? undefined : picked[0]);
  const cards = Object.keys(deck).map((name) => {
    const pick = () => {
      picked = !size ? [name] : picked.includes(name) ? picked.filter((each) => each !== name) : [...picked, name];
      show();
    };
    const attributes = {
      onpointerenter: () => trace(name),
      onfocus: () => trace(name),
      onpointerleave: rest,
      onblur: rest,
    };
    const element = button(cardFace(view, name), pick, { class: "playing-card", "data-card": name, ...attributes });
    if (!size && !flyable.includes(name)) bar(element, "No speed and height can complete this card from here (P6).");
    return element;
  });

  function show() {
    for (const card of cards) set(card, { "aria-pressed": String(picked.includes(String(card.dataset.card))) });
    for (const [index, each] of sides.entries())
      set(each, { "aria-pressed": String(side === ["left", "right"][index]) });
    sideRow.hidden = !sided();
    const gap = (size || 1) - picked.length;
    const fault = gap
      ? `${gap > 0 ? "Pick" : "Put back"} ${count(Math.abs(gap), "card")}.`
      : !picked.some((name) => flyable.includes(name)) && "You must hold one card that you can fly.";
    const limits = deck[picked[0]]?.limits[Number(view.aircraft[id].altitude >= HIGH)];
    fill(words, fault || (size ? `${size} cards held.` : `${cardName(order())}: ${limits}.`));
    bar(commit, fault || null);
    desk.draft(order());
    rest();
  }

  show();
  board.subject = [view.aircraft[id].at, ...Object.values(paths).flatMap((path) => path.map(({ at }) => at))];
  board.frame();
  const element = h(
    "div",
    { class: "panel" },
    coach(size ? "hand" : head_on ? undefined : "hide").element,
    h("p", { class: "duty" }, situation(view, id)),
    h("div", { class: "held-cards deck" }, cards),
    h("div", { class: "commit" }, sideRow, words, commit),
  );
  return { element, close: () => clearMarks(board) };
}
