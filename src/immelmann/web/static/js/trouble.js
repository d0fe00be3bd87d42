// Most pages have one line, with the id `trouble`, that says what has gone wrong.

import { byId, fill } from "./dom.js";
import { capital } from "./words.js";

/** @param {Error} error */
export const showError = (error) => fill(byId("trouble"), capital(error.message));
