// This module is every page's guard against doing a thing twice. Wrap each action that changes something in `once`.

import { goTo, shell } from "./addresses.js";

/** If the next page has not come after this many milliseconds, the player may try again. */
const LONGEST_DEPARTURE = 5000;

let actedSinceFirstClick = false;
let leaving = false;
/** @type {Element | null} */
let pressed = null;

// An action may redraw the page at once, so the second click of a double click can land on any other control.
addEventListener(
  "click",
  (event) => {
    pressed = /** @type {Element} */ (event.target).closest("button");
    if (event.detail <= 1) actedSinceFirstClick = false;
    else if (actedSinceFirstClick) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

/**
 * Return the action, guarded so that it is ignored until the promise from its last call has settled.
 * As the listener of a form, it also keeps the browser from sending the form itself.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => unknown} action
 * @returns {(...given: Arguments) => Promise<void>}
 */
export function once(action) {
  let running = false;
  return async (...given) => {
    if (given[0] instanceof SubmitEvent) given[0].preventDefault();
    if (running || leaving) return;
    running = true;
    actedSinceFirstClick = true;
    // The browser edition's engine may still be loading, and then the button shows that it is waiting.
    const waiting = shell?.isLoading() ? pressed : null;
    waiting?.setAttribute("aria-busy", "true");
    try {
      await action(...given);
    } finally {
      waiting?.removeAttribute("aria-busy");
      running = false;
    }
  };
}

const stay = () => {
  leaving = false;
};
addEventListener("pageshow", stay);

/**
 * Go to another page, and ignore every action while it loads.
 * @param {string} address
 */
export function leaveFor(address) {
  leaving = true;
  setTimeout(stay, LONGEST_DEPARTURE);
  goTo(address);
}
