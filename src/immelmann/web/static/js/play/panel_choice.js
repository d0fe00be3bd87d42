// This module chooses the panel that a view calls for: the debrief, a decision, a handover or a wait.

import { drawSealed } from "../board/marks.js";
import { button, byId, fill, h } from "../dom.js";
import { refreshStandings } from "../logbook/standings.js";
import { momentDrawer } from "../moments.js";
import { deadline } from "../multiplayer/correspondence.js";
import { notifyOfMove } from "../multiplayer/notifications.js";
import { markPad, personFlying } from "../pads.js";
import { debrief, verdict } from "../panels/debrief.js";
import { defaultPanel } from "../panels/default.js";
import { hint } from "../panels/hint.js";
import { recentEvents } from "../panels/recent.js";
import { rollCall } from "../panels/roll_call.js";
import { awardForm } from "../panels/score.js";
import { system } from "../system.js";
import { clocks, hintBox } from "./company.js";
import { actAs, host, id, mine, owing, seat, seats, view } from "./connection.js";
import { handOver } from "./handover.js";
import { panelContext } from "./orders.js";
import { animation, board, clearPanel, generation, setPanel } from "./screen.js";
import { recover, settle } from "./updates.js";

export async function choosePanel() {
  const [aircraft] = owing();
  const waitedFor = seats.find((other) => other.aircraft.some((each) => each in view.waiting));
  if (view.outcome) showDebrief();
  else if (aircraft) await showDecision(aircraft);
  else if (waitedFor) await handOver(waitedFor);
  else showWait();
}

/** Return what each mission asks for next. */
const prompts = () => view.missions.map(({ prompt }) => (prompt ? h("p", { class: "prompt" }, prompt) : null));

function showDebrief() {
  // If the server is away, the logbook asks again when it is next opened.
  if (mine) refreshStandings([mine]).catch(() => {});
  const showUpTo = momentDrawer({ id, token: seat?.token, eyes: "mine" }, view, board);
  const token = view.page.actions.includes("award") && host;
  const award = token && awardForm(view, (body) => actAs(token, body));
  setPanel(verdict(view, mine), debrief(id, view, animation, mine, showUpTo, award));
  settle();
}

/** @param {string} aircraft */
async function showDecision(aircraft) {
  const begun = clearPanel();
  const { kind } = view.decisions[aircraft];
  const context = panelContext(aircraft);
  /** @type {PanelKind} */
  const usual = { question: "choices", title: kind.replaceAll(/[-_]/g, " "), make: defaultPanel };
  const { question, title, make } = system.panels[view.page.panel] ?? usual;
  const answer = question ? await context.ask(question) : {};
  if (begun !== generation) return;
  if (!answer || answer.refusal) return recover();
  const hasNoChoice = answer.previews?.length === 1 && !answer.previews[0].shots.length;
  if (hasNoChoice && system.isAskedForShow?.(view.aircraft[aircraft])) {
    setPanel("In the air", null);
    return context.play(answer.previews[0].order);
  }
  board.show(board.snapshot, { active: aircraft });
  drawSealed(board, view, aircraft);
  markPad(aircraft);
  notifyOfMove(id, view.scenario.title);
  const made = make(context, aircraft, answer.controls ?? answer.previews);
  fill(hintBox, hint(context, made, aircraft, kind));
  setPanel(
    `${view.aircraft[aircraft].name}: ${typeof title === "string" ? title : title(view, aircraft)}`,
    made,
    kind === "move" && prompts(),
    hintBox,
    rollCall(view),
    clocks.show(view),
    deadline(view),
    aircraftTabs(aircraft),
  );
  settle();
}

/** @param {string} active */
function aircraftTabs(active) {
  const tabs = Object.entries(view.decisions).map(([each, { submitted }]) =>
    button(`${view.aircraft[each].name}${submitted ? " ✓" : ""}`, () => showDecision(each), {
      "aria-pressed": String(each === active),
    }),
  );
  return (
    tabs.length > 1 && h("div", { class: "tabs", role: "group", "aria-label": "Your aircraft, in any order" }, tabs)
  );
}

/** Return the heading of a wait, with the names of the people who are waited for. */
function waitingFor() {
  const names = Object.keys(view.waiting).map((aircraft) => {
    const [person, { name }] = [personFlying(aircraft), view.aircraft[aircraft]];
    return person ? `${person} (${name})` : name;
  });
  return `Waiting for ${names.join(", ")}`;
}

/** This is the generation in which the panel last showed a wait. */
let waited = -1;
addEventListener(
  "pilots",
  () => waited === generation && byId("orders").querySelector("h2")?.replaceChildren(waitingFor()),
);

function showWait() {
  waited = generation;
  const changes = Object.keys(view.decisions).map((aircraft) => {
    const { name, sealed } = view.aircraft[aircraft];
    const words = [`Change ${name}'s order`, sealed && h("code", {}, ` ${sealed.order}`)];
    return button(words, () => showDecision(aircraft));
  });
  setPanel(
    waitingFor(),
    null,
    !seats.length && h("p", {}, "You are watching."),
    prompts(),
    rollCall(view),
    clocks.show(view),
    deadline(view),
    changes,
    recentEvents(view),
  );
  settle();
}
