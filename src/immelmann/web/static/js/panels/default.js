// The default panel serves any decision that has no panel of its own. It lists the legal orders.

import { drawFacings, drawPath } from "../board/marks.js";
import { light } from "../board/reach.js";
import { button, disable, fill, h, primaryButton, set } from "../dom.js";
import { label } from "../grid.js";
import { tip } from "./coach.js";
import { makePanel, planWords } from "./layout.js";
import { consequences, describePlan, expectedHits, whereabouts } from "./odds.js";

/** A list that is longer than this gets a box in which to search it. */
const LONGEST_PLAIN_LIST = 20;

/** @type {MakePanel<Preview>} */
export function defaultPanel(context, id, choices) {
  const { view, board } = context;
  const aircraft = view.aircraft[id];
  /** @type {Map<string, {preview: Preview, element: HTMLElement}>} */
  const known = new Map();
  const list = h("div", { class: "shots choices", role: "group", "aria-label": "Legal orders" });
  const words = planWords();
  const confirm = primaryButton("Confirm order", () => chosen && context.play(chosen.order));
  const search = h("input", { type: "text", maxlength: 200, autocapitalize: "off", oninput: find });
  let listed = choices;
  /** @type {Preview | undefined} */
  let chosen;

  /** Return an order's preview and button. The button is made the first time that the order is met. */
  function entry(/** @type {Preview} */ preview) {
    const { order } = preview;
    const moves = whereabouts(preview) !== whereabouts(aircraft);
    const text = () => [
      h("b", {}, order),
      moves && h("small", {}, whereabouts(preview)),
      ...consequences(view, id, preview),
    ];
    const found = known.get(order) ?? { preview, element: button(text(), () => choose(preview)) };
    known.set(order, found);
    return found;
  }

  /** @param {Preview[]} previews */
  function showList(previews, wanted = chosen?.order) {
    listed = previews.map((each) => entry(each).preview);
    list.replaceChildren(...listed.map((each) => entry(each).element));
    const bestFirst = listed.toSorted((a, b) => expectedHits(b.shots) - expectedHits(a.shots));
    const ends = new Map(bestFirst.toReversed().map((each) => [label(each.at), each]));
    ends.delete(label(aircraft.at));
    light(
      board,
      [...ends.values()].map(({ at, shots, exposed_to }) => ({
        at,
        hits: expectedHits(shots),
        harm: expectedHits(exposed_to),
      })),
    );
    choose(listed.find(({ order }) => order === wanted) ?? bestFirst[0]);
  }

  /** @param {Preview | undefined} preview */
  function choose(preview) {
    chosen = preview;
    // Only the chosen order is a stop for the Tab key, so that a long list is quickly passed.
    for (const each of known.values())
      set(each.element, {
        "aria-pressed": String(each.preview === preview),
        tabindex: each.preview === preview ? 0 : -1,
      });
    const fault = preview ? null : "No legal order has been found. Type the start of one.";
    fill(words, preview ? describePlan(view, id, preview) : fault);
    disable(confirm, fault);
    drawFacings(board, [], null);
    if (!preview) return fill(board.plan);
    const { at, facing, altitude, path = [] } = preview;
    // A game's path need not include its last turn, and an order that goes nowhere has no path.
    const ending = path.at(-1)?.step === "exit" ? [] : [{ step: "", cost: 0, at, facing }];
    drawPath(board, id, [...path, ...ending], preview);
    const here = new Map(endingIn(at).map((each) => [each.facing, each]));
    if (here.size > 1) drawFacings(board, [...here.values()], preview);
    board.showHeights({ id, altitude });
    context.draft(preview.order, true);
    // A button that has just been pressed is in view, and must not slide out from under the pointer.
    const { element } = entry(preview);
    if (!element.matches(":hover"))
      requestAnimationFrame(() => list.scrollTo(0, element.offsetTop - list.clientHeight / 3));
  }

  /** @param {Cell} cell */
  const endingIn = (cell) => listed.filter(({ at }) => label(at) === label(cell));

  /** List the orders that have every typed word. The server sends only so many at once, so it is asked for more. */
  async function find() {
    const text = search.value;
    const answers = await Promise.all([
      context.ask("choices", { starting: text }),
      context.ask("preview", { order: text }),
    ]);
    if (!answers[0] || text !== search.value) return;
    const exact = answers[1]?.order ? entry(answers[1]) : null;
    for (const preview of answers[0].previews ?? []) entry(preview);
    const wanted = text.toLowerCase().split(" ");
    const matches = (/** @type {Preview} */ { order }) => wanted.every((word) => order.toLowerCase().includes(word));
    const previews = [...known.values()].map(({ preview }) => preview);
    showList(
      previews.filter((each) => each === exact?.preview || matches(each)),
      exact?.preview.order,
    );
  }

  /** @param {string} order */
  async function take(order) {
    const preview = await context.ask("preview", { order });
    if (preview?.order) showList([...new Set([...listed, entry(preview).preview])], preview.order);
  }

  /** @param {string} key */
  function onKey(key) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step && chosen) choose(listed[listed.indexOf(chosen) + step] ?? chosen);
    if (key === "Enter") confirm.click();
    return Boolean(step) || key === "Enter";
  }

  // Each click on a cell takes the next of the orders that end there.
  board.onPick = (cell, facing) => {
    const ways = facing && chosen ? endingIn(chosen.at).filter((each) => each.facing === facing) : endingIn(cell);
    if (ways.length && chosen) choose(ways[(ways.indexOf(chosen) + 1) % ways.length]);
  };
  showList(choices, context.pending ?? aircraft.sealed?.order);
  board.frameOn([aircraft.at, ...choices.map(({ at }) => at)]);
  const needsSearch = choices.length > LONGEST_PLAIN_LIST || !choices.length;
  const body = [tip("choose"), needsSearch && h("label", { class: "row" }, "Find an order", search), list];
  return { ...makePanel(body, [words, confirm]), onKey, take };
}
