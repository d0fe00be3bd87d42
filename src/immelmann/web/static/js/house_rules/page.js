// The House rules page builds a house rule, reads it back in English, and tries, measures, saves or sends it.

import { goTo, here, rename } from "../addresses.js";
import { button, byId, fill, h, whenChosen } from "../dom.js";
import { once } from "../once.js";
import { fromAddress } from "../saved_games.js";
import { call } from "../server.js";
import { scenarioTitle, shelvedRules, shelvedScenarios, shelveRule } from "../shelf/store.js";
import { showError } from "../trouble.js";
import { keptDraft, ownCharts, saveAs } from "../user_files.js";
import { measureIt, sendIt, tryIt } from "./actions.js";
import { checkFile, checkRule } from "./check.js";
import { isBlank, keepRuleDraft, keptRuleDraft, replaceDraft, stillToDo } from "./draft.js";
import { blankRule, drawForm, focusOn, markProblem, readBack } from "./form.js";
import { ruleInWords } from "./in_words.js";

/** @type {{ruleSystem: RuleSystem, bots: string[], games: string[], rulesPage?: string, address?: string}} */
const game = JSON.parse(byId("given").textContent ?? "");
const rules = game.ruleSystem.name;
const scenarioMenu = /** @type {HTMLSelectElement} */ (byId("scenario"));

const blank = () => ({ title: "My house rule", rules, rule: [blankRule()] });
/** @type {import("./draft.js").RuleDraft} */
let draft = keptRuleDraft(rules) ?? { rule: blank() };
/** @type {Map<string, string>} This keeps each rule's sentence, so that it stays while another rule is unfinished. */
const sentences = new Map();
let pause = 0;

/** @returns {Record<string, {title: string, group: string, scenario: string | Draft}>} */
function scenarios() {
  /** @type {ReturnType<typeof scenarios>} */
  const found = {};
  const [sent, editors] = [draft.sent?.scenario, keptDraft(rules)];
  for (const { name, scenario } of game.ruleSystem.scenarios) {
    found[name] = { title: scenario.title, group: "Ours", scenario: name };
  }
  for (const each of shelvedScenarios(rules)) {
    found[`shelf ${scenarioTitle(each)}`] = { title: scenarioTitle(each), group: "On your shelf", scenario: each };
  }
  if (editors) found["editor's draft"] = { title: scenarioTitle(editors), group: "In the editor", scenario: editors };
  if (sent) {
    const title = typeof sent === "string" ? found[sent]?.title : scenarioTitle(sent);
    const charts = draft.sent?.charts ? ", with its charts" : "";
    found["from link"] = { title: `${title}${charts}`, group: "From your friend's link", scenario: sent };
  }
  return found;
}

function drawScenarios() {
  const offered = Object.entries(scenarios());
  const groups = [...new Set(offered.map(([, { group }]) => group))].map((label) => {
    const options = offered.filter(([, { group }]) => group === label);
    return h(
      "optgroup",
      { label },
      options.map(([key, { title }]) => new Option(title, key, false, key === draft.scenario)),
    );
  });
  fill(scenarioMenu, groups);
}

const charts = () => (scenarioMenu.value === "from link" ? draft.sent?.charts : ownCharts(rules));

/** @returns {Trial} */
function trial() {
  const chosen = scenarios()[scenarioMenu.value];
  if (!chosen) throw new Error("That scenario is no longer on your shelf. Choose another.");
  return { rule: draft.rule, scenario: chosen.scenario, charts: charts() };
}

/** Return the verdict on the draft. A problem's place counts the blank rules too, which the server is not sent. */
async function verdictOnDraft() {
  const toDo = stillToDo(draft.rule);
  if (toDo) return { ...toDo, isUnfinished: true };
  const every = draft.rule.rule ?? [];
  const written = every.filter((each) => !isBlank(each));
  const keys = written.map((each) => JSON.stringify(each));
  const verdict = await checkRule({ ...draft.rule, rule: written }, charts());
  if (!("problem" in verdict)) {
    const first = verdict.sentences.length - keys.length;
    for (const [index, key] of keys.entries()) sentences.set(key, verdict.sentences[first + index]);
  } else if (typeof verdict.place?.[1] === "number") verdict.place[1] = every.indexOf(written[verdict.place[1]]);
  return verdict;
}

/**
 * Check the draft and read it back. Return it as it was checked, unless it has a problem or has changed meanwhile.
 * @param {boolean} [goToProblem] moves the focus, which would disturb someone who is typing.
 */
