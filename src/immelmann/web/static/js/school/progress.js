// This module keeps which lessons of flight school this browser's player has passed.

import { call } from "../server.js";
import { stored } from "../user_files.js";

const PASSED = "immelmann.school.passed";

/** @returns {string[]} The result has the names of the lessons. */
export const passedLessons = () => stored(localStorage, PASSED) ?? [];

/** @param {string} name */
export function notePassed(name) {
  localStorage.setItem(PASSED, JSON.stringify([...new Set([...passedLessons(), name])]));
}

/** Return how many lessons there are, how many have been passed, and the first that has not, if any. */
export async function progress() {
  /** @type {{lessons: {name: string, title: string}[]}} */
  const { lessons } = await call("/ui/school");
  const left = lessons.filter(({ name }) => !passedLessons().includes(name));
  return { total: lessons.length, passed: lessons.length - left.length, next: left.at(0) };
}
