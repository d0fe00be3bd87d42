// This is the table's chat. Everyone can read it, spectators too.

import { button, byId, fill, h, notify } from "../dom.js";

export class Chat {
  #lines = h("div", { role: "log", "aria-label": "What has been said", tabindex: 0 });
  #read = -1;
  #latest = 0;
  #drawn = 0;

  /** @param {((text: string) => Promise<unknown>) | null} say is null for a spectator. */
  constructor(say) {
    const input = h("input", { type: "text", maxlength: 500, "aria-label": "Say to the table", autocomplete: "off" });
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const text = input.value;
      if (!text.trim()) return;
      input.value = "";
      say?.(text).catch((error) => {
        input.value ||= text;
        notify(error.message);
      });
    };
    const toggle = () => {
      byId("chat").hidden = !byId("chat").hidden;
      this.#count();
      (byId("chat").hidden ? byId("chat-button") : input).focus();
    };
    byId("chat-button").onclick = toggle;
    fill(
      byId("chat"),
      h("header", {}, h("h2", {}, "Table chat"), button("Close", toggle)),
      this.#lines,
      say ? h("form", { onsubmit: submit }, input, h("button", {}, "Say")) : h("small", {}, "Spectators only listen."),
    );
  }

  /**
   * @param {SeatsAndChat} company
   * @param {number} ownSeats
   */
  update({ chat, seats }, ownSeats) {
    byId("chat-button").hidden = !chat.length && seats.filter(({ bot }) => !bot).length <= ownSeats;
    const fresh = chat.filter(({ number }) => number > this.#drawn);
    this.#drawn = chat.at(-1)?.number ?? 0;
    for (const { name, side, text } of fresh) {
      this.#lines.append(
        h("p", { class: side ?? "aside" }, name && h("b", {}, h("bdi", {}, name), ": "), h("bdi", {}, text)),
      );
    }
    this.#latest += fresh.filter(({ name }) => name).length;
    if (this.#read < 0) this.#read = this.#latest;
    this.#count();
  }

  #count() {
    if (!byId("chat").hidden) this.#read = this.#latest;
    const unread = this.#latest - this.#read;
    fill(byId("chat-button"), "Chat", unread > 0 && h("b", {}, ` ${unread}`));
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}
