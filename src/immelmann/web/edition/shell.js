// The shell keeps the engine running while the player goes from page to page. It shows each page in a new frame, and
// keeps that page's address after the # of its own. So the history is the shell's alone.

import { button, byId, fill, h } from "../static/js/dom.js";
import { saveAs } from "../static/js/user_files.js";
import { makeFrame } from "./frame.js";
import { engine, needEngine } from "./loading.js";

/** @type {Promise<Record<string, string>>} This gives the file of each page that the build has rendered. */
const builtPages = fetch("pages.json")
  .then((response) => response.json())
  .catch(() => ({}));

/** @type {ReturnType<typeof makeFrame> | undefined} */
let shown;
/** This counts the pages that were asked for, so that one which comes late is dropped. */
let asked = 0;
/** This is false from when another page is asked for until it is shown. */
let settled = false;

/** @param {URL} address */
const pageOf = (address) => address.pathname + address.search;

const wanted = () => new URL(`${location.origin}${location.hash.startsWith("#/") ? location.hash.slice(1) : "/"}`);

/** @param {URL} address */
const mirrored = (address) => `#${pageOf(address)}${address.hash}`;

/** @param {EngineAnswer} answer */
const textOf = (answer) => new TextDecoder().decode(answer.body);

/** @param {EngineAnswer} answer */
const problemIn = (answer) => new Error(JSON.parse(textOf(answer)).message);

/**
 * Return a page's HTML, or throw an error whose message is for the player.
 * @param {string} address
 */
async function htmlOf(address) {
  const file = (await builtPages)[address];
  const response = file ? await fetch(file).catch(() => null) : null;
  if (response?.ok) return response.text();
  const answer = await engine.request({ method: "GET", address });
  // Any other answer may hold a player's own text, so it must not be taken for HTML.
  if (answer.mediaType === "text/html" && !answer.headers["content-disposition"]) return textOf(answer);
  throw answer.status >= 500 ? problemIn(answer) : new Error("There is no such page.");
}

/** @param {string} message */
function showNoPage(message) {
  const home = h("a", { href: "#/" }, "Back to the aerodrome");
  const why = h("p", { role: "alert" }, message);
  fill(byId("stage"), h("main", { class: "no-page" }, h("h1", {}, "This page cannot be shown"), why, h("p", {}, home)));
  document.title = "Immelmann";
}

/** Show the page that the shell's address names. */
async function load() {
  const number = ++asked;
  const address = wanted();
  settled = false;
  // The manual is often read in a second tab, which must not take the games from the first.
  if (!address.pathname.startsWith("/docs/")) needEngine();
  const html = await htmlOf(pageOf(address)).catch((/** @type {Error} */ error) => error);
  if (number !== asked) return;
  shown?.close();
  shown = undefined;
  if (html instanceof Error) return showNoPage(html.message);
  shown = makeFrame(html, address, history.state?.scrolled, navigation);
  settled = true;
  fill(byId("stage"), shown.element);
}

/** Follow the shell's address. A change to the page's own # part only scrolls that page. */
function follow() {
  const address = wanted();
  if (shown && settled && pageOf(address) === pageOf(shown.address())) shown.moveTo(address, history.state?.scrolled);
  else load();
}

/** @type {import("./frame.js").ShellNavigation} */
const navigation = {
  linkTo: (address) => `./${mirrored(address)}`,
  assign(address) {
    if (shown) navigation.noteScroll(shown.scrolled());
    if (mirrored(address) !== mirrored(wanted())) history.pushState(null, "", mirrored(address));
    else history.replaceState(null, "");
    if (address.hash) follow();
    else load();
  },
  replace(address) {
    history.replaceState(null, "", mirrored(address));
    load();
  },
  reload: load,
  rename(address) {
    if (settled) history.replaceState(history.state, "", mirrored(address));
  },
  noteScroll(scrolled) {
    if (settled) history.replaceState({ scrolled }, "");
  },
  async download(address) {
    const answer = await engine.request({ method: "GET", address: pageOf(address) });
    const name = /filename="(.+)"/.exec(answer.headers["content-disposition"] ?? "")?.[1] ?? "immelmann.json";
    if (answer.status === 200) return saveAs(name, answer.body);
    const words = h("span", {}, `The file could not be made: ${problemIn(answer).message}`);
    const close = button("Close", () => notice.remove());
    /** @type {HTMLElement} */
    const notice = h("p", { class: "notice", role: "alert" }, words, close);
    byId("notices").append(notice);
  },
};

addEventListener("popstate", follow);
addEventListener("beforeprint", () => shown?.unroll());
addEventListener("afterprint", () => shown?.rollUp());
load();
