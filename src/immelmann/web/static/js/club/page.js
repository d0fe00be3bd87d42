// Each of the club's pages starts here. It asks who is signed in, and then has the section's own module draw it.

import { here, linkTo } from "../addresses.js";
import { byId, fill, h } from "../dom.js";
import { capital } from "../words.js";
import { ask, given } from "./parts.js";

/** @type {Record<string, string[]>} Each section has its module, and says who may see it. */
const SECTIONS = {
  home: ["home", "reader"],
  "sign-in": ["sign_in", "anyone"],
  tonight: ["tonight", "member"],
  deal: ["deal", "member"],
  table: ["table_game", "member"],
  roster: ["roster", "reader"],
  pilots: ["pilot", "reader"],
  standings: ["standings", "reader"],
  events: ["standings", "reader"],
  results: ["report", "reader"],
  members: ["members", "reader"],
  minutes: ["minutes", "member"],
  me: ["me", "member"],
};

/** @param {AboutClub} club */
function drawTabs({ me, settings }) {
  const tabs = [
    ["", "Club"],
    me && ["/tonight", "Tonight"],
    me && ["/table", "Enter a game"],
    ["/roster", "Roster"],
    ["/standings", "Standings"],
    ["/members", "Members"],
    me && ["/minutes", "Minutes"],
    me && ["/me", "Me"],
  ];
  const links = tabs.map((tab) => {
    const isHere = tab && here().pathname === `/club${tab[0]}`;
    return tab && h("a", { href: linkTo(`/club${tab[0]}`), "aria-current": isHere && "page" }, tab[1]);
  });
  fill(byId("club-tabs"), links);
  byId("club-tabs").hidden = !settings;
}

try {
  /** @type {AboutClub} */
  const club = await ask("");
  const [name, who] = SECTIONS[given.section];
  const mayRead = who === "anyone" || (who === "reader" ? club.settings : club.me);
  drawTabs(club);
  /** @type {{draw(club: AboutClub): Promise<Child[]>}} */
  const section = await import(`./${mayRead ? name : "not_signed_in"}.js`);
  fill(byId("desk"), await section.draw(club));
} catch (error) {
  fill(byId("trouble"), capital(/** @type {Error} */ (error).message));
}
