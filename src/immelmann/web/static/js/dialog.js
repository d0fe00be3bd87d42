import { button, byId, fill, h } from "./dom.js";

/**
 * Ask a question that stops play until it is answered.
 * @param {string} title
 * @param {string | HTMLElement} text
 * @param {string[]} answers the expected one first
 * @returns {Promise<string>} the answer, or "" if it was dismissed
 */
export function question(title, text, answers) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const buttons = answers.map((answer, index) =>
    button(answer, () => dialog.close(answer), { class: index ? null : "primary" }),
  );
  fill(
    dialog,
    h("h2", { id: "dialog-title" }, title),
    typeof text === "string" ? h("p", {}, text) : text,
    h("div", { class: "answers" }, buttons),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * Ask for a line of text.
 * @param {string} title
 * @param {string} text
 * @param {string} label
 * @param {string} answer the button
 * @returns {Promise<string | null>} null if it was dismissed
 */
export async function askFor(title, text, label, answer, value = "") {
  const input = h("input", { type: "text", maxlength: 40, value, autocomplete: "off" });
  const form = h("form", { method: "dialog" }, h("p", {}, text), h("label", { class: "field" }, label, input));
  form.onsubmit = (event) => {
    event.preventDefault();
    /** @type {HTMLDialogElement} */ (byId("dialog")).close(answer);
  };
  return (await question(title, form, [answer])) ? input.value.trim() : null;
}
