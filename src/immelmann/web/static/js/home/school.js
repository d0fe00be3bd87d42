// The top of the home page offers the next lesson of flight school.

import { byId, fill } from "../dom.js";
import { once } from "../once.js";
import { savedGames } from "../saved_games.js";
import { passedLessons, progress } from "../school/progress.js";
import { startLesson } from "../school/start.js";

/** @param {Error} error */
const showError = (error) => fill(byId("school-trouble"), error.message);

/** @param {boolean} isSchool says whether the page's one red button is flight school's, or the quick fight's. */
function recommend(isSchool) {
  byId("lesson").classList.toggle("primary", isSchool);
  byId("quick").classList.toggle("primary", !isSchool);
}

async function startNextLesson() {
  const { next } = await progress();
  if (next) await startLesson(next.name);
}

/** Show how far the player has got. School is recommended until he has finished it, or has flown a real fight. */
export async function offerSchool() {
  byId("lesson").onclick = once(() => startNextLesson().catch(showError));
  recommend(!savedGames().length);
  if (!passedLessons().length) return;
  const { total, passed, next } = await progress();
  fill(byId("school-note"), `Flight school: ${passed} of ${total} lessons passed.`);
  byId("lesson").hidden = !next;
  if (next) fill(byId("lesson"), `Next lesson: ${next.title}`);
  else recommend(false);
}
