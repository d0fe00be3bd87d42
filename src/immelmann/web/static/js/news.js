// This module writes the latest news, which is in view at every size of screen.

import { byId, fill, h } from "./dom.js";
import { isNews, latestNews, sentence } from "./stories.js";

/** @param {import("./stories.js").Story} story */
export function storyLine({ tone, text }) {
  return h("span", { class: `story ${tone}` }, tone === "hit" && h("b", {}, "Hit! "), text, " ");
}

/**
 * @param {View} view
 * @param {number} shown is how many of its events have happened.
 */
export function drawNews(view, shown) {
  const log = view.log.slice(0, shown);
  const last = log.filter(({ kind }) => ["move", "maneuver", "end"].includes(kind)).at(-1);
  // What happened before the last turn is no longer news.
  const stories = latestNews(view, log).filter(({ turn }) => !last || turn >= last.turn - 1);
  const lines = stories.map(storyLine);
  const isNewer = last && stories.every(({ tone }) => tone === "plain") && !log.slice(log.indexOf(last)).some(isNews);
  if (isNewer) lines.push(h("span", { class: "story aside" }, sentence(view, last)));
  fill(byId("news"), h("p", {}, lines.length ? lines : view.scenario.briefing || "Nothing has happened yet."));
}
