// What a player has made, and this browser keeps: charts for each rule system, and a scenario.

const CHARTS = "immelmann.charts.";
const FOR_THE_LAB = "immelmann.lab";

/**
 * @param {Storage} storage
 * @param {string} key
 */
export function kept(storage, key) {
  try {
    return JSON.parse(storage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} rules
 * @returns {Record<string, string> | undefined} each chart's changed rows, as CSV
 */
export const ownCharts = (rules) => kept(localStorage, CHARTS + rules);

/**
 * @param {string} rules
 * @param {Record<string, string>} charts
 */
export function keepCharts(rules, charts) {
  if (Object.keys(charts).length) localStorage.setItem(CHARTS + rules, JSON.stringify(charts));
  else localStorage.removeItem(CHARTS + rules);
}

/** @returns {{scenario: object, opening: Opening} | undefined} */
export const sentToTheLab = () => kept(sessionStorage, FOR_THE_LAB);

/**
 * @param {object} scenario
 * @param {Opening} opening
 */
export function sendToTheLab(scenario, opening) {
  sessionStorage.setItem(FOR_THE_LAB, JSON.stringify({ scenario, opening }));
  location.assign("/lab");
}
