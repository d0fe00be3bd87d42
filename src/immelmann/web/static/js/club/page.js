// Each of the club's pages starts here. It asks who is signed in, and then has the section's own module draw it.

import { linkTo } from "../addresses.js";
import { byId, fill, h } from "../dom.js";
import { capital } from "../words.js";
import { ask, given } from "./parts.js";

/** @typedef {"anyone" | "reader" | "member"} Access A reader is a member, or anyone if the club is public. */

/** @type {Record<string, {script: string, access: Access, tab?: string, under?: string}>} */
const SECTIONS = {
  home: { script: "home", access: "reader", tab: "Club" },
  "sign-in": { script: "sign_in", access: "anyone" },
  tonight: { script: "tonight", access: "member", tab: "Tonight" },
  deal: { script: "deal", access: "member", under: "tonight" },
  table: { script: "table_game", access: "member", tab: "Enter a game" },
  roster: { script: "roster", access: "reader", tab: "Roster" },
  pilots: { script: "pilot", access: "reader", under: "roster" },
  standings: { script: "standings", access: "reader", tab: "Standings" },
  events: { script: "standings", access: "reader", under: "standings" },
  results: { script: "report", access: "reader" },
  members: { script: "members", access: "reader", tab: "Members" },
  minutes: { script: "minutes", access: "member", tab: "Minutes" },
  me: { script: "me", access: "member", tab: "Me" },
};
const shown = SECTIONS[given.section];

/**
 * @param {AboutClub} club has its settings only for a reader.
 * @param {Access} access
 */
const maySee = ({ me, settings }, access) => Boolean({ anyone: true, reader: settings, member: me }[access]);

/** @param {AboutClub} club */
function drawTabs(club) {
  const links = Object.entries(SECTIONS)
    .filter(([, { tab, access }]) => tab && maySee(club, access))
    .map(([name, { tab }]) => {
      const href = linkTo(name === "home" ? "/club" : `/club/${name}`);
      return h("a", { href, "aria-current": name === (shown.under ?? given.section) && "page" }, tab);
    });
  fill(byId("club-tabs"), links);
  byId("club-tabs").hidden = !links.length;
}

try {
  /** @type {AboutClub} */
  const club = await ask("");
  drawTabs(club);
  /** @type {{draw(club: AboutClub): Promise<Child[]>}} */
  const section = await import(`./${maySee(club, shown.access) ? shown.script : "not_signed_in"}.js`);
  fill(byId("desk"), await section.draw(club));
} catch (error) {
  fill(byId("trouble"), capital(/** @type {Error} */ (error).message));
}
