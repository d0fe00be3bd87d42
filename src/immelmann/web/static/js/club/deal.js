// A deal's page has the briefing and the seats. From here the game is printed, entered, or played on the screen.

import { badge } from "../art/aircraft.js";
import { question } from "../dialog.js";
import { button, byId, fill, h, primaryButton } from "../dom.js";
import { leaveFor } from "../once.js";
import { paceChoice } from "../pace.js";
import { saveGame } from "../saved_games.js";
import { drawSheet } from "../sortie/sheet.js";
import { capital } from "../words.js";
import { aircraftSheet } from "./aircraft_sheet.js";
import { fetchPilots, flierFields } from "./flier.js";
import {
  ask,
  attempt,
  field,
  fields,
  given,
  link,
  redraw,
  row,
  select,
  setTitle,
  sheet,
  troubleLine,
} from "./parts.js";

const path = `/deals/${encodeURIComponent(given.about)}`;
const [trouble, seats, actions] = [troubleLine(), h("div", { class: "seats" }), h("div", { class: "deal-actions" })];
/** Each change of a seat starts from the one before, so they wait in turn, and so does whatever follows them. */
let lastChange = Promise.resolve();

/** @param {DealHeading} deal */
async function playOnTheScreen({ seats }) {
  const [pace, level] = [
    paceChoice(),
    select(
      given.levels.map((each) => [each, capital(each)]),
      "veteran",
    ),
  ];
  const terms = h(
    "div",
    {},
    h("p", {}, "Each member finds his seat on the Club page of his own device. A guest gets an invite from you."),
    pace.element,
    seats.some(({ member, guest }) => !member && !guest) && field("The computer's level", level),
  );
  if ((await question("Play on the screen", terms, ["Take off", "Cancel"])) !== "Take off") return;
  const { id, invites } = await ask(`${path}/start`, { deadline_days: pace.days(), bot: level.value });
  saveGame({ id, invites, seats: [], coaching: false, aided: false });
  leaveFor(`/games/${id}`);
}

async function discard() {
  if (
    (await question("Discard this deal?", "Nothing has been recorded of it.", ["Keep it", "Discard it"])) !==
    "Discard it"
  )
    return;
  await ask(`${path}/delete`, {});
  leaveFor("/club");
}

/**
 * @param {Member} me
 * @param {ListedMember[]} members
 */
async function show(me, members) {
  /** @type {Deal} */
  const dealt = await ask(path);
  const { deal, view, players } = dealt;
  const mayChange = me.secretary || deal.seats.some(({ member }) => member === me.id);
  await fetchPilots(mayChange ? deal.seats : []);
  drawSheet({ scenario: /** @type {any} */ (view.scenario), opening: view, sheet: dealt.sheet }, players);
  fill(byId("aircraft-sheets"), ...deal.seats.map(({ aircraft }) => aircraftSheet(dealt, aircraft)));
  fill(trouble, dealt.problem && capital(dealt.problem));

  function reseat() {
    lastChange = lastChange.then(() =>
      ask(`${path}/seats`, { seats: deal.seats }).then(
        () => show(me, members),
        async (error) => {
          await fetchPilots(deal.seats).then(drawSeats, drawSeats);
          fill(trouble, `${capital(error.message)}. The seats below are not kept until that is mended.`);
        },
      ),
    );
  }
  function drawSeats() {
    const rows = deal.seats.map((seat) => {
      const { side, type, full_name } = view.aircraft[seat.aircraft];
      const title = h("legend", {}, badge(side), ` ${type}`);
      const fixed = h("p", {}, `${players[seat.aircraft]}, as ${full_name}`);
      return h("fieldset", {}, title, mayChange ? fields(flierFields(seat, members, reseat, "onchange")) : fixed);
    });
    redraw(seats, rows);
  }
  drawSeats();

  /** @param {() => unknown} action */
  const inTurn = (action) => attempt(trouble, () => lastChange.then(action));
  /** @param {boolean} new_sortie */
  const again = (new_sortie) => inTurn(() => ask(`${path}/again`, { new_sortie }).then(() => show(me, members)));
  redraw(
    actions,
    row(
      primaryButton(
        "Print the sheets",
        inTurn(() => print()),
      ),
      mayChange && [
        link("Enter the result", `/club/table#deal=${deal.id}`, "button"),
        button(
          "Play on the screen",
          inTurn(() => playOnTheScreen(deal)),
        ),
      ],
    ),
    mayChange &&
      row(
        dealt.rolled && button("Roll again", again(true)),
        button("Deal again", again(false)),
        button("Discard", inTurn(discard)),
      ),
  );
}

/** @param {AboutClub} club */
export async function draw({ me }) {
  setTitle("Tonight's game");
  if (me) await show(me, await ask("/members"));
  return [actions, trouble, sheet("Seats", seats)];
}
