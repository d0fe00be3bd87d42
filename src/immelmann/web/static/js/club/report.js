// The after-action report is one page for the newsletter. The secretary corrects a result from here.

import { reload } from "../addresses.js";
import { badge } from "../art/aircraft.js";
import { question } from "../dialog.js";
import { button, fill, h, primaryButton } from "../dom.js";
import { leaveFor } from "../once.js";
import { capital, rounded, SIDES } from "../words.js";
import { flightMap } from "./flight_map.js";
import {
  ask,
  attempt,
  confirmed,
  eventOptions,
  everyEvent,
  field,
  fields,
  folded,
  form,
  given,
  input,
  link,
  reasonInput,
  row,
  select,
  setTitle,
  table,
  troubleLine,
} from "./parts.js";

const [SMALLEST_TYPE, LARGEST_TYPE] = [5, 11];

/**
 * @param {AfterActionReport} report
 * @param {boolean} isStored says that its pilots are on the roster, and that the numbers are those of its map.
 */
export function scoreTable({ crews, flights, side_scores }, isStored) {
  const rows = crews.map(({ side, name, pilot, player, type, fate, kills, points, scores }, index) => {
    const who = isStored && pilot ? link(name, `/club/pilots/${pilot}`) : name;
    const reasons = scores.map(([reason, each]) => `${reason}: ${rounded(each)}`).join(" · ");
    return [
      [
        badge(side),
        flights ? ` ${index + 1}. ` : " ",
        h("b", {}, who),
        `${player === name ? "" : ` (${player})`}, ${type}. ${capital(fate)}.`,
        h("small", {}, reasons),
      ],
      kills,
      h("b", {}, rounded(points)),
    ];
  });
  return h("div", {}, table(["Pilot and fate", "#Kills", "#Points"], rows), h("small", {}, side_scores.join(" ")));
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
const part = (title, lines) =>
  lines.length > 0 && [h("h3", {}, title), h("ul", {}, ...lines.map((each) => h("li", {}, each)))];

/**
 * @param {string} text
 * @param {HTMLElement} done
 */
async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    fill(done, "The report is copied.");
  } catch {
    // A browser offers its clipboard only to a secure site, which a club's own server may not be.
    /** @type {HTMLTextAreaElement} */
    const area = h("textarea", { readonly: true, rows: 14, onfocus: () => area.select() }, text);
    await question("The report as text", field("Select all of it, and copy it", area), ["Close"]);
  }
}

/**
 * Lay the report out for paper while it is printed, in the largest type that keeps it to one page.
 * @param {HTMLElement} page
 */
function fitWhenPrinted(page) {
  addEventListener("beforeprint", () => {
    page.classList.add("on-paper");
    for (let points = LARGEST_TYPE; points >= SMALLEST_TYPE; points -= 0.25) {
      page.style.fontSize = `${points}pt`;
      if (page.scrollHeight <= page.clientHeight) break;
    }
  });
  addEventListener("afterprint", () => {
    page.classList.remove("on-paper");
    page.style.fontSize = "";
  });
}

/**
 * @param {AfterActionReport} report
 * @param {ClubEvent[]} events
 */
function correction(report, events) {
  const path = `/results/${report.id}`;
  const [title, played] = [
    input("text", report.title, { maxlength: 200, required: true }),
    input("date", report.played, { required: true }),
  ];
  const event = select(eventOptions(events), report.event?.id ?? "");
  const winner = select([["", "A draw"], ...Object.entries(SIDES)], report.winner);
  const points = report.crews.map((crew) => ({
    crew,
    typed: input("number", rounded(crew.points), { step: "any", required: true }),
  }));
  const reason = reasonInput();
  const save = async () => {
    const changed = points.filter(({ crew, typed }) => typed.valueAsNumber !== rounded(crew.points));
    await ask(path, {
      title: title.value,
      played: played.value,
      event: event.value || null,
      winner: winner.value || null,
      points: Object.fromEntries(changed.map(({ crew, typed }) => [crew.aircraft, typed.valueAsNumber])),
      reason: reason.value,
    });
    reload();
  };
  const trouble = troubleLine();
  const strikeOut = attempt(trouble, async () => {
    if (!reason.reportValidity()) return;
    const warning = "Its missions, kills, fates and points are all taken back, and this report is gone for good.";
    if (!(await confirmed("Strike out this result?", warning, "Keep it", "Strike it out"))) return;
    await ask(`${path}/delete`, { reason: reason.value });
    leaveFor("/club");
  });
  const terms = [
    fields(field("Title", title), field("Played on", played), field("Counts towards", event), field("Winner", winner)),
    fields(points.map(({ crew, typed }) => field(`Points of ${crew.name}`, typed))),
    h("small", {}, "A change of points here does not change the winner or the roster."),
    field("The reason, for the minutes", reason),
  ];
  const reopen = report.form && link("Correct the hits and fates", `/club/table#result=${report.id}`, "button");
  return folded(
    "Correct this result",
    form("Correct it", save, terms),
    trouble,
    row(reopen, button("Strike it out", strikeOut)),
  );
}

/** @param {AboutClub} club */
export async function draw({ me, settings }) {
  /** @type {[AfterActionReport, ClubEvent[]]} */
  const [report, events] = await Promise.all([
    ask(`/results/${encodeURIComponent(given.about)}`),
    me?.secretary ? everyEvent() : [],
  ]);
  const { event, flights, rolls } = report;
  setTitle("After-action report");
  const done = h("span", { class: "done", role: "status" });
  const actions = row(
    primaryButton("Print", () => print()),
    button("Copy as text", () => copy(report.text, done)),
    report.has_replay && link("Replay", `/games/${report.id}/replay`, "button"),
    done,
  );
  const page = h(
    "article",
    { class: "sheet after-action" },
    h("p", { class: "club-name" }, settings?.name),
    h("h2", {}, report.title),
    h("p", {}, report.occasion, event && [" Part of ", link(event.name, `/club/events/${event.id}`), "."]),
    h("p", { class: "verdict" }, report.verdict),
    flights && flightMap(report, flights),
    scoreTable(report, true),
    report.kills.length > 0 &&
      h("small", {}, "Each kill is credited to one man (K2), though others may have its points."),
    part("Kills", report.kills.length ? report.kills.map(({ text }) => text) : ["Nobody went down."]),
    part("Afterwards", report.honours),
    part("Corrections", report.corrections),
  );
  fitWhenPrinted(page);
  return [
    actions,
    page,
    rolls.length > 0 &&
      folded("The dice for fates, ranks and medals", h("ul", {}, ...rolls.map((each) => h("li", {}, each)))),
    me?.secretary && correction(report, events),
  ];
}
