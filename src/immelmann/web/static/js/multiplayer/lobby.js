// The lobby shows who has joined, gives each invite as a link and a QR code, and lets the game organiser change seats.

import { here, linkTo, reload, shell } from "../addresses.js";
import { badge } from "../art/aircraft.js";
import { question } from "../dialog.js";
import { button, byId, fill, h, notify, primaryButton } from "../dom.js";
import { aboutChosenLevels, USUAL_LEVEL } from "../levels.js";
import { linkBox } from "../link_box.js";
import { isMembers } from "../member_seats.js";
import { once } from "../once.js";
import { friendsNeedAServer } from "../players.js";
import { updateGame } from "../saved_games.js";
import { copySeatsToCookie } from "../seat_cookie.js";
import { call } from "../server.js";

const WARNING = shell
  ? "The computer will fly this seat for the rest of the game."
  : "Whoever has this seat loses it, and everyone is told.";

/**
 * Return a link that is folded away, and is drawn only when it is opened.
 * @param {string} label
 * @param {string} link
 * @param {string} [note]
 */
function folded(label, link, note) {
  const details = h("details", {}, h("summary", {}, label), note && h("small", {}, note));
  details.addEventListener("toggle", () => details.append(linkBox(label, link)), { once: true });
  return details;
}

/**
 * Return the link that takes a player's seat, or the game organiser's powers, or both, to another device.
 * @param {string} address is the game's address.
 * @param {string | undefined} seat
 * @param {string | undefined} organiser
 * @returns {HTMLElement}
 */
function ownLink(address, seat, organiser) {
  if (isMembers(seat) || (!seat && isMembers(organiser))) {
    return h("small", {}, "Your personal link to the club opens this on any device of yours.");
  }
  if (isMembers(organiser)) return ownLink(address, seat, undefined);
  const secrets = new URLSearchParams({ ...(seat && { seat }), ...(organiser && { organiser }) });
  const label = seat ? "Open this seat on another device of yours" : "Organise this game from another device of yours";
  const note = [
    organiser && "It carries your powers as game organiser.",
    "Keep it to yourself. Save it, and it will let you back in if this browser forgets the game.",
  ];
  return folded(label, `${address}#${secrets}`, note.filter(Boolean).join(" "));
}

export class Lobby {
  #dialog = /** @type {HTMLDialogElement} */ (byId("lobby"));
  /** @type {(View & SeatsAndChat) | null} */
  #view = null;
  #drawn = "";

  /**
   * @param {string} id is the game's id.
   * @param {SavedGame | undefined} mine
   */
  constructor(id, mine) {
    const { address, levels = "" } = byId("game").dataset;
    this.id = id;
    this.mine = mine;
    this.reachable = Boolean(address);
    this.link = `${address || here().origin}/games/${id}`;
    this.levels = levels.split(" ");
    byId("lobby-button").onclick = () => this.#open();
  }

  /** @param {View & SeatsAndChat} view */
  update(view) {
    const first = !this.#view;
    this.#view = view;
    const inviting = view.seats.some(({ open, aircraft }) => open && this.mine?.invites?.[aircraft[0]]);
    if (first && inviting && !view.outcome) this.#open();
    else if (this.#dialog.open) this.#draw();
  }

  #open() {
    byId("menu").removeAttribute("open");
    this.#draw();
    this.#dialog.showModal();
  }

