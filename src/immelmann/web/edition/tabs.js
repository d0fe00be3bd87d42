// Only one tab at a time may have the games open. Any other says so, and offers to take its place.

import { REFUSED, STORAGE_NAME } from "./storage_names.js";

/**
 * Cover the whole page with a message.
 * @param {string} title
 * @param {string} text
 * @param {string} label is that of the one button.
 * @returns {Promise<void>} It resolves when the button is pressed.
 */
function cover(title, text, label) {
  /** @type {(tag: string, properties: object) => HTMLElement} */
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog", { id: "other-tab" }));
  const button = element("button", { type: "button", className: "primary", textContent: label });
  dialog.setAttribute("aria-label", title);
  dialog.append(element("h2", { textContent: title }), element("p", { textContent: text }), button);
  document.head.append(element("link", { rel: "stylesheet", href: new URL("storage.css", import.meta.url).href }));
  document.body.append(dialog);
  dialog.onclose = () => dialog.isConnected && dialog.showModal();
  dialog.showModal();
  return new Promise((resolve) => {
    button.onclick = () => {
      dialog.remove();
      resolve();
    };
  });
}

const offerToPlayHere = () =>
  cover(
    "Immelmann is open in another tab",
    "Your games can be open in only one tab or window at a time. Every move that you have made is stored.",
    "Play here instead",
  );

/**
 * Ask for the lock, and keep it until the tab closes or another tab takes it.
 * @param {LockOptions} options
 * @param {() => void} whenTaken
 * @returns {Promise<boolean>} The result says whether this tab has the lock.
 */
function lock(options, whenTaken) {
  return new Promise((resolve, reject) => {
    let held = false;
    const hold = () => {
      held = true;
      resolve(true);
      return new Promise(() => {});
    };
    navigator.locks.request(STORAGE_NAME, options, hold).catch((error) => {
      if (held) whenTaken();
      else if (["AbortError", "TimeoutError"].includes(error.name)) resolve(false);
      else reject(error);
    });
  });
}

/** A tab that is reloaded may ask for the lock just before its last page has let go. */
const MILLISECONDS_TO_WAIT = 1000;
const TAKING_OVER = `${STORAGE_NAME}-taking-over`;

/** What this tab shows is out of date once another has had the games, so it starts afresh. */
async function takeOver() {
  await offerToPlayHere();
  sessionStorage.setItem(TAKING_OVER, "yes");
  location.reload();
}

/**
 * Resolve when this tab may start the engine.
 * @param {{onLost: () => void}} callbacks `onLost` must stop the engine, since another tab has taken the games.
 * @returns {Promise<void>}
 */
export async function holdTheGames({ onLost }) {
  const whenTaken = () => {
    onLost();
    takeOver();
  };
  try {
    const steal = Boolean(sessionStorage.getItem(TAKING_OVER));
    sessionStorage.removeItem(TAKING_OVER);
    if (await lock(steal ? { steal } : { signal: AbortSignal.timeout(MILLISECONDS_TO_WAIT) }, whenTaken)) return;
    takeOver();
  } catch {
    cover("Your games cannot be stored", REFUSED, "Try again").then(() => location.reload());
  }
  return new Promise(() => {});
}
