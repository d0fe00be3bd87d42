// The page of flight school lists the lessons, with a tick for each that has been passed.

import { button, byId, fill, h } from "../dom.js";
import { showError } from "../trouble.js";
import { passedLessons } from "./progress.js";
import { startFirstFight, startLesson } from "./start.js";

const rows = [...document.querySelectorAll("li[data-lesson]")].map((row) => /** @type {HTMLElement} */ (row));

function draw() {
  const left = rows.filter(({ dataset }) => !passedLessons().includes(String(dataset.lesson)));
  for (const old of document.querySelectorAll(".school li :is(button, .spoken)")) old.remove();
  for (const row of rows) {
    const passed = !left.includes(row);
    const words = passed ? "Fly again" : "Start";
    const attributes = { class: row === left[0] && "primary", "aria-label": `${words}: ${row.dataset.title}` };
    row.classList.toggle("passed", passed);
    if (passed) {
      fill(row.children[0], "✓");
      row.append(h("span", { class: "spoken" }, "Passed."));
    }
    row.append(button(words, () => startLesson(String(row.dataset.lesson)).catch(showError), attributes));
  }
  byId("fight").append(
    button("Take off", () => startFirstFight().catch(showError), { class: !left.length && "primary" }),
  );
  fill(byId("progress"), `${rows.length - left.length} of ${rows.length} lessons passed`);
}

draw();
// The Back button may bring the page back as it was before a lesson was passed.
addEventListener("pageshow", ({ persisted }) => persisted && draw());
