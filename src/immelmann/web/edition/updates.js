// This module has the service worker keep the game for use offline, and tells the player of a new version.
// It imports nothing, so that it runs even when the other files cannot be had.

const HOUR = 3_600_000;
const RETRY_AFTER = 10_000;
const root = document.documentElement;

/** @type {HTMLElement | undefined} */
let shown;

/** Show one notice above the page, in place of the last. @param {string} words @param {Record<string, () => void>} buttons */
function notify(words, buttons) {
  shown?.remove();
  shown = Object.assign(document.createElement("p"), { id: "update-notice", className: "notice" });
  shown.setAttribute("role", "status");
  shown.append(Object.assign(document.createElement("span"), { textContent: words }));
  for (const [textContent, onclick] of Object.entries(buttons)) {
    shown.append(Object.assign(document.createElement("button"), { type: "button", textContent, onclick }));
  }
  document.getElementById("notices")?.append(shown);
}

function dismiss() {
  shown?.remove();
}

/** Ask a worker to do something, and return whether it did. @param {ServiceWorker} worker @param {string} request */
function ask(worker, request) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (event) => resolve(event.data);
    worker.postMessage(request, [port2]);
  });
}

/** Look for a new version. This fails whenever the player is offline. @param {ServiceWorkerRegistration} registration */
function askTheHost(registration) {
  registration.update().catch(() => {});
}

export function warnOfNoWorker() {
  notify("This browser will not keep the game's files, so it needs a connection to play.", { Close: dismiss });
}

/**
 * Begin to watch for updates. Return true if one was waiting, in which case the tab is about to reload.
 * @param {ServiceWorkerRegistration} registration
 */
export async function watchForUpdates(registration) {
  let lacksAFile = false;
  const check = () => askTheHost(registration);
  const takeUpdate = async () => Boolean(registration.waiting && (await ask(registration.waiting, "take over")));

  const offer = (words = "A new version is ready. Your games will be kept.") => {
    const update = async () => {
      if (!(await takeUpdate())) offer("Close the game's other tabs first, and then update.");
    };
    notify(words, { "Update now": update, Later: dismiss });
  };
  const onReady = async () => {
    const cannotStart = lacksAFile && root.dataset.engine !== "ready";
    if (!cannotStart || !(await takeUpdate())) offer();
  };
  const followDownload = () => {
    const coming = registration.installing;
    coming?.addEventListener("statechange", () => coming.state === "installed" && onReady());
  };

  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  navigator.serviceWorker.onmessage = () => {
    if (lacksAFile) return;
    lacksAFile = true;
    if (registration.waiting) return onReady();
    notify("Part of the game did not arrive. You may be offline, or its site may be in the middle of an update.", {
      "Try again": () => location.reload(),
    });
    check();
    setInterval(check, RETRY_AFTER);
  };

  // Nothing is running yet, so this is the moment to take an update that the player put off.
  if (await takeUpdate()) return true;
  if (registration.waiting) offer();
  registration.addEventListener("updatefound", followDownload);
  followDownload();
  // A game on a home screen may stay open for weeks.
  setInterval(check, HOUR);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", check);
  return false;
}

/**
 * Store the files that this tab has not needed, once the engine has no more use for the connection.
 * @param {ServiceWorkerRegistration} registration
 */
export async function keepForOffline(registration) {
  do await new Promise((resolve) => setTimeout(resolve, 1000));
  while (root.dataset.engine === "loading");
  askTheHost(registration);
  const kept = registration.active && (await ask(registration.active, "keep everything"));
  root.dataset.offline = kept ? "ready" : "incomplete";
  if (kept) return;
  addEventListener("online", () => keepForOffline(registration), { once: true });
  if (!shown)
    notify("The game could not all be saved on this device, so it still needs a connection.", { Close: dismiss });
}
