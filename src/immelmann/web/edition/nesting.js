// In a browser, JSON that is nested very deeply uses up the stack before Python notices, and that ends Python.

export const MOST_LEVELS = 200;

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = new TextEncoder().encode('"\\[]{}');
const SPACE = 32;

/**
 * Return whether a request's body has too many levels of JSON. Any other kind of file has none.
 * @param {Uint8Array} body
 */
export function isNestedTooDeeply(body) {
  const first = body.find((byte) => byte > SPACE);
  if (first !== OPEN_LIST && first !== OPEN_OBJECT) return false;
  let depth = 0;
  let inString = false;
  for (let at = 0; at < body.length && depth <= MOST_LEVELS; at++) {
    const byte = body[at];
    if (byte === BACKSLASH) at++;
    else if (byte === QUOTE) inString = !inString;
    else if (inString) continue;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
  }
  return depth > MOST_LEVELS;
}
