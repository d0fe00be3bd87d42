// This worker does the work that `background.js` gives it, one piece at a time.

import { megabytesOf, startPython, taken } from "./python.js";

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ kind: "failed" });
}

async function start() {
  const pyodide = await startPython();
  const background = pyodide.pyimport("immelmann.browser.background");
  /** @param {number} count */
  const advance = (count) => postMessage({ kind: "advance", count });
  addEventListener("message", ({ data }) => {
    const work = pyodide.toPy(data);
    try {
      const result = taken(background.do(work, advance));
      postMessage({ kind: "done", result, megabytes: megabytesOf(pyodide) }, { transfer: [result.buffer] });
      work.destroy();
    } catch (error) {
      fail(error);
    }
  });
  postMessage({ kind: "ready" });
}

start().catch(fail);
