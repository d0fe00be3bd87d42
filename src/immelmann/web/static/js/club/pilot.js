// A pilot's page has his record, his medals and his log. The secretary corrects him here.

import { reload } from "../addresses.js";
import { medal } from "../career/ribbons.js";
import { button, h } from "../dom.js";
import { leaveFor } from "../once.js";
import { capital, count } from "../words.js";
import {
  ask,
  attempt,
  confirmed,
  day,
  field,
  fields,
  folded,
  form,
  given,
  input,
  link,
  listing,
  NATIONS,
  optionsOf,
  row,
  select,
  setTitle,
  sheet,
  suggestions,
  troubleLine,
} from "./parts.js";
import { statusInWords, statusOf } from "./roster.js";

/** @type {Record<string, string>} */
const FATES = { home: "Came down, and got home", prisoner: "Taken prisoner", dead: "Killed" };

/** @param {{result: string, line: Record<string, any>}} sortie */
function logRow({ result, line }) {
  const notes = [
    !line.mission && "Not a mission, since he neither fired nor was fired on",
    line.victims && `Brought down ${line.victims.join(", ")}`,
    FATES[line.fate],
    line.weeks_wounded && `Wounded, for ${count(line.weeks_wounded, "week")}`,
    line.promoted_to && `Promoted to ${line.promoted_to}`,
    line.medal && `Awarded the ${line.medal}`,
  ];
  const remarks = [line.aircraft, ...notes].filter(Boolean).join(" · ");
  return [[link(line.title, `/club/results/${result}`), h("small", {}, remarks)], day(line.date)];
}

/**
 * @param {RosterLine} line
 * @param {ListedMember[]} members
 * @param {boolean} hasFlown says that he is in the club's results, so he cannot be removed.
 */
function correction({ pilot, member }, members, hasFlown) {
  const text = (/** @type {string} */ value, more = {}) => input("text", value, { maxlength: 40, ...more });
  const number = (/** @type {number} */ value) => input("number", value, { min: 0, max: 100_000, required: true });
  const controls = {
    member: select(optionsOf(members), member),
    name: text(pilot.name, { required: true }),
    nation: select(NATIONS, pilot.nation),
    rank: text(pilot.rank, { list: "ranks" }),
    aircraft: text(pilot.aircraft, { list: "types" }),
    status: select(
      given.statuses.map((each) => [each, statusInWords(each)]),
      pilot.status,
    ),
  };
  const [missions, kills, backOn] = [number(pilot.missions), number(pilot.kills), input("date", pilot.back_on)];
  const [medals, reason] = [text(pilot.medals.join("; "), { maxlength: 1000 }), text("", { maxlength: 200 })];
  const save = async () => {
    await ask(`/pilots/${pilot.id}`, {
      ...Object.fromEntries(Object.entries(controls).map(([key, { value }]) => [key, value])),
      missions: missions.valueAsNumber,
      kills: kills.valueAsNumber,
      back_on: backOn.value || null,
      medals: medals.value.split(";").filter((each) => each.trim()),
      reason: reason.value,
    });
    reload();
  };
  const trouble = troubleLine();
  const remove = attempt(trouble, async () => {
    if (!(await confirmed(`Remove ${pilot.name}?`, "The minutes will say so.", "Keep him", "Remove him"))) return;
    await ask(`/pilots/${pilot.id}/delete`, {});
    leaveFor("/club/roster");
  });
  const terms = fields(
    Object.entries(controls).map(([key, control]) => field(capital(key), control)),
    field("If wounded, until", backOn),
    field("Missions", missions),
    field("Kills", kills),
  );
  return folded(
    "Correct this pilot",
    form(
      "Correct him",
      save,
      terms,
      field("Medals, with semicolons between", medals),
      field("The reason, for the minutes", reason),
    ),
    suggestions("ranks", given.ranks[pilot.nation]),
    suggestions("types", given.types),
    trouble,
    !hasFlown && row(button("Remove him from the roster", remove)),
  );
}

/** @param {AboutClub} club */
export async function draw({ me }) {
  const path = `/pilots/${encodeURIComponent(given.about)}`;
  const [found, log, members] = await Promise.all([
    ask(path),
    listing(`${path}/log`, ["Sortie", "#Flown"], logRow, "He has flown in none of the games that are kept here."),
    me?.secretary && ask("/members"),
  ]);
  /** @type {RosterLine} */
  const line = found;
  const { rank, name, nation, aircraft, missions, kills, medals } = line.pilot;
  setTitle(`${rank} ${name}`);
  const facts = {
    Member: link(line.member_name, `/club/roster#${line.member}`),
    Nation: capital(nation),
    Aircraft: aircraft || "None yet",
    Missions: missions,
    Kills: kills,
    Status: statusOf(line),
  };
  const entries = Object.entries(facts).map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  const decorations = medals.map((each) => h("li", {}, medal(each), each));
  return [
    sheet(
      "Record",
      h("dl", { class: "facts" }, entries),
      medals.length > 0 && h("ul", { class: "decorations" }, decorations),
    ),
    sheet("Log", log),
    members && correction(line, members, !log.matches(".empty")),
  ];
}
