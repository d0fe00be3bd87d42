// A personal link opens this page. Its secret follows the #, which a browser never sends by itself.

import { giveWayTo, here, reload } from "../addresses.js";
import { takeMembersSeats } from "../member_seats.js";
import { NAME_KEY } from "../players.js";
import { ask, setTitle } from "./parts.js";

/** @param {string} secret */
export async function signIn(secret) {
  /** @type {Member} */
  const member = await ask("/sign-in", { secret });
  localStorage.setItem(NAME_KEY, member.name);
  await takeMembersSeats();
}

export async function draw() {
  setTitle("Signing in");
  // A link that is opened over this very page changes only what follows the #.
  addEventListener("hashchange", () => reload());
  await signIn(here().hash.slice(1, 200));
  giveWayTo("/club");
  return [];
}
