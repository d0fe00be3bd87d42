// A member's own page has his wishes about notices, and signs him out.

import { button, byId, fill, h } from "../dom.js";
import { forgetMember } from "../member_seats.js";
import { leaveFor } from "../once.js";
import {
  ask,
  attempt,
  doneLine,
  field,
  fields,
  form,
  input,
  link,
  manualLink,
  row,
  setTitle,
  sheet,
  tick,
} from "./parts.js";

/** @param {SignedIn} club */
export async function draw({ me, sends_mail }) {
  setTitle(me.name);
  const mail = input("email", me.mail, { maxlength: 200, autocomplete: "email" });
  const wanted = tick("Tell me when it is my move in a game by correspondence, and when the game is over", me.notices);
  const done = doneLine();
  const save = async () => {
    fill(done);
    await ask("/me", { mail: mail.value, notices: wanted.box.checked });
    fill(done, "Saved.");
  };
  const signOut = attempt(byId("trouble"), async () => {
    await ask("/sign-out", {});
    forgetMember();
    leaveFor("/club");
  });
  const noMail = [
    "This server sends no mail yet. Its owner can ",
    manualLink("switch that on", "hosting#notices"),
    ".",
  ];
  const address = fields(field("Your mail address, which no other member is shown", mail));
  return [
    sheet("Notices", !sends_mail && h("p", { class: "reminder" }, noMail), form("Save", save, address, wanted, done)),
    sheet(
      "This device",
      h(
        "p",
        {},
        "Your personal link signs in any device, and your games follow you there. Sign out of one that others use.",
      ),
      row(link("Your pilots", `/club/roster#${me.id}`, "button"), button("Sign out", signOut)),
    ),
  ];
}
