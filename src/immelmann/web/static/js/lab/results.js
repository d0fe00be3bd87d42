// A comparison's page: its progress, and then the opening of its typical games.

import { byId, fill } from "../dom.js";
import { makeGame } from "../memory.js";
import { call } from "../server.js";

const path = `/ui/lab/${byId("job").dataset.id}`;
const bar = document.querySelector("progress");

/** @param {Error} error */
const complain = (error) => fill(byId("trouble"), error.message);

async function watch() {
  const now = await call(path).catch(complain);
  if (now && !now.running) return location.reload();
  if (now && bar) {
    bar.value = now.played;
    fill(byId("count"), now.played);
    fill(byId("trouble"));
  }
  setTimeout(watch, now ? 400 : 3000);
}

if (bar) {
  byId("stop").onclick = () => makeGame(`${path}/stop`, {}).catch(complain);
  watch();
}
for (const opener of document.querySelectorAll("[data-game]")) {
  opener.addEventListener("click", () =>
    makeGame(`${path}/games/${opener.getAttribute("data-game")}`, {}).then(
      ({ id }) => location.assign(`/games/${id}/replay`),
      complain,
    ),
  );
}
