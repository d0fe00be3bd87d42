// These controls say who flies one aircraft, and with which of his pilots.

import { count } from "../words.js";
import { ask, field, input, optionsOf, select } from "./parts.js";

const [GUEST, NEW_PILOT] = ["guest", "new"];
/** This stands for a name that is still to be given. In a deal, the server then invents one for a new pilot. */
export const NO_NAME_YET = " ";

/** @type {Map<string, RosterLine[]>} This has the fit pilots of each member who has been asked about. */
const fitPilots = new Map();
/** @type {Map<string, ClubPilot>} This has those pilots by their ids, and any unfit one who has a seat. */
const knownPilots = new Map();

/** @param {Flier} flier */
export const sideOf = ({ nation }) => (nation === "german" ? "german" : "allied");

/** @param {Flier[]} fliers */
export async function fetchPilots(fliers) {
  const members = new Set(fliers.flatMap(({ member }) => (member && !fitPilots.has(member) ? [member] : [])));
  await Promise.all([...members].map(async (id) => fitPilots.set(id, await ask(`/members/${id}/fit-pilots`))));
  for (const { pilot } of [...fitPilots.values()].flat()) knownPilots.set(pilot.id, pilot);
  const unfit = fliers.filter(({ pilot }) => pilot && !knownPilots.has(pilot));
  // A request fails if its pilot has been removed from the roster.
  for (const answer of await Promise.allSettled(unfit.map(({ pilot }) => ask(`/pilots/${pilot}`)))) {
    if (answer.status === "fulfilled") knownPilots.set(answer.value.pilot.id, answer.value.pilot);
  }
}

/** @param {Flier} flier */
export const pilotOf = ({ pilot }) => knownPilots.get(pilot ?? "");

/**
 * Return the pilots who could take this seat, with those of its nation first.
 * @param {Flier} flier
 */
export const pilotsFor = (flier) =>
  (fitPilots.get(flier.member ?? "") ?? [])
    .map(({ pilot }) => pilot)
    .filter(({ nation }) => (nation === "german") === (flier.nation === "german"))
    .sort((a, b) => Number(b.nation === flier.nation) - Number(a.nation === flier.nation));

/** @param {Flier} flier */
function pilotOptions(flier) {
  const options = pilotsFor(flier).map(({ id, name, missions, kills }) => [
    id,
    `${name} (${count(missions, "mission")}, ${count(kills, "kill")})`,
  ]);
  if (flier.pilot && !options.some(([id]) => id === flier.pilot)) {
    const unfit = pilotOf(flier);
    options.unshift([flier.pilot, unfit ? `${unfit.name} (now ${unfit.status})` : "A pilot who has been removed"]);
  }
  return [...options, [NEW_PILOT, "A new pilot"]];
}

/**
 * Return the fields for a flier, which change it in place. `fetchPilots` must have been given it.
 * @param {Flier} flier
 * @param {ListedMember[]} members
 * @param {FlierChanged} changed
 * @param {string} typing is the event on which a typed name is taken up.
 */
export function flierFields(flier, members, changed, typing = "oninput") {
  /**
   * @param {Parameters<FlierChanged>[0]} what
   * @param {Partial<Flier>} change
   */
  function take(what, change) {
    const before = { ...flier };
    Object.assign(flier, change);
    changed(what, before);
  }
  /** @param {"guest" | "new_pilot"} key */
  function nameField(key) {
    const takeName = () => take("name", { [key]: typed.value.trim() || NO_NAME_YET });
    /** @type {HTMLInputElement} */
    const typed = input("text", flier[key].trim(), { maxlength: 40, required: true, [typing]: takeName });
    return field(key === "guest" ? "The guest's name" : "His name", typed);
  }
  const names = optionsOf(members.filter(({ id, active }) => active || id === flier.member));
  const players = [...names, [GUEST, "A guest"], ["", "The computer"]];
  const player = select(players, flier.member ?? (flier.guest && GUEST), (value) => {
    const member = value && value !== GUEST ? value : null;
    take("player", { member, guest: value === GUEST ? "Guest" : "", pilot: null, new_pilot: "" });
  });
  if (!flier.member) return [field("Player", player), flier.guest ? nameField("guest") : null];
  const pilot = select(pilotOptions(flier), flier.pilot ?? NEW_PILOT, (value) =>
    take("pilot", value === NEW_PILOT ? { pilot: null, new_pilot: NO_NAME_YET } : { pilot: value, new_pilot: "" }),
  );
  return [field("Player", player), field("Pilot", pilot), flier.pilot ? null : nameField("new_pilot")];
}
