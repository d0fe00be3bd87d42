// Requests and live connections go to the server. In the browser edition they go to the engine, through the shell.

import { here, shell } from "./addresses.js";

/** @typedef {{address: string, token?: string, since?: string, key?: string, body?: object}} Asked */

/** @returns {never} */
export function notAnswering() {
  throw new Error("The server is not answering. Nothing is lost: try again when it is back.");
}

/** @param {Asked} asked */
function sendToServer({ address, token, since, key, body }) {
  const headers = new Headers(body && { "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Club-Key", encodeURI(key));
  if (since !== undefined) headers.set("Immelmann-Since", since);
  const request = { method: body ? "POST" : "GET", headers, body: body instanceof Blob ? body : JSON.stringify(body) };
  return fetch(address, request).catch(notAnswering);
}

/**
 * @param {Shell} engine
 * @param {Asked} asked
 */
async function sendToEngine(engine, { address, token, since, body }) {
  const bytes =
    body instanceof Blob
      ? new Uint8Array(await body.arrayBuffer())
      : body && new TextEncoder().encode(JSON.stringify(body));
  const answer = await engine.request({ method: body ? "POST" : "GET", address, token, since, body: bytes });
  return new Response(answer.body, { status: answer.status, headers: answer.headers });
}

/**
 * Send a request. One with a body is a POST.
 * @param {Asked} asked
 */
export const send = (asked) => (shell ? sendToEngine(shell, asked) : sendToServer(asked));

/** @type {Shell["watch"]} */
function watchOnServer({ id, ...greeting }, onMessage, onClose) {
  const socket = new WebSocket(`${here().origin.replace("http", "ws")}/ui/games/${id}/live`);
  socket.onopen = () => socket.send(JSON.stringify(greeting));
  socket.onmessage = ({ data }) => onMessage(data);
  socket.onclose = ({ code }) => onClose(code);
  return () => {
    socket.onmessage = null;
    socket.onclose = null;
    // One that is still connecting cannot be closed without an error, so it closes itself once it is open.
    socket.onopen = () => socket.close();
    if (socket.readyState === WebSocket.OPEN) socket.close();
  };
}

/** Hear of each change to a game, until the function that this returns is called. */
export const watch = shell ? shell.watch : watchOnServer;
