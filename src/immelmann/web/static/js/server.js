// Every request to the server goes through `call`, which throws `Refused` if the server answers with an error.

import { extendLog, knownLog } from "./known_logs.js";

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
  const headers = new Headers(body && { "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Club-Key", encodeURI(key));
  const id = GIVES_A_VIEW.exec(path)?.[1];
  const known = id && knownLog(id, token);
  if (known) headers.set("Immelmann-Since", known.mark);
  const request = { method: body ? "POST" : "GET", headers, body: body instanceof Blob ? body : JSON.stringify(body) };
  const silent = () => {
    throw new Error("The server is not answering. Nothing is lost: try again when it is back.");
  };
  const response = await fetch(path, request).catch(silent);
  const answer = await response.json().catch(silent);
  if (!response.ok) throw new Refused(answer);
  if (known) answer.log = extendLog(id, token, known.log, answer);
  const version = response.headers.get("Immelmann-Version");
  return version === null ? answer : { ...answer, version: Number(version) };
}
