// These are the pieces that every panel of orders is built from.

import { h } from "../dom.js";

/**
 * Make a panel. Its footer holds the buttons that send an order, and stays in view while the body scrolls.
 * @param {Children} body
 * @param {Children} footer
 */
export const makePanel = (body, footer) => ({
  element: h("div", { class: "panel" }, ...body, h("div", { class: "commit" }, ...footer)),
});

/** Make the line in which a panel says what the chosen order would do. */
export const planWords = (text = "") => h("p", { class: "plan-words", role: "status" }, text || null);

/** @param {Children} text says what binds the aircraft just now. */
export const reminder = (...text) => h("p", { class: "reminder" }, ...text);

/**
 * Make an element for each sentence that is not left out.
 * @param {"p" | "span"} tag
 * @param {string} kind is `gain` or `loss` for one in colour.
 * @param {Words} texts
 */
export const sentences = (tag, kind, texts) => texts.filter(Boolean).map((text) => h(tag, { class: kind }, text));
