export class Refused extends Error {}

/**
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body] makes it a POST
 */
export async function call(path, token, body) {
  const headers = new Headers(body && { "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const method = body ? "POST" : "GET";
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server is not answering. Start it again: nothing is lost.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.message);
  return answer;
}