async function checkDraft(goToProblem) {
  clearTimeout(pause);
  const asked = JSON.stringify(draft.rule);
  const verdict = await verdictOnDraft();
  if (asked !== JSON.stringify(draft.rule)) return undefined;
  readBack((draft.rule.rule ?? []).map((each) => sentences.get(JSON.stringify(each))));
  fill(byId("trouble"));
  if (!("problem" in verdict)) {
    markProblem();
    fill(byId("in-words"), ruleInWords(verdict.rule, verdict.sentences, "h2"));
    return verdict;
  }
  const words = markProblem(verdict);
  const where = typeof verdict.place?.[1] === "number" ? `Rule ${verdict.place[1] + 1} is not ready. ` : "";
  const tone = "isUnfinished" in verdict && !goToProblem ? "aside" : "alert";
  fill(byId("in-words"), h("h2", {}, draft.rule.title ?? "Your house rule"), h("p", { class: tone }, where, words));
  if (goToProblem) focusOn(verdict.place ?? ["rule", 0, "when"]);
  return undefined;
}

function changed() {
  draft.isEdited = true;
  keepRuleDraft(draft);
  fill(byId("done"));
  clearTimeout(pause);
  pause = setTimeout(() => checkDraft().catch(showError), 120);
}

async function draw() {
  drawScenarios();
  const menus = await call("/ui/house-rules/menus", undefined, { rules, charts: charts() });
  drawExamples(menus.examples);
  drawForm(draft.rule, menus, changed);
  await checkDraft();
}

/** @param {HouseRule} rule */
async function startFrom(rule) {
  if (!(await replaceDraft({ rule }))) return;
  if (rule.rules !== rules) return goTo(`?rules=${rule.rules}`);
  draft = keptRuleDraft(rules) ?? draft;
  fill(byId("done"));
  fill(byId("file-trouble"));
  await draw();
  byId("draft").focus();
}

/** @param {HouseRule} rule */
const starter = (rule) => once(() => startFrom(rule).catch(showError));

/** @param {CheckedRule[]} examples */
function drawExamples(examples) {
  const buttons = examples.map(({ rule, sentences }) => {
    const words = [h("b", {}, rule.title), h("small", {}, rule.summary ?? sentences.join(" "))];
    // An example's author and summary would soon be untrue of a rule that is made from it.
    return button(words, starter({ ...rule, author: undefined, summary: undefined }));
  });
  fill(byId("examples"), buttons);
}

function drawShelf() {
  const shelved = shelvedRules(rules).map(({ rule }) => button(rule.title, starter(rule)));
  fill(byId("shelved"), shelved);
  byId("your-shelf").hidden = !shelved.length;
}

/** @param {File} file */
async function openFile(file) {
  const verdict = await checkFile(file, Object.fromEntries(game.games.map((each) => [each, ownCharts(each)])));
  if ("problem" in verdict) throw new Error(`${verdict.problem}. Nothing was changed.`);
  await startFrom(verdict.rule);
}

/**
 * @param {string} id is a button's.
 * @param {(checked: CheckedRule & {toml: string}) => unknown} act
 */
function whenValid(id, act) {
  byId(id).onclick = once(() =>
    drawn
      .then(() => checkDraft(true))
      .then((checked) => checked && act(checked))
      .catch(showError),
  );
}

/** @param {string} words */
function saved(words) {
  draft.isEdited = false;
  keepRuleDraft(draft);
  fill(byId("done"), words);
}

whenValid("try", (checked) => tryIt(trial(), checked, game));
whenValid("measure", (checked) => measureIt(trial(), checked, game));
whenValid("send", (checked) => sendIt(trial(), checked, game));
whenValid("shelve", async (checked) => {
  if (!(await shelveRule(checked))) return;
  saved("It is on your shelf, and is offered at set-up and in the lab.");
  drawShelf();
});
whenValid("save", ({ rule, toml }) => {
  saveAs(`${rule.name}.toml`, toml);
  saved(`Look for ${rule.name}.toml among your downloads.`);
});
scenarioMenu.onchange = () => {
  draft.scenario = scenarioMenu.value;
  keepRuleDraft(draft);
  draw().catch(showError);
};
byId("blank").onclick = starter(blank());
byId("to-reading").onclick = () => {
  byId("reading").scrollIntoView();
  byId("reading").focus({ preventScroll: true });
};
byId("draft").onsubmit = (event) => event.preventDefault();
whenChosen("file", ([file]) => openFile(file).catch((error) => fill(byId("file-trouble"), error.message)));
drawShelf();
const drawn = draw().catch(showError);
const wanted = shelvedRules(rules).find(({ rule }) => rule.name === fromAddress("shelf"));
if (wanted) {
  rename(`${here().pathname}?rules=${rules}`);
  drawn.then(() => startFrom(wanted.rule)).catch(showError);
}
