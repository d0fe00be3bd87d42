// The browser raises a notification when a move falls due while the page is out of sight.

const WANTED = "immelmann.notify";

const allowed = () => "Notification" in window && Notification.permission === "granted";

/**
 * @param {HTMLInputElement} box
 * @param {(why: string) => void} showError
 */
export function offerNotifications(box, showError) {
  box.checked = allowed() && Boolean(localStorage.getItem(WANTED));
  box.onchange = async () => {
    if (box.checked && isSecureContext && "Notification" in window) await Notification.requestPermission();
    if (box.checked && !allowed()) {
      box.checked = false;
      showError(
        isSecureContext ? "This browser does not allow notifications here." : "Notifications need an https address.",
      );
    }
    localStorage.setItem(WANTED, box.checked ? "yes" : "");
  };
}

/**
 * @param {string} id is the game's id.
 * @param {string} title
 */
export function notifyOfMove(id, title) {
  if (document.hasFocus() || !allowed() || !localStorage.getItem(WANTED)) return;
  try {
    const notice = new Notification("Your move", { body: title, tag: id, icon: "/static/icon.svg" });
    notice.onclick = () => {
      focus();
      if (!location.pathname.endsWith(id)) location.assign(`/games/${id}`);
    };
  } catch {
    // Some phones show notifications only from a service worker. The tab's title still tells.
  }
}
