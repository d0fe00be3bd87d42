// This is the scenario editor. The draft is a scenario as it would be written, and this browser keeps it.

import { goTo, here, rename } from "../addresses.js";
import { question } from "../dialog.js";
import { byId, fill, whenChosen } from "../dom.js";
import { FACINGS } from "../grid.js";
import { once } from "../once.js";
import { callWithKey, fromAddress } from "../saved_games.js";
import { call } from "../server.js";
import { openSetup } from "../setup.js";
import { isSame, scenarioTitle, shelvedScenarios, shelveScenario } from "../shelf/store.js";
import { system } from "../system.js";
import { showError } from "../trouble.js";
import { encoded, keepDraft, keptDraft, ownCharts, saveAs, sendToTheLab } from "../user_files.js";
import { capital } from "../words.js";
import { drawForm, markProblem } from "./form.js";
import { drawGround, drawPalette, drawPieces, middle, placeFor } from "./map.js";
import { fileName, nameFor, renameForType } from "./names.js";

/** @type {{ruleSystem: RuleSystem, levels: string[], written: Record<string, Draft>, form: EditorForm}} */
const { ruleSystem, levels, written, form } = JSON.parse(byId("given").textContent ?? "");
const rules = ruleSystem.name;
const [first] = ruleSystem.scenarios;

/** @param {Record<string, string>} [kept] */
const fetchCharts = (kept) => call(`/ui/charts/${rules}`, undefined, { kept });

/** @type {ShownChart[]} If the player's own cannot be used, the check of the draft says why. */
const charts = await fetchCharts(ownCharts(rules))
  .catch(() => fetchCharts())
  .catch(showError);
const types = charts.filter(({ name }) => name === "aircraft")[0].rows;

/**
 * A file may spell places, facings and types in several ways, and the fields take one.
 * @param {Draft} given
 */
function normalized(given) {
  const bare = (/** @type {string} */ name) => name.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  const copy = structuredClone(given);
  for (const thing of [...copy.aircraft, ...(copy.missions ?? [])]) {
    if (typeof thing.at === "string") thing.at = [Math.floor(Number(thing.at) / 100), Number(thing.at) % 100];
  }
  for (const each of copy.aircraft) {
    const facing = each.facing.trim().toUpperCase();
    each.facing = FACINGS.includes(facing) ? facing : FACINGS["ABCDEF".indexOf(facing)];
    each.type = types.find(([type]) => bare(type) === bare(each.type))?.[0] ?? each.type;
  }
  return copy;
}

const fromShelf = shelvedScenarios(rules).find((each) => scenarioTitle(each) === fromAddress("shelf"));
let draft = normalized(
  keptDraft(rules) ??
    fromShelf ?? {
      ...written[first.name],
      title: "My scenario",
      briefing: "",
      uneven: undefined,
      difficulty: undefined,
      margin: undefined,
    },
);

/**
 * @param {boolean} [goToProblem] opens the aircraft that has a problem, which would disturb someone who is typing.
 * @returns {Promise<{opening: View, toml: string} | undefined>}
 */
async function checkDraft(goToProblem) {
  const asked = JSON.stringify(draft);
  keepDraft(draft);
  const answer = await call("/ui/scenario", undefined, { scenario: draft, charts: ownCharts(rules) }).catch(showError);
  if (!answer || asked !== JSON.stringify(draft)) return undefined;
  fill(byId("trouble"), answer.problem && capital(answer.problem));
  fill(
    byId("warnings"),
    answer.warnings?.map((/** @type {string} */ warning) => `${warning}. `),
  );
  const faulty = markProblem(answer);
  if (faulty && goToProblem) {
    faulty.setAttribute("open", "");
    /** @type {HTMLElement | null} */ (faulty.querySelector("[aria-invalid]"))?.focus();
  }
  if (answer.opening) drawGround(answer.opening);
  return answer.opening && answer;
}

function changed() {
  fill(byId("done"));
  drawPieces(draft, types, redraw);
  checkDraft();
}

/** @param {object} [open] is the aircraft or mission whose fields are shown. */
function redraw(open) {
  drawForm(draft, { form, ruleSystem, types, open }, { remove: once(remove), addMission: once(addMission), retype });
  changed();
}

