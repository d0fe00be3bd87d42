// These functions put a question to the player in a dialog.

import { button, byId, fill, h } from "./dom.js";

/**
 * Ask a question that stops play until it is answered.
 * @param {string} title
 * @param {string | HTMLElement} text
 * @param {string[]} answers start with the expected one.
 * @returns {Promise<string>} The result is the answer, or "" if the question was dismissed.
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
 * @param {string} answer is the label of the button.
 * @returns {Promise<string | null>} The result is null if the question was dismissed.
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
