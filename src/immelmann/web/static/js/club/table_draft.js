// The browser keeps a table game's form until it is sent. There is a draft for each deal, result and blank form.

import { stored } from "../user_files.js";
import { ask, confirmed, given } from "./parts.js";
import { newCrew } from "./table_crews.js";

/** @param {string} source is what follows the # of the form's address. */
const keyOf = (source) => `immelmann.club.table.${source}`;

/**
 * @param {string} source
 * @returns {TableDraft | undefined}
 */
export const keptDraft = (source) => stored(localStorage, keyOf(source));

/** @param {TableDraft} draft */
export const keepDraft = (draft) => localStorage.setItem(keyOf(draft.source), JSON.stringify(draft));

/** @param {TableDraft} draft */
export const forgetDraft = ({ source }) => localStorage.removeItem(keyOf(source));

const newId = () => [...crypto.getRandomValues(new Uint8Array(8))].map((n) => n.toString(16).padStart(2, "0")).join("");
const today = () => new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);
const nothingYet = () => ({ played: today(), resigned: null, hits: [], other_points: [] });

/**
 * @param {ClubEvent[]} events
 * @returns {TableGame}
 */
const blankForm = (events) => ({
  ...nothingYet(),
  id: newId(),
  rules: given.games[0].name,
  title: "Club night",
  event: events.find(({ closed }) => !closed)?.id ?? null,
  month: null,
  margin: 0,
  crews: [],
});

/**
 * Return the form of the deal or the result that the address names, as the server has it now.
 * @param {URLSearchParams} source
 * @returns {Promise<TableGame>}
 */
async function fetchForm(source) {
  const idOf = (/** @type {string} */ key) => encodeURIComponent(String(source.get(key)));
  if (source.has("result")) return (await ask(`/results/${idOf("result")}`)).form;
  /** @type {Deal} */
  const { deal, view } = await ask(`/deals/${idOf("deal")}`);
  const { seats, ...heading } = deal;
  const crews = seats.map((seat) => newCrew(seat, view.aircraft[seat.aircraft].type));
  return { ...nothingYet(), ...heading, margin: view.margin, crews };
}

/**
 * @param {string} source
 * @param {TableGame} form
 * @returns {TableDraft}
 */
function newDraft(source, form) {
  const turn = Math.max(1, ...form.hits.map((each) => each.turn));
  // A deal's form is dated today, and a new day is no change to the deal.
  const origin = JSON.stringify({ ...form, played: null });
  return { source, origin, form, shot: { turn, firer: "", target: "", rear_gun: false } };
}

/**
 * Return the draft that was begun here, or else a new one.
 * @param {URLSearchParams} source may name a `deal` that was played, or a `result` that is to be corrected.
 * @param {ClubEvent[]} events
 */
export async function openDraft(source, events) {
  const kept = keptDraft(String(source));
  if (!source.has("deal") && !source.has("result")) return kept ?? newDraft(String(source), blankForm(events));
  if (!kept) return newDraft(String(source), await fetchForm(source));
  // What was typed is not lost with a deal that has been discarded.
  const form = await fetchForm(source).catch(() => null);
  const fresh = form && newDraft(String(source), form);
  if (!fresh || fresh.origin === kept.origin) return kept;
  const title = `The ${source.has("deal") ? "deal" : "result"} has changed`;
  const choice = "You began this form before that. Keep what you typed, or start again from the game as it now stands.";
  const isCleared = await confirmed(title, choice, "Keep my form", "Start again");
  const chosen = isCleared ? fresh : { ...kept, origin: fresh.origin };
  keepDraft(chosen);
  return chosen;
}
