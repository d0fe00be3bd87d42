// This module starts a lesson, or the fight that follows the lessons. Either deletes the last attempt.

import { leaveFor, once } from "../once.js";
import { callWithKey, enterGame, forgetAttempt, savedAttempt, saveGame, updateGame } from "../saved_games.js";
import { call } from "../server.js";

export const startLesson = once(async (/** @type {string} */ lesson) => {
  const last = savedAttempt();
  const attempt = await callWithKey("/ui/school", { lesson, last: last && { id: last.id, host: last.host } });
  saveGame({ ...attempt, coaching: false });
  leaveFor(`/games/${attempt.id}`);
});

export const startFirstFight = once(async () => {
  const { fight } = await call("/ui/school");
  const created = await callWithKey("/api/games", fight);
  const last = savedAttempt();
  // The fight has been made, so it goes ahead even if the attempt cannot be deleted.
  if (last) await call(`/api/games/${last.id}/delete`, last.host, {}).catch(() => {});
  forgetAttempt();
  enterGame(created, fight.seats, fight);
  updateGame(created.id, () => ({ coaching: true }));
});