  /** @param {string} aircraft */
  #isOpen(aircraft) {
    return this.#view?.seats.find((each) => each.aircraft[0] === aircraft)?.open;
  }

  /** @param {string} aircraft */
  async #reissue(aircraft) {
    if (this.#isOpen(aircraft) || (await question("Take the seat?", WARNING, ["Leave it", "Take it"])) === "Take it") {
      await this.#reseat(aircraft);
    }
  }

  /**
   * Ask which level is to fly a seat, and give it the seat.
   * @param {string} aircraft
   * @param {string | null} bot flies the seat now, if any does.
   */
  async #giveToComputer(aircraft, bot) {
    const options = this.levels.map((level) => new Option(level, level, false, level === (bot ?? USUAL_LEVEL)));
    const level = h("select", {}, options);
    const terms = h(
      "div",
      {},
      !bot && h("p", {}, this.#isOpen(aircraft) ? "Its invite will no longer work." : WARNING),
      h("label", { class: "field" }, "The computer's level", level),
      aboutChosenLevels([level]),
    );
    const [title, yes] = bot ? ["Change the level?", "Change it"] : ["Give the seat to the computer?", "Give it"];
    const answer = await question(title, terms, bot ? [yes, "Leave it"] : ["Leave it", yes]);
    if (answer === yes && level.value !== bot) await this.#reseat(aircraft, level.value);
  }

  /**
   * @param {string} aircraft
   * @param {string} [player] is a bot's level. With none, the seat gets a new invite.
   */
  async #reseat(aircraft, player) {
    const { mine } = this;
    if (!mine) return;
    const action = player ? { action: "bot", aircraft, player } : { action: "reissue", aircraft };
    const answer = await call(`/api/games/${this.id}/actions`, mine.host, action).catch((error) =>
      notify(error.message),
    );
    if (!answer) return;
    mine.invites = { ...mine.invites, [aircraft]: answer.invite };
    const kept = (/** @type {Seat} */ each) => each.aircraft[0] !== aircraft;
    updateGame(this.id, ({ invites, seats }) => ({
      invites: { ...invites, [aircraft]: answer.invite },
      seats: seats.filter(kept),
    }));
    if (!mine.seats.every(kept)) return reload();
    copySeatsToCookie();
    this.#draw();
  }

  /**
   * @param {View} view
   * @param {SeatsAndChat["seats"][number]} seat
   */
  #row(view, { aircraft, bot, name, open }) {
    const { mine } = this;
    const [first] = aircraft;
    const flight = aircraft
      .filter((id, n) => !n || view.aircraft[id].shape !== "ground-gun")
      .map((id) => view.aircraft[id].name)
      .join(", ");
    const [own, invite] = [mine?.seats.find((seat) => seat.aircraft[0] === first), mine?.invites?.[first]];
    const who = bot
      ? `Computer: ${bot}`
      : open
        ? `${name ? `${name} is not` : "Not"} here yet`
        : `${name || "A pilot"}${own ? " (you)" : " has joined"}`;
    const hostButtons = mine?.host &&
      !view.outcome && [
        !shell &&
          button(
            open ? "New invite" : "Reissue",
            once(() => this.#reissue(first)),
          ),
        button(
          bot ? "Change the level" : "Give to the computer",
          once(() => this.#giveToComputer(first, bot)),
        ),
      ];
    const links = !shell && [
      open && invite && linkBox(`Invite for ${flight}`, `${this.link}#invite=${invite}`),
      own && !open && !bot && ownLink(this.link, own.token, mine?.host),
    ];
    return h(
      "li",
      { "data-seat": first },
      h("p", {}, badge(view.aircraft[first].side), h("b", {}, flight), h("span", { class: open ? null : "gain" }, who)),
      links,
      hostButtons && h("p", { class: "host-buttons" }, hostButtons),
    );
  }

  #draw() {
    const view = this.#view;
    const state = JSON.stringify([view?.seats, this.mine?.invites, view?.outcome]);
    if (!view || state === this.#drawn) return;
    this.#drawn = state;
    const local = [
      "Only this machine can open these links. To let others in, the server owner should read ",
      h("a", { href: linkTo("/docs/hosting"), target: "_blank" }, "hosting"),
      ".",
    ];
    const rows = view.seats.map((seat) => this.#row(view, seat));
    const close = primaryButton("To the game", () => this.#dialog.close());
    fill(
      this.#dialog,
      h("h2", { id: "lobby-title", tabindex: -1, autofocus: true }, shell ? "Seats" : "Seats and invites"),
      !this.reachable && h("p", { class: "reminder" }, shell ? friendsNeedAServer() : local),
      h("ul", {}, rows),
      !shell && [
        this.mine?.host && !this.mine.seats.length && ownLink(this.link, undefined, this.mine.host),
        folded("Link for spectators", this.link),
      ],
      h("div", { class: "answers" }, close),
    );
  }
}
