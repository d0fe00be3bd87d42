// This module names the editor's aircraft after their types, and its file after its title.

import { capital } from "../words.js";

/** @param {string} word */
const asId = (word) => word.toLowerCase().replace(/[^a-z0-9]/g, "");

/**
 * Return what players call a type. Sopwith built too many for the maker's name to tell them apart.
 * @param {string} type
 */
function shortName(type) {
  const [maker, model] = type.split(" ");
  return (maker === "Sopwith" && model ? model : maker).slice(0, 20);
}

/** @param {{id: string, name?: string}} aircraft */
export const shownName = ({ id, name }) => name || capital(id);

/**
 * Return an id that none of the others has, with a name if the id would not be shown as the type is spelt.
 * @param {string} type
 * @param {DraftAircraft[]} others
 * @returns {{id: string, name?: string}}
 */
export function nameFor(type, others) {
  const stem = asId(shortName(type)) || "aircraft";
  const numbered = (/** @type {number} */ number) => (number > 1 ? `${stem}-${number}` : stem);
  let number = 1;
  while (others.some(({ id }) => id === numbered(number))) number += 1;
  const [id, name] = [numbered(number), number > 1 ? `${shortName(type)} ${number}` : shortName(type)];
  return name === capital(id) ? { id } : { id, name };
}

/**
 * Rename an aircraft that was named after its old type. A pilot's name stays.
 * @param {DraftAircraft} aircraft
 * @param {string} oldType
 * @param {DraftAircraft[]} flight is every aircraft in the draft.
 * @param {string[]} types are all the known types, since an id such as `triplane` may come from another's name.
 */
export function renameForType(aircraft, oldType, flight, types) {
  const others = flight.filter((each) => each !== aircraft);
  const fresh = nameFor(aircraft.type, others);
  const typeWords = [oldType, ...types].flatMap((type) => type.split(" ")).map(asId);
  const stem = aircraft.id.split("-")[0];
  const idFollows = typeWords.includes(stem) || typeWords.includes(stem.replace(/\d$/, ""));
  const oldWords = oldType.split(" ").filter((word) => /\p{L}/u.test(word));
  const nameFollows = aircraft.name ? aircraft.name.split(" ").some((word) => oldWords.includes(word)) : idFollows;
  if (idFollows) {
    for (const other of others.filter(({ target }) => target === aircraft.id)) other.target = fresh.id;
    aircraft.id = fresh.id;
  }
  if (nameFollows) aircraft.name = idFollows ? fresh.name : shownName(fresh);
}

/** @param {string | undefined} title */
export function fileName(title) {
  const words = title?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["scenario"];
  return `${words.join("-")}.toml`;
}
