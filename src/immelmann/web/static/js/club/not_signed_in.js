// This page meets someone who is not signed in. If there is no club yet, he may found it.

import { byId, fill, h, primaryButton } from "../dom.js";
import { leaveFor } from "../once.js";
import { callWithKey } from "../saved_games.js";
import { personalLink } from "./members.js";
import { field, fields, form, input, manualLink, row, setTitle, sheet } from "./parts.js";
import { signIn } from "./sign_in.js";

function founding() {
  const [club, secretary] = [60, 40].map((maxlength) => input("text", "", { maxlength, required: true }));
  const found = async () => {
    const issued = await callWithKey("/api/club/found", { club: club.value, secretary: secretary.value });
    await signIn(issued.secret);
    const goOn = primaryButton("I have kept it: add the members", () => leaveFor("/club/members"));
    const keep = "This is your personal link, which signs in any device. It is shown only this once, so keep it safe.";
    setTitle(club.value);
    fill(byId("desk"), sheet("You are the secretary", h("p", {}, keep), personalLink(issued), row(goOn)));
  };
  return sheet(
    "Found the club",
    h(
      "p",
      {},
      "A club keeps its members' pilots from game to game, deals the evening's sortie, scores the games that you play ",
      "on a real table, and runs your seasons and tournaments. Whoever founds it is its secretary. ",
      manualLink("How a club works", "club"),
      ".",
    ),
    form("Found the club", found, fields(field("The club's name", club), field("Your name", secretary))),
  );
}

/** @param {AboutClub} club */
export async function draw({ founded }) {
  setTitle(founded ? "For the club's members" : "Start a club");
  const how =
    "Open your personal link on this device to sign in. If you have lost it, the secretary can issue another.";
  return [founded ? sheet("You are not signed in", h("p", {}, how)) : founding()];
}
