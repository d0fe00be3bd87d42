// These are the types of what the server says about a lesson of flight school.

type LessonControl = "guess" | "speed" | "height" | "cell" | "facing" | "confirm";
type LessonMove = { guess: string | null; speed: number; notch: number; altitude: number; at: Cell; facing: string };
type LessonStep = { say: string; use: LessonControl | null; look: string | null; move: LessonMove };
type LessonStanding = {
  name: string;
  aim: string;
  next: string | null;
  state: "flying" | "passed" | "failed";
  words: string;
  steps?: LessonStep[];
};
