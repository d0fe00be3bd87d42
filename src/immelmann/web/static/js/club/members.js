// This page lists the members. The secretary adds them here, issues their links, and keeps the club's settings.

import { reload, wholeLink } from "../addresses.js";
import { question } from "../dialog.js";
import { button, byId, fill, h } from "../dom.js";
import { linkBox } from "../link_box.js";
import {
  accepted,
  ask,
  attempt,
  confirmed,
  doneLine,
  field,
  fields,
  folded,
  form,
  given,
  input,
  link,
  manualLink,
  redraw,
  row,
  select,
  setTitle,
  sheet,
  table,
  tick,
} from "./parts.js";
import { signIn } from "./sign_in.js";

const PUBLIC =
  "The club is public: anyone who can reach this server may read the members' names, the roster, the standings and the reports, and replay the finished games with their chat";
const CREDIT_RULES = [
  ["most-hits", "The most hits in the fatal section"],
  ["lots", "A lot among all who hit in the fatal turn"],
];

/** @param {{name: string, secret: string}} issued */
export function personalLink({ name, secret }) {
  const local = ["Only this machine can open it. To let others in, read about ", manualLink("hosting", "hosting"), "."];
  const box = linkBox(`${name}'s link`, wholeLink(`/club/sign-in#${secret}`, given.address ?? undefined));
  return h("div", {}, box, !given.address && h("p", { class: "reminder" }, local));
}

/** @param {{name: string, secret: string}} issued */
function showLink(issued) {
  const about = `It is shown only this once, and is for ${issued.name} alone. It signs in any device, and lasts until it is reissued.`;
  return question(`${issued.name}'s personal link`, h("div", {}, h("p", {}, about), personalLink(issued)), ["Done"]);
}

/**
 * @param {ListedMember} member
 * @param {Member} me
 */
async function issueLink({ id, name, has_link }, me) {
  const warning = "The old link will stop working, and every device that it signed in will be signed out.";
  if (has_link && !(await confirmed(`Reissue ${name}'s link?`, warning, "Leave it", "Reissue it"))) return;
  const issued = await ask(`/members/${id}/link`, {});
  if (id === me.id) await signIn(issued.secret);
  await showLink(issued);
}

/** @param {ListedMember} member */
async function correct({ id, name, secretary, active }) {
  const newName = input("text", name, { maxlength: 40 });
  const [isSecretary, hasLeft] = [
    tick("Is a secretary", secretary),
    tick("Has left the club, and cannot sign in", !active),
  ];
  const terms = h("div", {}, field("Name", newName), isSecretary, hasLeft);
  if (!(await accepted(`Correct ${name}`, terms, "Save"))) return;
  await ask(`/members/${id}`, {
    name: newName.value,
    secretary: isSecretary.box.checked,
    active: !hasLeft.box.checked,
  });
  reload();
}

/** @param {ClubSettings} settings */
function settingsForm({ name, public: isPublic, credit }) {
  const [newName, rule] = [input("text", name, { maxlength: 60, required: true }), select(CREDIT_RULES, credit)];
  const open = tick(PUBLIC, isPublic);
  const done = doneLine();
  const save = async () => {
    fill(done);
    await ask("/settings", { name: newName.value, public: open.box.checked, credit: rule.value });
    fill(done, "Saved.");
  };
  const terms = [field("The club's name", newName), field("Where hits fall on sections, a kill goes to", rule)];
  return folded("The club's settings", form("Save", save, terms, open, done));
}

/** @param {AboutClub} club */
export async function draw({ me, settings }) {
  setTitle("Members");
  const [list, secretary] = [h("div"), me?.secretary ? me : null];
  /**
   * @param {string} words
   * @param {ListedMember} member
   * @param {() => Promise<unknown>} act
   */
  function action(words, { name }, act) {
    const actAndRedraw = attempt(byId("trouble"), () => act().then(drawList));
    return button(words, actAndRedraw, { "aria-label": `${words}: ${name}` });
  }
  /** @param {ListedMember} member */
  function cells(member) {
    const { id, name, active, has_link } = member;
    const notes = [
      member.secretary && "Secretary",
      !active && "Has left",
      secretary && active && !has_link && "No link yet",
    ];
    const who = [link(name, `/club/roster#${id}`), h("small", {}, notes.filter(Boolean).join(" · "))];
    if (!secretary) return [who];
    const words = has_link ? "Reissue link" : "Issue link";
    const issue = action(words, member, () => issueLink(member, secretary));
    return [
      who,
      row(
        active && issue,
        action("Correct", member, () => correct(member)),
      ),
    ];
  }
  const drawList = async () =>
    redraw(list, table(secretary ? ["Member", "#Actions"] : ["Member"], (await ask("/members")).map(cells)));
  await drawList();
  const name = input("text", "", { maxlength: 40, required: true });
  const add = async () => {
    const issued = await ask("/members", { name: name.value });
    name.value = "";
    await drawList();
    await showLink(issued);
  };
  const fromAFile = h("small", {}, "If you ", link("import a roster", "/club/roster"), ", its members are added too.");
  return [
    secretary &&
      sheet("Add a member", form("Add, and show the link", add, fields(field("The member's name", name)), fromAFile)),
    h("section", { class: "sheet", "aria-label": "Members" }, list),
    secretary && settings && settingsForm(settings),
  ];
}
