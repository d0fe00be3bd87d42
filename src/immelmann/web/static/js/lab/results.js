// This page shows a comparison's progress, and then opens its typical games on the board.

import { reload } from "../addresses.js";
import { byId, fill } from "../dom.js";
import { leaveFor, once } from "../once.js";
import { callWithKey } from "../saved_games.js";
import { call } from "../server.js";
import { showError } from "../trouble.js";

const path = `/ui/lab/${byId("job").dataset.id}`;
const progress = document.querySelector("progress");

async function watch() {
  const now = await call(path).catch(showError);
  if (now && !now.running) return reload();
  if (now && progress) {
    progress.value = now.played;
    fill(byId("count"), now.played);
    fill(byId("trouble"));
  }
  setTimeout(watch, now ? 400 : 3000);
}

if (progress) {
  byId("stop").onclick = once(() => callWithKey(`${path}/stop`, {}).catch(showError));
  watch();
}
for (const opener of document.querySelectorAll("[data-game]")) {
  opener.addEventListener(
    "click",
    once(() =>
      callWithKey(`${path}/games/${opener.getAttribute("data-game")}`, {}).then(
        ({ id }) => leaveFor(`/games/${id}/replay`),
        showError,
      ),
    ),
  );
}
