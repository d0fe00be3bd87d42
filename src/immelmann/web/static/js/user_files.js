// This module keeps a player's own charts and scenario in the browser, and reads and saves his files.

import { goTo } from "./addresses.js";

const CHARTS = "immelmann.charts.";
const DRAFTS = "immelmann.draft.";
const FOR_THE_LAB = "immelmann.lab";
export const LAB_FORM = "immelmann.lab.form";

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

/**
 * @param {string} rules
 * @returns {Draft | undefined}
 */
export const keptDraft = (rules) => stored(localStorage, DRAFTS + rules);

/** @param {Draft} draft */
export const keepDraft = (draft) => localStorage.setItem(DRAFTS + draft.rules, JSON.stringify(draft));

/**
 * Return the draft that was sent to the lab, with any changes that the editor has made to it since.
 * @returns {Draft | undefined}
 */
export function sentToTheLab() {
  const sent = stored(sessionStorage, FOR_THE_LAB)?.scenario;
  return sent && (keptDraft(sent.rules) ?? sent);
}

/** @param {Draft} scenario */
export function sendToTheLab(scenario) {
  sessionStorage.setItem(FOR_THE_LAB, JSON.stringify({ scenario }));
  sessionStorage.removeItem(LAB_FORM);
  goTo("/lab");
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
 * @param {BlobPart} content
 */
export function saveAs(name, content) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
