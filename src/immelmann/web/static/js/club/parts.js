// These are the pieces that the club's pages are made of.

import { linkTo } from "../addresses.js";
import { question } from "../dialog.js";
import { button, byId, fill, h } from "../dom.js";
import { once } from "../once.js";
import { call } from "../server.js";
import { capital } from "../words.js";

/** @type {ClubPage} */
export const given = JSON.parse(byId("given").textContent ?? "");
export const NATIONS = ["british", "french", "american", "german"].map((each) => [each, capital(each)]);
export const MOST_A_SIDE = 8;

/**
 * @param {string} path follows /api/club.
 * @param {object} [body] makes the request a POST.
 */
export const ask = (path, body) => call(`/api/club${path}`, undefined, body);

/** @returns {Promise<ClubEvent[]>} */
export async function everyEvent() {
  const events = [];
  for (let offset = 0; offset !== null; ) {
    const part = await ask(`/events?offset=${offset}`);
    events.push(...part.rows);
    offset = part.next;
  }
  return events;
}

/** @param {ClubEvent[]} events */
export const eventOptions = (events) => [["", "None"], ...optionsOf(events)];

/** @param {string} text */
export function setTitle(text) {
  fill(byId("heading"), text);
  document.title = `${text} · Immelmann`;
}

/**
 * @param {string} title
 * @param {Children} content
 */
export const sheet = (title, ...content) => h("section", { class: "sheet" }, h("h2", {}, title), ...content);

/**
 * @param {Child | Child[]} words
 * @param {string} address
 */
export const link = (words, address, kind = "") => h("a", { href: linkTo(address), class: kind }, words);

/**
 * Link to the manual in a tab of its own, so that this page loses nothing.
 * @param {string} words
 * @param {string} page
 */
export const manualLink = (words, page) => h("a", { href: linkTo(`/docs/${page}`), target: "_blank" }, words);

/** @param {Children} controls */
export const row = (...controls) => h("p", { class: "row" }, ...controls);

/** @param {Children} controls */
export const fields = (...controls) => h("div", { class: "fields" }, ...controls);

/**
 * @param {string} words
 * @param {HTMLElement} control
 */
export const field = (words, control) => h("label", { class: "field" }, h("span", {}, words), control);

/**
 * @param {string[][]} options each have a value and its words.
 * @param {string | null} value
 * @param {(value: string) => unknown} [take] is told of each change.
 * @returns {HTMLSelectElement}
 */
export function select(options, value, take) {
  /** @type {HTMLSelectElement} */
  const made = h(
    "select",
    { onchange: () => take?.(made.value) },
    options.map(([each, words]) => new Option(words, each, false, each === (value ?? ""))),
  );
  return made;
}

/** @param {{id: string, name: string}[]} things */
export const optionsOf = (things) => things.map(({ id, name }) => [id, name]);

/**
 * @param {string} type
 * @param {string | number | null} value
 * @param {Attributes} attributes
 * @param {(value: string) => unknown} [take] is told of each change.
 * @returns {HTMLInputElement}
 */
export function input(type, value, attributes = {}, take = undefined) {
  /** @type {HTMLInputElement} */
  const made = h("input", { type, value, autocomplete: "off", oninput: () => take?.(made.value), ...attributes });
  return made;
}

export const reasonInput = () => input("text", "", { maxlength: 200, required: true });

/**
 * Return a tick box in its label, which has it as `box`.
 * @param {Child | Child[]} words
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} [take]
 */
export function tick(words, checked, take) {
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", checked, onchange: () => take?.(box.checked) });
  return Object.assign(h("label", { class: "tick" }, box, h("span", {}, words)), { box });
}

/**
 * @param {string} id
 * @param {string[]} values
 */
export const suggestions = (id, values) =>
  h(
    "datalist",
    { id },
    values.map((each) => new Option(each)),
  );

/**
 * Ask before something that cannot be undone, and return whether to do it. The expected answer is `no`.
 * @param {string} title
 * @param {string} warning
 * @param {string} no
 * @param {string} yes
 */
