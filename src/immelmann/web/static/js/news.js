// This module writes the latest news, which is in view at every size of screen.

import { byId, fill, h } from "./dom.js";
import { latestNews, sentence } from "./stories.js";

/**
 * @param {import("./stories.js").Story} story
 * @param {number} [now] is the present turn. News from before the last turn says when it happened.
 */
export function storyLine({ tone, text, turn }, now = turn) {
  const when = turn < now - 1 && `Turn ${turn}: `;
  return h("span", { class: `story ${tone}` }, when, tone === "hit" && h("b", {}, "Hit! "), text, " ");
}

/**
 * @param {View} view
 * @param {number} shown is how many of its events have happened.
 */
export function drawNews(view, shown) {
  const log = view.log.slice(0, shown);
  const stories = latestNews(view, log);
  const lines = stories.map((story) => storyLine(story, log.at(-1)?.turn));
  const last = log.filter(({ kind }) => kind === "move" || kind === "end").at(-1);
  const isNewer = last && stories.every(({ tone, turn }) => tone === "plain" && turn < last.turn);
  if (isNewer) lines.push(h("span", { class: "story aside" }, sentence(view, last)));
  fill(byId("news"), h("p", {}, lines.length ? lines : view.scenario.briefing || "Nothing has happened yet."));
}
