// The Charts page shows a game's charts, and reads a player's own.

import { question } from "../dialog.js";
import { byId, fill, h, whenChosen } from "../dom.js";
import { callWithKey } from "../saved_games.js";
import { call } from "../server.js";
import { encoded, keepCharts, ownCharts } from "../user_files.js";
import { count } from "../words.js";
import { chartSheet, compare } from "./tables.js";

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
  compare(charts.filter(({ name }) => name === "aircraft")[0]);
  fill(byId("charts"), charts.map(chartSheet));
}

/** @param {File[]} chosen */
async function bringIn(chosen) {
  const files = Object.fromEntries(await Promise.all(chosen.map(async (file) => [file.name, await encoded(file)])));
  /** @type {{failed: boolean, problems: string[], kept: Record<string, string>}} */
  const { failed, problems, kept } = await callWithKey(`${path}/import`, { kept: ownCharts(rules), files });
  if (!failed) keepCharts(rules, kept);
  const verdict = failed ? "Nothing was changed. Mend these, and upload again:" : "The rest is loaded, but:";
  const items = problems.map((problem) => h("li", {}, problem));
  const list = h("ul", { tabindex: 0 }, items);
  fill(byId("problems"), problems.length ? [h("p", { class: "alert" }, verdict), list] : "Read with no problems.");
  await show();
}

whenChosen("files", (files) => bringIn(files).catch(showError));
document.getElementById("paste")?.addEventListener("click", () => {
  const { value } = /** @type {HTMLTextAreaElement} */ (byId("cards"));
  bringIn([new File([value], "Cards")]).catch(showError);
});
byId("forget").onclick = async () => {
  const text = "This browser forgets your values for this game. Your files, and games already begun, keep them.";
  if ((await question("Go back to our charts?", text, ["Go back", "Cancel"])) !== "Go back") return;
  keepCharts(rules, {});
  fill(byId("problems"));
  show().catch(showError);
};
show().catch(showError);