export const confirmed = async (title, warning, no, yes) => (await question(title, warning, [no, yes])) === yes;

/**
 * Show some fields in a dialog, and return whether the answer was `yes`.
 * @param {string} title
 * @param {HTMLElement} terms
 * @param {string} yes
 */
export const accepted = async (title, terms, yes) => (await question(title, terms, [yes, "Cancel"])) === yes;

export const doneLine = () => h("p", { class: "done", role: "status" });

export const troubleLine = () => h("p", { class: "alert", role: "alert" });

/**
 * Return an action that is done once for a double click, and that shows its error in a line.
 * @param {HTMLElement} trouble
 * @param {() => unknown} action
 */
export const attempt = (trouble, action) =>
  once(async () => {
    fill(trouble);
    try {
      await action();
    } catch (error) {
      fill(trouble, capital(/** @type {Error} */ (error).message));
      trouble.scrollIntoView({ block: "nearest" });
    }
  });

/**
 * Make a form with one button. If its action fails, it says why until something is changed, and keeps what was typed.
 * @param {string} words are the button's.
 * @param {() => unknown} action
 * @param {Children} content
 */
export function form(words, action, ...content) {
  const trouble = troubleLine();
  const send = row(h("button", { class: "primary" }, words));
  const attributes = { class: "club-form", onsubmit: attempt(trouble, action), oninput: () => fill(trouble) };
  return h("form", attributes, ...content, trouble, send);
}

/**
 * @param {string} title
 * @param {Children} content
 */
export const folded = (title, ...content) => h("details", { class: "sheet" }, h("summary", {}, title), ...content);

/**
 * Make a table. A heading that starts with # is that of a column of figures.
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 */
export function table(headings, rows) {
  const kinds = headings.map((words) => words.startsWith("#") && "figure");
  const body = h("tbody");
  const head = headings.map((words, index) => h("th", { scope: "col", class: kinds[index] }, words.replace("#", "")));
  /** @param {(Child | Child[])[][]} more */
  const addRows = (more) =>
    body.append(...more.map((cells) => h("tr", {}, ...cells.map((cell, n) => h("td", { class: kinds[n] }, cell)))));
  addRows(rows);
  return Object.assign(h("table", { class: "club-table" }, h("thead", {}, h("tr", {}, head)), body), { addRows });
}

/**
 * Make a table of a list that the server gives a part at a time.
 * @template Row
 * @param {string} path
 * @param {string[]} headings
 * @param {(row: Row) => (Child | Child[])[]} cellsOf
 * @param {string} ifEmpty
 */
export async function listing(path, headings, cellsOf, ifEmpty) {
  const fetchPart = (/** @type {number} */ offset) => ask(`${path}${path.includes("?") ? "&" : "?"}offset=${offset}`);
  let part = await fetchPart(0);
  if (!part.rows.length) return h("p", { class: "empty" }, ifEmpty);
  const [shown, trouble] = [table(headings, part.rows.map(cellsOf)), troubleLine()];
  const showMore = attempt(trouble, async () => {
    part = await fetchPart(part.next);
    shown.addRows(part.rows.map(cellsOf));
    more.hidden = part.next === null;
  });
  const more = button("Show more", showMore, { hidden: part.next === null, class: "more" });
  return h("div", {}, shown, trouble, more);
}

/**
 * Draw an element's content afresh. The focus stays on the control that has the same place.
 * @param {HTMLElement} element
 * @param {Children} content
 */
export function redraw(element, ...content) {
  const controls = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll("button, input, select")]);
  const place = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  fill(element, ...content);
  if (place >= 0) (controls()[place] ?? controls().at(-1))?.focus({ preventScroll: true });
}

const dayFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/** @param {string} date is written as 1917-04-30. */
export const day = (date) => dayFormat.format(new Date(date));

/** @param {string[]} names */
export const inAList = (names) => new Intl.ListFormat("en-GB").format(names);
