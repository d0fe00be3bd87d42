// These small functions put numbers and names into words.

export const SIDES = { allied: "Allies", german: "Germans" };

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Refusal | undefined} refusal */
export const reason = (refusal) => refusal && `${capital(refusal.message)} (${refusal.rule}).`;

/**
 * Say what the crew knows to be wrong with a gun.
 * @param {Aircraft} aircraft
 * @param {Gun} gun
 */
export function gunTrouble({ jammed, ammo }, gun) {
  if (jammed?.includes(gun)) return `Your ${gun} guns are jammed.`;
  return ammo?.[gun] ? "" : `Your ${gun} guns are out of ammunition.`;
}

/** @param {{status: string}} aircraft */
export const aloft = ({ status }) => status === "flying" || status === "gliding";

/** @param {string} card */
export const cardName = (card) => capital(card.replace("-", " ").replace("split s", "split-S"));

/** @param {number} points */
export const rounded = (points) => Math.round(points * 100) / 100;

/** @param {number} hits */
export const average = (hits) => hits.toFixed(hits < 0.1 ? 2 : 1);

/**
 * Return whether this is an aircraft that is aloft, or a balloon that is up.
 * @param {{status: string}} state
 */
export const inTheAir = (state) => aloft(state) || state.status === "tethered" || state.status === "burning";
