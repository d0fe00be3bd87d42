// This part of the move panel shows the enemy's best reply to the chosen move, in words and on the board.

import { aidsAreOn, noteAid } from "../aids.js";
import { drawReply } from "../board/marks.js";
import { fill, h } from "../dom.js";
import { latestOnly } from "./latest.js";
import { bothHalves, replyLine } from "./odds.js";

export class Reply {
  /** This line opens the plan, and has both halves. */
  headline = h("b", { class: "both-halves" });
  /** These words close the plan. They say who would attack, and from where. */
  details = h("span", { class: "his-reply" });
  #inTurn = latestOnly();
  #shown = 0;

  /** @param {PanelContext} context */
  constructor(context) {
    this.context = context;
  }

  /** @param {Preview | null} preview */
  show(preview) {
    const number = ++this.#shown;
    fill(this.headline);
    fill(this.details);
    if (!preview || !aidsAreOn()) return;
    this.#inTurn(async () => {
      /** @type {Danger | undefined} */
      const danger = await this.context.ask("danger", { order: preview.order });
      if (number !== this.#shown || danger?.hits === undefined) return;
      noteAid();
      fill(this.headline, bothHalves(preview, danger));
      const line = replyLine(this.context.view, preview, danger);
      fill(this.details, line, danger.guess && h("small", {}, ` ${danger.guess}`));
      drawReply(this.context.board, danger, preview.at);
    });
  }
}
