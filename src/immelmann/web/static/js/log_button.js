// The Log button opens and shuts the whole log. It starts open where the window has room for it.

import { byId } from "./dom.js";

/** @param {boolean} open */
function showLog(open) {
  byId("whole-log").hidden = !open;
  byId("log-button").setAttribute("aria-expanded", String(open));
}

showLog(matchMedia("(orientation: landscape) and (min-height: 880px)").matches);
byId("log-button").onclick = () => showLog(Boolean(byId("whole-log").hidden));
