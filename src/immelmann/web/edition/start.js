// This script starts the shell once the service worker supplies every file. It is not a module and imports nothing
// until then, because whatever comes straight from the host may belong to another version.
{
  const RELOADED = "immelmann.reloaded";

  /** Show a message in place of the game. @param {string} message */
  const refuse = (message) => {
    const words = Object.assign(document.createElement("p"), { className: "alert", textContent: message });
    words.setAttribute("role", "alert");
    document.body.replaceChildren(words);
  };

  /** Return whether a worker becomes active. @param {ServiceWorkerRegistration} registration */
  const becomesActive = async (registration) => {
    const coming = registration.active ?? registration.waiting ?? registration.installing;
    while (coming && coming.state !== "activated" && coming.state !== "redundant") {
      await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
    }
    return Boolean(registration.active);
  };

  /** Return whether this tab has only just reloaded itself, and note whether it is about to. @param {boolean} again */
  const hasReloaded = (again) => {
    try {
      const has = Date.now() - Number(sessionStorage.getItem(RELOADED)) < 10_000;
      sessionStorage.setItem(RELOADED, String(again ? Date.now() : 0));
      return has;
    } catch {
      return true;
    }
  };

  /** Return the worker's registration, or undefined if this browser allows none. */
  const register = async () => {
    try {
      const found = await navigator.serviceWorker.getRegistration();
      if (found?.active && found.scope === new URL(".", location.href).href) return found;
      return await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
    } catch {
      return undefined;
    }
  };

  const start = async () => {
    if (!isSecureContext || location.protocol === "file:") {
      return refuse("Immelmann needs an address that starts with https://, or else http://localhost.");
    }
    const registration = await register();
    if (registration && !(await becomesActive(registration))) {
      return refuse("The game did not arrive whole. Its site may be in the middle of an update. Reload in a minute.");
    }
    // On a first visit, and after a hard reload, this page came from the host. Next time it comes from the worker.
    const supplied = navigator.serviceWorker?.controller?.scriptURL === registration?.active?.scriptURL;
    if (!hasReloaded(!supplied) && !supplied) return location.reload();
    const updates = await import("./updates.js");
    if (!registration || !supplied) {
      updates.warnOfNoWorker();
      return import("./shell.js");
    }
    if (await updates.watchForUpdates(registration)) return;
    await import("./shell.js");
    updates.keepForOffline(registration);
  };

  start();
}
