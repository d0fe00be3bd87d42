// Elements are built from text and nodes, never from markup, so that users' text stays text.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const kept = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  fill(element, ...children);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const svgById = (id) => /** @type {SVGSVGElement} */ (document.querySelector(`svg#${id}`));

/**
 * @param {string} id a file input
 * @param {(files: File[]) => unknown} take
 */
export function whenChosen(id, take) {
  const input = /** @type {HTMLInputElement} */ (byId(id));
  const chosen = () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  };
  input.onchange = chosen;
  // On a slow line, a file can be chosen before the script arrives.
  chosen();
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  const notice = byId("notice");
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 6000);
}

/**
 * A barred control can still be reached and pressed, and then says why it is barred.
 * @param {HTMLElement} control
 * @param {string | null | undefined} reason
 */
export function bar(control, reason) {
  set(control, { "aria-disabled": String(Boolean(reason)), title: reason });
}

/**
 * @param {() => unknown} action
 * @returns {(event: Event) => unknown}
 */
export const unlessBarred = (action) => (event) => {
  const control = /** @type {HTMLElement} */ (event.currentTarget);
  return control.getAttribute("aria-disabled") === "true" ? notify(control.title) : action();
};

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export const button = (label, action, attributes = {}) =>
  h("button", { type: "button", onclick: unlessBarred(action), ...attributes }, label);

/** @param {string} rule */
export function ruleLink(rule) {
  const page = byId("game").dataset.rules + (/^[MVF]\d/.test(rule) ? "-variants" : "");
  const href = `/docs/${page}#${rule.toLowerCase()}`;
  return h("a", { class: "rule", href, target: "rules" }, rule);
}

/** Resolves once what has been drawn so far is on the screen. */
export const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
