// The Charts tab: bringing in a player's own.

import { question } from "../dialog.js";
import { byId, fill, h, whenChosen } from "../dom.js";
import { makeGame } from "../memory.js";
import { encoded, keepCharts, ownCharts } from "../own.js";
import { call } from "../server.js";
import { count } from "../words.js";
import { chartSheet, compare } from "./tables.js";

const rules = String(byId("game").dataset.rules);
const path = `/ui/charts/${rules}`;

/** @param {Error} error */
const complain = (error) => fill(byId("problems"), h("p", { class: "alert" }, error.message));

let showings = 0;

async function show() {
  const showing = ++showings;
  byId("forget").hidden = !ownCharts(rules);
  /** @type {ShownChart[]} */
  const charts = await call(path, undefined, { kept: ownCharts(rules) });
  if (showing !== showings) return;
  const own = charts.flatMap(({ rows }) => rows.flatMap(([, , marks]) => marks.match(/O/g) ?? [])).length;
  fill(byId("own"), own ? `New games use ${count(own, "value")} of yours.` : "New games use our charts.");
  compare(charts[0]);
  fill(byId("charts"), charts.map(chartSheet));
}

/** @param {File[]} chosen */
async function bringIn(chosen) {
  const files = Object.fromEntries(await Promise.all(chosen.map(async (file) => [file.name, await encoded(file)])));
  /** @type {{failed: boolean, problems: string[], kept: Record<string, string>}} */
  const { failed, problems, kept } = await makeGame(`${path}/import`, { kept: ownCharts(rules), files });
  if (!failed) keepCharts(rules, kept);
  const verdict = failed ? "Nothing was changed. Mend these, and upload again:" : "The rest is loaded, but:";
  const list = h(
    "ul",
    { tabindex: 0 },
    problems.map((problem) => h("li", {}, problem)),
  );
  fill(byId("problems"), problems.length ? [h("p", { class: "alert" }, verdict), list] : "Read with no problems.");
  await show();
}

whenChosen("files", (files) => bringIn(files).catch(complain));
document.getElementById("paste")?.addEventListener("click", () => {
  const { value } = /** @type {HTMLTextAreaElement} */ (byId("cards"));
  bringIn([new File([value], "Cards")]).catch(complain);
});
byId("forget").onclick = async () => {
  const text = "This browser forgets your values for this game. Your files, and games already begun, keep them.";
  if ((await question("Go back to our charts?", text, ["Go back", "Cancel"])) !== "Go back") return;
  keepCharts(rules, {});
  fill(byId("problems"));
  show().catch(complain);
};
show().catch(complain);
