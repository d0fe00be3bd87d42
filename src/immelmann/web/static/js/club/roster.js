// The roster's page lists the pilots, enlists new ones, and imports and exports the club's files.

import { here, linkTo, rename } from "../addresses.js";
import { ribbon } from "../career/ribbons.js";
import { fill, h } from "../dom.js";
import { capital, count } from "../words.js";
import {
  ask,
  attempt,
  day,
  doneLine,
  field,
  fields,
  folded,
  form,
  given,
  inAList,
  input,
  link,
  listing,
  manualLink,
  NATIONS,
  optionsOf,
  redraw,
  row,
  select,
  setTitle,
  sheet,
  suggestions,
  troubleLine,
} from "./parts.js";

const MOST_MEGABYTES = 4;

/** @param {ClubPilot} pilot The highest award is worn first. */
export const pilotName = ({ id, rank, name, medals }) =>
  h(
    "span",
    { class: "pilot-name" },
    link(`${rank} ${name}`, `/club/pilots/${id}`),
    " ",
    medals.toReversed().map(ribbon),
  );

/** @param {string} status */
export const statusInWords = (status) => (status === "flying" ? "Fit to fly" : capital(status));

/** @param {RosterLine} line */
export function statusOf({ pilot, flying_in }) {
  if (pilot.status === "flying" && flying_in) return "In the air";
  return pilot.back_on ? `Wounded, until ${day(pilot.back_on)}` : statusInWords(pilot.status);
}

/** @param {string} member is a member's id, or is empty for everyone. */
const pilotsOf = (member) =>
  listing(
    `/pilots?of=${encodeURIComponent(member)}`,
    ["Pilot", "#Missions", "#Kills", "Status"],
    (/** @type {RosterLine} */ line) => {
      const { pilot } = line;
      const about = [line.member_name, capital(pilot.nation), pilot.aircraft].filter(Boolean).join(" · ");
      return [[pilotName(pilot), h("small", {}, about)], pilot.missions, h("b", {}, pilot.kills), statusOf(line)];
    },
    "There are no pilots here yet.",
  );

/**
 * @param {Member} me
 * @param {ListedMember[]} members
 * @param {(member: string) => unknown} showPilots
 */
function enlisting(me, members, showPilots) {
  const whose = me.secretary ? members.filter(({ active }) => active) : [me];
  const member = select(optionsOf(whose), me.id);
  const nation = select(NATIONS, "british");
  const name = input("text", "", { maxlength: 40, placeholder: "Invent one for me" });
  const aircraft = input("text", "", { maxlength: 40, list: "types" });
  const done = doneLine();
  const enlist = async () => {
    const asked = { member: member.value, nation: nation.value, name: name.value, aircraft: aircraft.value };
    const { pilot } = await ask("/pilots", asked);
    name.value = "";
    fill(done, `${pilot.rank} ${pilot.name} has joined.`);
    await showPilots(member.value);
  };
  const terms = [
    field("For", member),
    field("Nation", nation),
    field("His name", name),
    field("His aircraft", aircraft),
  ];
  return folded(
    "Enlist a new pilot",
    form("Enlist him", enlist, fields(terms), suggestions("types", given.types), done),
  );
}

/** @param {() => Promise<unknown>} showEveryone */
function importing(showEveryone) {
  const [trouble, done] = [troubleLine(), h("div", { role: "status" })];
  const send = attempt(trouble, async () => {
    const file = chooser.files?.[0];
    fill(done);
    if (!file) return;
    if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`The file is over the limit of ${MOST_MEGABYTES} MB.`);
    const content = new Blob([await file.arrayBuffer()]);
    chooser.value = "";
    const answer = await ask(`/roster?name=${encodeURIComponent(file.name)}`, content).catch((error) => {
      throw new Error(`The file was refused.\n${error.message}`);
    });
    const { added, corrected, unchanged, new_members: joined, warnings } = answer;
    await showEveryone();
    fill(
      done,
      h("p", { class: "done" }, `${count(added, "pilot")} added, ${corrected} corrected, ${unchanged} unchanged.`),
      joined.length > 0 &&
        h("p", {}, `New members: ${inAList(joined)}. `, link("Issue their links", "/club/members"), "."),
      h("ul", {}, ...warnings.map((/** @type {string} */ each) => h("li", {}, each))),
    );
    done.scrollIntoView({ block: "nearest" });
  });
  /** @type {HTMLInputElement} */
  const chooser = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", onchange: send });
  const columns = "Its headings are member, pilot, nation, rank, aircraft, missions, kills and status. ";
  const note = h(
    "small",
    {},
    columns,
    "If anything in it is wrong, nothing changes. ",
    manualLink("More about the file", "club#roster-files"),
    ".",
  );
  return [field("Import a CSV or .xlsx file", chooser), note, trouble, done];
}

/** @param {AboutClub} club */
export async function draw({ me }) {
  setTitle("Roster");
  const [chooser, pilots] = [h("div", { class: "fields" }), h("div")];
  /** @param {string} member */
  async function showPilots(member) {
    rename(`/club/roster${member && `#${member}`}`);
    const [members, shown] = await Promise.all([ask("/members"), pilotsOf(member)]);
    redraw(chooser, field("The pilots of", select([["", "Everyone"], ...optionsOf(members)], member, showPilots)));
    fill(pilots, shown);
    return members;
  }
  const members = await showPilots(here().hash.slice(1));
  const download = (/** @type {string} */ kind) =>
    h("a", { class: "button", href: linkTo(`/api/club/roster.${kind}`), download: true }, `Export as .${kind}`);
  return [
    h("section", { class: "sheet", "aria-label": "Pilots" }, chooser, pilots),
    me && enlisting(me, members, showPilots),
    me && sheet("Files", me.secretary && importing(() => showPilots("")), row(download("csv"), download("xlsx"))),
  ];
}
