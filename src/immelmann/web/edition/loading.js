// This module starts the engine when it is first needed, and shows how far it has loaded.

import { button, byId, h } from "../static/js/dom.js";
import { startEngine } from "./engine.js";
import { holdTheGames } from "./tabs.js";

/** @typedef {ReturnType<typeof startEngine>} Engine */

/** @type {Promise<Engine> | undefined} */
let started;

/** @param {"loading" | "ready" | "failed"} state */
function showState(state) {
  document.documentElement.dataset.engine = state;
  byId("loading").hidden = state !== "loading";
}

/** @param {Error} error */
function showFailure(error) {
  showState("failed");
  const again = button("Try again", () => location.reload());
  byId("notices").append(h("p", { class: "notice", role: "alert" }, h("span", {}, error.message), again));
}

async function start() {
  /** @type {Engine | undefined} */
  let running;
  await holdTheGames({ onLost: () => running?.stop() });
  showState("loading");
  running = startEngine({ onProgress: (fraction) => byId("loaded").setAttribute("value", String(fraction)) });
  running.ready.then(() => showState("ready"), showFailure);
  return running;
}

/** Start the engine, unless that has been done. It resolves once the engine takes requests. */
export function needEngine() {
  started ??= start();
  return started;
}

/** @type {Pick<Shell, "isLoading" | "request" | "watch">} These wait until the engine has started. */
export const engine = {
  isLoading: () => (document.documentElement.dataset.engine ?? "loading") === "loading",
  request: async (request) => /** @type {EngineAnswer} */ (await (await needEngine()).request(request)),
  watch(game, onMessage, onClose) {
    const watching = needEngine().then((running) => running.watch(game, onMessage, onClose));
    return () => void watching.then((stop) => stop());
  },
};
