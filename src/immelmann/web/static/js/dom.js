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
 * @param {Children} children
 */
export function fill(element, ...children) {
  const kept = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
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
 * @param {Children} children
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
 * @param {string} id is the id of a file input.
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
 * Disable a control, or enable it if there is no reason. It can still be pressed, and then gives the reason.
 * @param {HTMLElement} control
 * @param {string | null | undefined} reason
 */
export function disable(control, reason) {
  set(control, { "aria-disabled": String(Boolean(reason)), title: reason });
}

/**
 * @param {() => unknown} action
 * @returns {(event: Event) => unknown}
 */
export const unlessDisabled = (action) => (event) => {
  const control = /** @type {HTMLElement} */ (event.currentTarget);
  return control.getAttribute("aria-disabled") === "true" ? notify(control.title) : action();
};

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export const button = (label, action, attributes = {}) =>
  h("button", { type: "button", onclick: unlessDisabled(action), ...attributes }, label);

/** @type {typeof button} */
export const primaryButton = (label, action) => button(label, action, { class: "primary" });

/**
 * Make a row of buttons from which one is chosen.
 * @param {string} label
 * @param {Child[]} buttons
 */
export const segments = (label, buttons = []) =>
  h("div", { class: "segments", role: "group", "aria-label": label }, buttons);

/** Wait until what has been drawn so far is on the screen. */
export const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
