// The Charts page shows a game's charts, and reads a player's own.

import { question } from "../dialog.js";
import { button, byId, fill, h, whenChosen } from "../dom.js";
import { once } from "../once.js";
import { callWithKey } from "../saved_games.js";
import { call } from "../server.js";
import { encoded, keepCharts, ownCharts } from "../user_files.js";
import { count } from "../words.js";
import { chartSheet, compare, isOwn, saveChart } from "./tables.js";

const rules = String(byId("game").dataset.rules);
const path = `/ui/charts/${rules}`;

/** @param {Error} error */
const showError = (error) => fill(byId("problems"), h("p", { class: "alert" }, error.message));

let showings = 0;

async function show() {
  const showing = ++showings;
  byId("forget").hidden = !ownCharts(rules);
  /** @type {ShownChart[]} */
  const charts = await call(path, undefined, { kept: ownCharts(rules) });
  if (showing !== showings) return;
  const own = charts.flatMap(({ rows }) => rows.flatMap(([, , marks]) => marks.match(/O/g) ?? [])).length;
  fill(byId("own"), own ? `New games use ${count(own, "value")} of yours.` : "New games use our charts.");
  const [aircraft] = charts.filter(({ name }) => name === "aircraft");
  listOwnAircraft(aircraft);
  const changed = charts.filter(({ rows }) => rows.some(isOwn));
  byId("keeping").hidden = !changed.length;
  fill(
    byId("copies"),
    changed.map((chart) => button(`Save ${chart.name}.csv`, () => saveChart(chart))),
  );
  compare(aircraft);
  fill(byId("charts"), charts.map(chartSheet));
}

/** @param {ShownChart} aircraft */
function listOwnAircraft({ rows, added }) {
  const items = rows.filter(isOwn).map(([type]) => {
    const words = added.includes(type) ? "Remove" : "Use our values";
    const remove = once(() => removeAircraft(type, words).catch(showError));
    return h("li", {}, h("b", {}, type), button(words, remove, { "aria-label": `${words}: ${type}` }));
  });
  fill(byId("own-aircraft"), items);
}

/**
 * @param {string} type
 * @param {string} words are those on the button that was pressed.
 */
async function removeAircraft(type, words) {
  const text = "This browser forgets your values for this aircraft. Your files, and games already begun, keep them.";
  if ((await question(`Forget your ${type}?`, text, [words, "Cancel"])) !== words) return;
  const { kept } = await call(`${path}/remove`, undefined, { kept: ownCharts(rules), type });
  keepCharts(rules, kept);
  fill(byId("problems"));
  await show();
}

/**
 * Return a list of messages under its heading, or nothing if there are none.
 * @param {string} heading
 * @param {string[]} messages
 */
function notice(heading, messages) {
  const items = messages.map((message) => h("li", {}, message));
  return messages.length ? [h("p", { class: "alert" }, heading), h("ul", { tabindex: 0 }, items)] : [];
}

/** @param {File[]} chosen */
async function bringIn(chosen) {
  const files = Object.fromEntries(await Promise.all(chosen.map(async (file) => [file.name, await encoded(file)])));
  /** @type {{failed: boolean, problems: string[], warnings: string[], kept: Record<string, string>}} */
  const answer = await callWithKey(`${path}/import`, { kept: ownCharts(rules), files });
  const { failed, problems, warnings, kept } = answer;
  if (!failed) keepCharts(rules, kept);
  const verdict = failed ? "Nothing was changed. Mend these, and upload again:" : "The rest is loaded, but:";
  const notices = [
    ...notice(verdict, problems),
    ...notice(failed ? "Check these too:" : "Loaded, but check:", warnings),
  ];
  fill(byId("problems"), notices.length ? notices : "Read with no problems.");
  await show();
}

whenChosen("files", (files) => bringIn(files).catch(showError));
document.getElementById("paste")?.addEventListener(
  "click",
  once(() => {
    const { value } = /** @type {HTMLTextAreaElement} */ (byId("cards"));
    return bringIn([new File([value], "Cards")]).catch(showError);
  }),
);
byId("forget").onclick = once(async () => {
  const text = "This browser forgets your values for this game. Your files, and games already begun, keep them.";
  if ((await question("Go back to our charts?", text, ["Go back", "Cancel"])) !== "Go back") return;
  keepCharts(rules, {});
  fill(byId("problems"));
  await show().catch(showError);
});
show().catch(showError);
