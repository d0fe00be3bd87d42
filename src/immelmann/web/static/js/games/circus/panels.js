// These panels plot a move against a guess at the enemy's, return fire, and give way in a contested hex.

import { drawPath } from "../../board/marks.js";
import { button, fill, h, primaryButton, segments, set } from "../../dom.js";
import { label } from "../../grid.js";
import { tip } from "../../panels/coach.js";
import { firePanelKind } from "../../panels/fire.js";
import { makePanel, planWords, reminder, sentences } from "../../panels/layout.js";
import { MovePanel } from "../../panels/move.js";
import { consequences } from "../../panels/odds.js";
import { customize, height, system } from "../../system.js";
import { aloft, capital, gunTrouble } from "../../words.js";
import { drawOutlook } from "./art.js";
import { MOVE_WORDS } from "./words.js";

const GUESSES = { left: "↰ Left", straight: "↑ Straight", right: "↱ Right", still: "Stays put" };
/** @type {Record<string, string>} */
const SUPPOSING = {
  left: "Your shot supposes that he turns left.",
  straight: "Your shot supposes that he flies straight on.",
  right: "Your shot supposes that he turns right.",
  still: "Your shot is worked out from where he is now.",
};

/**
 * Say what a two-seater's mission asks of it next.
 * @param {View} view
 * @param {string} id
 */
function missionReminder({ aircraft, missions }, id) {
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
  return tasks.length ? reminder(tasks.join(" ")) : null;
}

/** @type {MakePanel<Control>} */
function plotPanel(context, id, controls) {
  const { view } = context;
  let guess = "straight";
  /** @type {PanelContext} */
  const guessing = { ...context, ask: (question, terms) => context.ask(question, { ...terms, guess }) };
  const buttons = Object.entries(GUESSES).map(([name, words]) => {
    const press = async () => {
      guess = name;
      await look();
      panel.refresh();
    };
    return button(words, press, { "data-guess": name });
  });
  const announcement = h("p", { class: "spoken", role: "status" });

  async function look() {
    for (const each of buttons) set(each, { "aria-pressed": String(each.dataset.guess === guess) });
    /** @type {Record<string, Outlook> | undefined} */
    const enemies = (await guessing.ask("outlook"))?.enemies;
    if (!enemies) return;
    drawOutlook(context.board, enemies);
    const ends = Object.entries(enemies).map(
      ([enemy, { move }]) => move && `${view.aircraft[enemy].name} would end in ${label(move.at)}.`,
    );
    announcement.textContent = ends.filter(Boolean).join(" ");
  }

  const quarry = view.aircraft[view.sequence.quarries[id]];
  const tailers = Object.keys(view.sequence.quarries).filter((tailer) => view.sequence.quarries[tailer] === id);
  const unknown = Object.values(view.aircraft).some(
    (each) => each.side !== view.aircraft[id].side && aloft(each) && !each.sealed,
  );
  const aircraft = view.aircraft[id];
  const warnings = [
    ...aircraft.guns.map((gun) => gunTrouble(aircraft, gun)),
    aircraft.reloading_until > view.turn &&
      `Your ${aircraft.drum_fed} gun is reloading until turn ${aircraft.reloading_until + 1}.`,
  ];
  const panel = new MovePanel(guessing, id, controls, {
    words: MOVE_WORDS,
    confirm: "Seal the plot",
    start: aircraft.sealed?.order,
    ready: look(),
    annotate: (drawn) => [unknown && drawn && "shots" in drawn && drawn.shots.length > 0 && SUPPOSING[guess]],
    extras: ({ at, altitude, status }) =>
      view.viewer.map((friend) => {
        const { name, sealed } = view.aircraft[friend];
        const meets =
          friend !== id && status === "flying" && `${sealed?.at} ${sealed?.altitude}` === `${at} ${altitude}`;
        return meets && h("p", { class: "loss" }, `Your ${name} ends here too: one chance in six of a collision.`);
      }),
    above: [
      sentences("p", "loss", warnings),
      quarry?.sealed &&
        reminder(`You are tailing ${quarry.name}, whose plot is `, h("code", {}, quarry.sealed.order), "."),
      tailers.map((tailer) => reminder(`${view.aircraft[tailer].name} is on your tail, and will see this plot.`)),
      missionReminder(view, id),
      h(
        "div",
        { class: "guess", role: "group", "aria-label": "Guess the enemy's move", hidden: !unknown },
        h("span", {}, "Guess his move"),
        h("div", { class: "segments guesses" }, buttons),
        announcement,
      ),
    ],
  });
  return panel;
}

/**
 * Say who is firing at an aircraft, and which of its own guns have already fired.
 * @param {View} view
 * @param {string} id
 */
function underFire({ aircraft, sequence }, id) {
  const attackers = new Set(sequence.declared.filter(({ target }) => target === id).map(({ firer }) => firer));
  if (!attackers.size) return null;
  const names = new Intl.ListFormat("en-GB").format([...attackers].map((firer) => aircraft[firer].name));
  const spent = sequence.declared
    .filter(({ firer }) => firer === id)
    .map(({ gun, target }) => ` Your ${gun} gun is already firing at ${aircraft[target].name}.`);
  const rule = "You may fire back at an attacker, with any gun that has not fired.";
  return reminder(`You are under fire from ${names}. ${rule}`, ...spent);
}

const choosingTargets = firePanelKind(({ sequence }) => (sequence.phase === "return" ? "return fire" : "fire"));

/** @type {PanelKind["make"]} */
function firePanel(context, id, choices) {
  const panel = choosingTargets.make(context, id, choices);
  panel.element.prepend(underFire(context.view, id) ?? "");
  return panel;
}

/** @type {MakePanel<Preview & {from: Cell}>} */
function giveWayPanel(context, id, ways) {
  const { view, board } = context;
  const words = planWords();
  let [chosen] = ways;
  const buttons = ways.map((way) =>
    button(`${capital(way.order)}: ${label(way.at)} ${system.facing(way.facing)}`, () => pick(way)),
  );

  /** @param {Preview & {from: Cell}} way */
  function pick(way) {
    chosen = way;
    for (const [index, each] of buttons.entries()) set(each, { "aria-pressed": String(ways[index] === way) });
    drawPath(board, id, way.path, way, way.from);
    const lines = consequences(view, id, way);
    fill(words, lines.length ? lines : "No shot, and no fire drawn.");
  }

  pick(chosen);
  board.onPick = (hex) => pick(ways.find(({ at }) => label(at) === label(hex)) ?? chosen);
  board.frameOn([chosen.from, ...ways.map(({ at }) => at)]);
  return makePanel(
    [tip("give-way"), h("p", {}, view.log.findLast(({ kind }) => kind === "contest")?.text), segments("Side", buttons)],
    [words, primaryButton("Turn away", () => context.play(chosen.order))],
  );
}

customize({
  panels: {
    plot: { question: "controls", title: "your plot", make: plotPanel },
    fire: { ...choosingTargets, make: firePanel },
    "give-way": { question: "choices", title: "give way", make: giveWayPanel },
  },
});
