// Every request to the server goes through `call`, which throws `Refused` if the server answers with an error.

import { extendLog, knownLog } from "./known_logs.js";
import { notAnswering, send } from "./transport.js";

/** These routes answer with a view. The first group is the game's id. */
const GIVES_A_VIEW = /^\/api\/games\/(\w+)(\/orders|\/undo|\/actions)?$/;

export class Refused extends Error {
  /** @param {{code: string, message: string}} problem */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body] makes the request a POST.
 * @param {string} [key] is the club key.
 */
export async function call(path, token, body, key) {
  const id = GIVES_A_VIEW.exec(path)?.[1];
  const known = id ? knownLog(id, token) : undefined;
  const response = await send({ address: path, token, since: known?.mark, key, body });
  const answer = await response.json().catch(notAnswering);
  if (!response.ok) throw new Refused(answer);
  if (id && known) answer.log = extendLog(id, token, known.log, answer);
  const version = response.headers.get("Immelmann-Version");
  return version === null ? answer : { ...answer, version: Number(version) };
}
