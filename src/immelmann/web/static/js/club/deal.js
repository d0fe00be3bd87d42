// A deal's page has the briefing and the seats. From here the game is printed, entered, or played on the screen.

import { badge } from "../art/aircraft.js";
import { button, byId, fill, h, primaryButton } from "../dom.js";
import { leaveFor } from "../once.js";
import { paceChoice } from "../pace.js";
import { saveGame } from "../saved_games.js";
import { drawSheet } from "../sortie/sheet.js";
import { capital } from "../words.js";
import { aircraftSheet } from "./aircraft_sheet.js";
import { fetchPilots, flierFields, NO_NAME_YET, sideOf } from "./flier.js";
import {
  accepted,
  ask,
  attempt,
  confirmed,
  eventOptions,
  everyEvent,
  field,
  fields,
  given,
  redraw,
  row,
  select,
  setTitle,
  sheet,
  troubleLine,
} from "./parts.js";

const path = `/deals/${encodeURIComponent(given.about)}`;

/**
 * If a seat has just been given to a member who has another, put the man whom he replaces in that one.
 * A member who takes over from the computer on his own side flies both aircraft.
 * @param {Flier[]} seats
 * @param {Flier} seat
 * @param {Flier} replaced is the seat as it was.
 */
function changePlaces(seats, seat, replaced) {
  const former = seat.member && seats.find((each) => each !== seat && each.member === seat.member);
  if (!former) return;
  const isSameSide = sideOf(former) === sideOf(seat);
  if (isSameSide && !replaced.member && !replaced.guest) return;
  /** @param {Flier} flier A man who changes sides cannot take his pilot, and the server deals him another. */
  const moved = ({ member, guest, pilot, new_pilot }) =>
    isSameSide ? { member, guest, pilot, new_pilot } : { member, guest, pilot: null, new_pilot: "" };
  Object.assign(seat, moved(former));
  Object.assign(former, moved(replaced));
}

/** @param {Flier[]} seats */
async function playOnTheScreen(seats) {
  const levels = given.levels.map((each) => [each, capital(each)]);
  const [pace, level] = [paceChoice(), select(levels, "veteran")];
  const terms = h(
    "div",
    {},
    h("p", {}, "Each member finds his seat on the Club page of his own device. A guest gets an invite from you."),
    pace.element,
    seats.some(({ member, guest }) => !member && !guest) && field("The computer's level", level),
  );
  if (!(await accepted("Play on the screen", terms, "Take off"))) return;
  const { id, invites } = await ask(`${path}/start`, { deadline_days: pace.days(), bot: level.value });
  saveGame({ id, invites, seats: [], coaching: false, aided: false });
  leaveFor(`/games/${id}`);
}

async function discard() {
  if (!(await confirmed("Discard this deal?", "Nothing has been recorded of it.", "Keep it", "Discard it"))) return;
  await ask(`${path}/delete`, {});
  leaveFor("/club");
}

/** @param {SignedIn} club */
export async function draw({ me }) {
  setTitle("Tonight's game");
  const [members, events] = await Promise.all([ask("/members"), everyEvent()]);
  const [trouble, seatList] = [troubleLine(), h("div", { class: "seats" })];
  /** @type {Deal} */
  let dealt;
  /** This says why the server has refused the seats that are shown, if it has. */
  let refusal = "";
  /** Each change of a seat starts from the one before, so they wait in turn, and so does whatever follows them. */
  let lastChange = Promise.resolve();
  const mayChange = () => me.secretary || dealt.deal.seats.some(({ member }) => member === me.id);

  async function show(withSeats = true) {
    dealt = await ask(path);
    refusal = "";
    const { deal, view, players, problem } = dealt;
    await fetchPilots(mayChange() ? deal.seats : []);
    drawSheet({ scenario: /** @type {any} */ (view.scenario), opening: view, sheet: dealt.sheet }, players);
    fill(byId("aircraft-sheets"), ...deal.seats.map(({ aircraft }) => aircraftSheet(dealt, aircraft)));
    fill(trouble, problem && capital(problem));
    if (withSeats) drawSeats();
    for (const each of [enter, play, changes, howToSwap, eventField]) each.hidden = !mayChange();
    event.value = deal.event ?? "";
    rollAgain.hidden = !dealt.rolled;
  }

  /**
   * @param {Flier[]} seats
   * @param {boolean} isOnlyAName leaves the seats' controls alone, since the player has gone on to the next one.
   */
  async function reseat(seats, isOnlyAName) {
    try {
      await ask(`${path}/seats`, { seats });
      await show(!isOnlyAName);
    } catch (error) {
      refusal = `${capital(/** @type {Error} */ (error).message)}. The seats below are not kept until that is mended.`;
      await fetchPilots(seats).then(drawSeats, drawSeats);
      fill(trouble, refusal);
      trouble.scrollIntoView({ block: "nearest" });
    }
  }

  function drawSeats() {
    const { deal, view, players } = dealt;
    const rows = deal.seats.map((seat) => {
      /** @type {FlierChanged} */
      function changed(what, before) {
        if (what === "player") changePlaces(deal.seats, seat, before);
        const isOnlyAName = what === "name" && ![seat.guest, seat.new_pilot].includes(NO_NAME_YET);
        lastChange = lastChange.then(() => reseat(deal.seats, isOnlyAName));
      }
      const { side, type, full_name } = view.aircraft[seat.aircraft];
      const who = mayChange()
        ? fields(flierFields(seat, members, changed, "onchange"))
        : h("p", {}, players[seat.aircraft], seat.member && `, as ${full_name}`);
      return h("fieldset", {}, h("legend", {}, badge(side), ` ${type}`), who);
    });
    redraw(seatList, rows);
  }

  /** @param {() => unknown} action */
  const inTurn = (action) => attempt(trouble, () => lastChange.then(action));
  /** @param {() => unknown} action must not go on with other seats than those that are shown. */
  const onceSeated = (action) => inTurn(() => (refusal ? Promise.reject(new Error(refusal)) : action()));
  /** @param {boolean} new_sortie */
  const again = (new_sortie) => inTurn(() => ask(`${path}/again`, { new_sortie }).then(() => show()));
  const printSheets = onceSeated(() => print());
  const openForm = onceSeated(() => leaveFor(`/club/table#deal=${dealt.deal.id}`));
  const takeOff = onceSeated(() => playOnTheScreen(dealt.deal.seats));
  // The buttons are made only once, so a press is not lost when a typed name is kept just before it.
  const [enter, play] = [button("Enter the result", openForm), button("Play on the screen", takeOff)];
  const rollAgain = button("Roll again", again(true));
  const changes = row(rollAgain, button("Deal again", again(false)), button("Discard", inTurn(discard)));
  const howToSwap = h("small", {}, "To swap two players, choose one of them in the other's seat.");
  const changeEvent = inTurn(() => ask(`${path}/event`, { event: event.value || null }).then(() => show(false)));
  /** @type {HTMLSelectElement} */
  const event = select(eventOptions(events), "", changeEvent);
  const eventField = fields(field("Counts towards", event));
  await show();
  return [
    h("div", { class: "deal-actions" }, row(primaryButton("Print the sheets", printSheets), enter, play), changes),
    trouble,
    sheet("Seats", howToSwap, seatList, eventField),
  ];
}
