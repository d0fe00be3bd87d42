// The browser raises a notification when a move falls due while the page is out of sight.

import { goTo, here, linkTo, shell } from "../addresses.js";

const WANTED = "immelmann.notify";

const allowed = () => "Notification" in window && Notification.permission === "granted";

async function activeWorker() {
  const registration = await navigator.serviceWorker.register(linkTo("/static/js/multiplayer/notification_worker.js"));
  const starting = registration.installing ?? registration.waiting;
  while (!registration.active && starting && starting.state !== "redundant") {
    await new Promise((resolve) => starting.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/**
 * Show a notification, or throw if this browser cannot.
 * @param {string} title
 * @param {string} body
 * @param {string} path is the page that a press on it opens.
 */
async function show(title, body, path) {
  const options = { body, tag: path, data: path, icon: linkTo("/static/icon.svg") };
  try {
    new Notification(title, options).onclick = () => {
      focus();
      if (here().pathname !== path) goTo(path);
    };
  } catch {
    // Chrome on Android shows notifications only through a service worker.
    await (await activeWorker()).showNotification(title, options);
  }
}

/** Ask for permission and show a first notification. Return why that failed, or "" if it worked. */
async function tryNotifying() {
  if (!isSecureContext) return "Notifications need an https address.";
  if ("Notification" in window) await Notification.requestPermission();
  if (!allowed()) return "This browser does not allow notifications here.";
  const body = "They come while the game is open in a tab. A phone may put that tab to sleep.";
  return show("Notifications are on", body, here().pathname).then(
    () => "",
    () => "This browser cannot show notifications. The tab's title tells you of your move.",
  );
}

/**
 * @param {HTMLInputElement} box
 * @param {(why: string) => void} showError
 */
export function offerNotifications(box, showError) {
  box.checked = allowed() && Boolean(localStorage.getItem(WANTED));
  box.onchange = async () => {
    const problem = box.checked && (await tryNotifying());
    if (problem) {
      box.checked = false;
      showError(problem);
    }
    localStorage.setItem(WANTED, box.checked ? "yes" : "");
  };
}

/**
 * @param {string} id is the game's id.
 * @param {string} title
 */
export function notifyOfMove(id, title) {
  if (shell || document.hasFocus() || !allowed() || !localStorage.getItem(WANTED)) return;
  // If they have stopped working, the box is shown unticked from the next page on.
  show("Your move", title, `/games/${id}`).catch(() => localStorage.setItem(WANTED, ""));
}