/** @param {object} thing */
function remove(thing) {
  draft.aircraft = draft.aircraft.filter((each) => each !== thing);
  if (draft.missions) draft.missions = draft.missions.filter((each) => each !== thing);
  redraw();
  byId("play").focus();
}

/**
 * @param {DraftAircraft} aircraft has just been given another type.
 * @param {string} oldType
 */
function retype(aircraft, oldType) {
  const known = types.map(([type]) => type);
  renameForType(aircraft, oldType, draft.aircraft, known);
}

/** @param {string} kind */
function addMission(kind) {
  const { side, at } = Object.fromEntries(form.missions)[kind];
  /** @type {DraftMission} */
  const mission = { kind, side: String(side.usual ?? "allied") };
  const [column, row] = placeFor("german", draft.aircraft);
  if (at && kind !== "photographs") mission.at = mission.side === "both" ? middle() : [column, row];
  draft.missions = [...(draft.missions ?? []), mission];
  redraw(mission);
  /** @type {HTMLElement} */ (byId("draft").querySelector("[open] summary")).focus();
}

/**
 * @param {Aircraft} type
 * @param {Cell} [at]
 */
function addAircraft({ type, side }, at = placeFor(side, draft.aircraft)) {
  const { altitude } = draft.aircraft.findLast((each) => each.side === side) ?? written[first.name].aircraft[0];
  draft.aircraft.push({
    ...nameFor(type, draft.aircraft),
    type,
    side,
    at,
    facing: side === "allied" ? "S" : "N",
    altitude,
  });
  redraw(draft.aircraft.at(-1));
}

/** @param {Draft} other */
async function startFrom(other) {
  const text = "It takes the place of your draft. To keep that, cancel and save it first.";
  const isShelved = other.rules === rules && shelvedScenarios(rules).some((each) => isSame(normalized(each), draft));
  if (!isShelved && (await question("Start again?", text, ["Start again", "Cancel"])) !== "Start again") return;
  keepDraft(other);
  if (other.rules !== rules) return goTo(`?rules=${other.rules}`);
  draft = normalized(other);
  redraw();
}

/** @param {File} file */
async function openFile(file) {
  const own = Object.fromEntries(
    String(byId("game").dataset.systems)
      .split(" ")
      .map((each) => [each, ownCharts(each)]),
  );
  const { problem, scenario } = await callWithKey("/ui/scenario/open", {
    name: file.name,
    content: await encoded(file),
    charts: own,
  });
  return problem ? fill(byId("trouble"), problem) : startFrom(scenario);
}

/**
 * @param {string} id
 * @param {(verdict: {opening: View, toml: string}) => unknown} act
 */
function whenValid(id, act) {
  byId(id).onclick = once(() =>
    checkDraft(true)
      .then((verdict) => verdict && act(verdict))
      .catch(showError),
  );
}

whenValid("play", ({ opening }) => openSetup(draft, opening, ruleSystem, levels, system.rulePage?.("")));
whenValid("to-lab", () => sendToTheLab(draft));
whenValid("save", ({ toml }) => saveAs(fileName(draft.title), toml));
whenValid("shelve", async () => {
  if (await shelveScenario(draft)) fill(byId("done"), "It is on your shelf in the Workshop.");
});
let pause = 0;
for (const name of ["input", "change"]) {
  byId("draft").addEventListener(name, () => {
    keepDraft(draft);
    clearTimeout(pause);
    pause = setTimeout(changed, 150);
  });
}
byId("draft").onsubmit = (event) => event.preventDefault();
byId("ours").onchange = ({ target }) => {
  const select = /** @type {HTMLSelectElement} */ (target);
  if (select.value) startFrom(written[select.value]);
  select.value = "";
};
whenChosen("file", ([file]) => openFile(file).catch(showError));
drawGround(/** @type {View} */ (/** @type {Opening} */ (first)));
drawPalette(types, once(addAircraft));
redraw(draft.aircraft[0]);
if (fromShelf) {
  rename(`${here().pathname}?rules=${rules}`);
  if (!isSame(normalized(fromShelf), draft)) startFrom(fromShelf);
}
