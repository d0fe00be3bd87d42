// These controls say who flies one aircraft, and with which of his pilots.

import { count } from "../words.js";
import { ask, field, input, select } from "./parts.js";

const [GUEST, NEW_PILOT] = ["guest", "new"];
/** This stands for a name that is still to be given. In a deal, the server then invents one for a new pilot. */
export const NO_NAME_YET = " ";

/** @type {Map<string, RosterLine[]>} This has the pilots of each member who has been asked about. */
const fitPilots = new Map();

/** @param {Flier} flier */
export const sideOf = ({ nation }) => (nation === "german" ? "german" : "allied");

/** @param {Flier[]} fliers */
export async function fetchPilots(fliers) {
  const lacking = new Set(fliers.flatMap(({ member }) => (member && !fitPilots.has(member) ? [member] : [])));
  await Promise.all([...lacking].map(async (id) => fitPilots.set(id, await ask(`/members/${id}/fit-pilots`))));
}

/**
 * Return the pilots who could take this seat, with those of its nation first.
 * @param {Flier} flier
 */
export const pilotsFor = (flier) =>
  (fitPilots.get(flier.member ?? "") ?? [])
    .map(({ pilot }) => pilot)
    .filter(({ nation }) => (nation === "german") === (flier.nation === "german"))
    .sort((a, b) => Number(b.nation === flier.nation) - Number(a.nation === flier.nation));

/**
 * Return the fields for a flier, which change it in place. `fetchPilots` must have been given it.
 * @param {Flier} flier
 * @param {ListedMember[]} members
 * @param {(what: "player" | "pilot" | "name") => unknown} changed is told of a new player, pilot or typed name.
 * @param {string} typing is the event on which a typed name is taken up.
 */
export function flierFields(flier, members, changed, typing = "oninput") {
  /** @param {"guest" | "new_pilot"} key */
  function nameField(key) {
    const take = () => {
      flier[key] = typed.value || NO_NAME_YET;
      changed("name");
    };
    /** @type {HTMLInputElement} */
    const typed = input("text", flier[key].trim(), { maxlength: 40, required: true, [typing]: take });
    return field(key === "guest" ? "The guest's name" : "His name", typed);
  }
  const names = members.filter(({ id, active }) => active || id === flier.member).map(({ id, name }) => [id, name]);
  const players = [...names, [GUEST, "A guest"], ["", "The computer"]];
  const player = select(players, flier.member ?? (flier.guest && GUEST), (value) => {
    const member = value && value !== GUEST ? value : null;
    Object.assign(flier, { member, guest: value === GUEST ? "Guest" : "", pilot: null, new_pilot: "" });
    changed("player");
  });
  if (!flier.member) return [field("Player", player), flier.guest ? nameField("guest") : null];
  const own = pilotsFor(flier).map(({ id, name, missions, kills }) => [
    id,
    `${name} (${count(missions, "mission")}, ${count(kills, "kill")})`,
  ]);
  if (flier.pilot && !own.some(([id]) => id === flier.pilot)) own.unshift([flier.pilot, "The same pilot, now unfit"]);
  const pilot = select([...own, [NEW_PILOT, "A new pilot"]], flier.pilot ?? NEW_PILOT, (value) => {
    Object.assign(
      flier,
      value === NEW_PILOT ? { pilot: null, new_pilot: NO_NAME_YET } : { pilot: value, new_pilot: "" },
    );
    changed("pilot");
  });
  return [field("Player", player), field("Pilot", pilot), flier.pilot ? null : nameField("new_pilot")];
}
