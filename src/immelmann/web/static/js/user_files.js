// This module keeps a player's own charts and scenario in the browser, and reads and saves his files.

const CHARTS = "immelmann.charts.";
const FOR_THE_LAB = "immelmann.lab";

/**
 * @param {Storage} storage
 * @param {string} key
 */
export function stored(storage, key) {
  try {
    return JSON.parse(storage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} rules
 * @returns {Record<string, string> | undefined} The result has each chart's changed rows, as CSV.
 */
export const ownCharts = (rules) => stored(localStorage, CHARTS + rules);

/**
 * @param {string} rules
 * @param {Record<string, string>} charts
 */
export function keepCharts(rules, charts) {
  if (Object.keys(charts).length) localStorage.setItem(CHARTS + rules, JSON.stringify(charts));
  else localStorage.removeItem(CHARTS + rules);
}

/** @returns {{scenario: object, opening: Opening} | undefined} */
export const sentToTheLab = () => stored(sessionStorage, FOR_THE_LAB);

/**
 * @param {object} scenario
 * @param {Opening} opening
 */
export function sendToTheLab(scenario, opening) {
  sessionStorage.setItem(FOR_THE_LAB, JSON.stringify({ scenario, opening }));
  location.assign("/lab");
}

const MOST_BYTES = 1e6;

/**
 * Return a file in base 64, since only the server can tell how a file's text is encoded.
 * @param {Blob & {name?: string}} file
 */
export async function encoded(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name ?? "It"} is over the limit of 1 MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveAs(name, text) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
