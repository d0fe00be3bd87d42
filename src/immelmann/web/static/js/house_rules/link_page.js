// This page shows the house rule in a friend's link. Nothing that this browser keeps changes until the player asks.

import { here, reload } from "../addresses.js";
import { byId, fill } from "../dom.js";
import { leaveFor, once } from "../once.js";
import { shelveRule, shelveScenario } from "../shelf/store.js";
import { showError } from "../trouble.js";
import { ownCharts } from "../user_files.js";
import { measureIt, openingOf, tryIt } from "./actions.js";
import { checkRule } from "./check.js";
import { replaceDraft } from "./draft.js";
import { ruleInWords } from "./in_words.js";
import { unpack } from "./link.js";

/** @type {{ruleSystem: RuleSystem, bots: string[], rulesPage?: string}} */
const game = JSON.parse(byId("given").textContent ?? "");
const rules = game.ruleSystem.name;

/**
 * @param {string} id is a button's.
 * @param {() => Promise<unknown>} act
 */
function whenPressed(id, act) {
  byId(id).onclick = once(() => {
    fill(byId("trouble"));
    return act().catch(showError);
  });
}

/** @param {Trial} trial */
function chartsNote({ charts }) {
  const own = ownCharts(rules) ? " Your own charts are not used here, and stay as they are." : "";
  return charts ? `It comes with its author's values in these charts: ${Object.keys(charts).join(", ")}.${own}` : own;
}

/**
 * @param {Trial} trial
 * @param {CheckedRule} checked
 */
async function shelve({ scenario, charts }, checked) {
  if (!(await shelveRule(checked))) return;
  const both = typeof scenario !== "string" && (await shelveScenario(scenario));
  const note = charts ? " The charts are only in the link, so keep that too." : "";
  fill(byId("done"), `${both ? "The rule and its scenario are" : "The rule is"} on your shelf in the Workshop.${note}`);
}

async function show() {
  const trial = await unpack(here().hash.slice(1));
  if (trial.rule.rules !== rules) throw new Error(`The rule in this link is not for ${game.ruleSystem.title}.`);
  const checked = await checkRule(trial.rule, trial.charts);
  if ("problem" in checked) throw new Error(`The rule in this link cannot be used: ${checked.problem}.`);
  const { scenario } = await openingOf(trial, game.ruleSystem);
  fill(byId("in-words"), ruleInWords(checked.rule, checked.sentences, "h2"));
  fill(byId("scenario"), scenario.title || "A scenario of its author's");
  fill(byId("briefing"), scenario.briefing);
  fill(byId("charts"), chartsNote(trial));
  whenPressed("try", () => tryIt(trial, checked, game));
  whenPressed("measure", () => measureIt(trial, checked, game));
  whenPressed("shelve", () => shelve(trial, checked));
  whenPressed("change", async () => {
    const sent = { scenario: trial.scenario, charts: trial.charts };
    if (await replaceDraft({ rule: checked.rule, scenario: "from link", sent })) {
      leaveFor(`/house-rules?rules=${rules}`);
    }
  });
  byId("received").hidden = false;
}

// Another link differs only after the #, so the browser does not load the page again by itself.
addEventListener("hashchange", reload);
await show().catch(showError);
byId("waiting").hidden = true;
