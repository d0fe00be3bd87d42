// Plotting in secret: a move made against a guess at the enemy's. And giving way in a contested hex.

import { clearMarks, drawOutlook, drawPath } from "../board/marks.js";
import { button, fill, h, set } from "../dom.js";
import { label } from "../grid.js";
import { height, system } from "../system.js";
import { aloft, capital } from "../words.js";
import { coach } from "./coach.js";
import { MovePanel } from "./move.js";
import { consequences } from "./odds.js";

const GUESSES = { left: "↰ Left", straight: "↑ Straight", right: "↱ Right", still: "Stays put" };

/**
 * What a two-seater's mission asks of it next.
 * @param {View} view
 * @param {string} id
 */
function errand({ aircraft, missions }, id) {
  const { side, observer, observer_dead, photographs } = aircraft[id];
  const mission = missions.find((each) => each.targets && each.side === side);
  if (!mission || !observer) return null;
  const wanted = Object.entries(observer_dead ? {} : (mission.targets ?? {}))
    .filter(([name]) => !photographs.includes(name))
    .map(([name, at]) => `${name} (${label(at)})`);
  const tasks = [
    wanted.length > 0 &&
      `Fly over ${wanted.join(" and ")} in a straight, level plot at ${height(mission.highest)} or lower.`,
    photographs.length > 0 && `Leave by the ${side === "allied" ? "north" : "south"} edge to score your photographs.`,
  ].filter(Boolean);
  return tasks.length ? h("p", { class: "duty" }, tasks.join(" ")) : null;
}

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {Control[]} controls
 * @returns {Panel}
 */
export function plotPanel(desk, id, controls) {
  const { view } = desk;
  let guess = "straight";
  /** @type {Desk} */
  const guessing = { ...desk, ask: (question, terms) => desk.ask(question, { ...terms, guess }) };
  const buttons = Object.entries(GUESSES).map(([name, words]) => {
    const press = async () => {
      guess = name;
      await look();
      panel.refresh();
    };
    return button(words, press, { "data-guess": name });
  });
  const told = h("p", { class: "unseen", role: "status" });

  async function look() {
    for (const each of buttons) set(each, { "aria-pressed": String(each.dataset.guess === guess) });
    /** @type {Record<string, Outlook> | undefined} */
    const enemies = (await guessing.ask("outlook"))?.enemies;
    if (!enemies) return;
    drawOutlook(desk.board, enemies);
    const ends = Object.entries(enemies).map(
      ([enemy, { move }]) => move && `${view.aircraft[enemy].name} would end in ${label(move.at)}.`,
    );
    told.textContent = ends.filter(Boolean).join(" ");
  }

  const quarry = view.aircraft[view.sequence.quarries[id]];
  const tailers = Object.keys(view.sequence.quarries).filter((tailer) => view.sequence.quarries[tailer] === id);
  const unknown = Object.values(view.aircraft).some(
    (each) => each.side !== view.aircraft[id].side && aloft(each) && !each.sealed,
  );
  const panel = new MovePanel(guessing, id, controls, {
    confirm: "Seal the plot",
    start: view.aircraft[id].sealed?.order,
    ready: look(),
    annex: ({ at, altitude, status }) =>
      view.viewer.map((friend) => {
        const { name, sealed } = view.aircraft[friend];
        const meets =
          friend !== id && status === "flying" && `${sealed?.at} ${sealed?.altitude}` === `${at} ${altitude}`;
        return meets && h("p", { class: "loss" }, `Your ${name} ends here too: one chance in six of a collision.`);
      }),
    above: [
      quarry?.sealed &&
        h(
          "p",
          { class: "duty" },
          `You are tailing ${quarry.name}, whose plot is `,
          h("code", {}, quarry.sealed.order),
          ".",
        ),
      ...tailers.map((tailer) =>
        h("p", { class: "duty" }, `${view.aircraft[tailer].name} is on your tail, and will see this plot.`),
      ),
      errand(view, id),
      h(
        "fieldset",
        { class: "guess", hidden: !unknown },
        h("legend", {}, "Guess the enemy's move"),
        h("div", { class: "segments guesses" }, buttons),
        told,
      ),
    ],
  });
  return panel;
}

/**
 * @param {Desk} desk
 * @param {string} id
 * @param {(Preview & {from: Hex})[]} ways
 * @returns {Panel}
 */
export function giveWayPanel(desk, id, ways) {
  const { view, board } = desk;
  const words = h("p", { class: "plan-words", role: "status" });
  let [chosen] = ways;
  const buttons = ways.map((way) =>
    button(`${capital(way.order)}: ${label(way.at)} ${system.facing(way.facing)}`, () => pick(way)),
  );

  /** @param {Preview & {from: Hex}} way */
  function pick(way) {
    chosen = way;
    for (const [index, each] of buttons.entries()) set(each, { "aria-pressed": String(ways[index] === way) });
    drawPath(board, id, way.path, way, way.from);
    const lines = consequences(view, id, way);
    fill(words, lines.length ? lines : "No shot, and no fire drawn.");
  }

  pick(chosen);
  board.onPick = (hex) => pick(ways.find(({ at }) => label(at) === label(hex)) ?? chosen);
  board.subject = [chosen.from, ...ways.map(({ at }) => at)];
  board.frame();
  const element = h(
    "div",
    { class: "panel" },
    coach("give-way").element,
    h("p", {}, view.log.filter(({ kind }) => kind === "contest").at(-1)?.text),
    h("div", { class: "segments", role: "group", "aria-label": "Side" }, buttons),
    h(
      "div",
      { class: "commit" },
      words,
      button("Turn away", () => desk.play(chosen.order), { class: "primary" }),
    ),
  );
  return { element, close: () => clearMarks(board) };
}
