// This service worker opens a game when its notification is pressed. It handles no requests.

const worker = /** @type {any} */ (self);

/** @param {string} path */
async function openPage(path) {
  /** @type {{url: string, focus(): Promise<unknown>}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === path);
  await (open ? open.focus() : worker.clients.openWindow(path));
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});
