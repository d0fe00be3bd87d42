// One tip for each step of a first fight. The page's `coaching` class shows or hides them all.

import { h } from "../dom.js";

const TIPS = {
  hex: "The lit hexes are where you can end this move, and gold ones give a shot. Pick one, or let “Find me a shot” try every speed and height for you.",
  noShot:
    "No hex gives a shot at this speed and height. Try “Find me a shot”, or pick a lit hex. Ending a turn alone in the dashed sector scores a point.",
  facing:
    "Your guns fire straight ahead, so the way you face matters. The arrows round the hex show your choices. Confirm when you like the path.",
  shot: "This move lines up a shot. Confirm it, and you can fire.",
  evade:
    "You may throw your attacker off with a maneuver card. Unless he holds the same one he overshoots, and you may get on his tail.",
  card: "Point at a card to see where it ends. A card that you hold twice is harder to follow, and a loop puts you behind an enemy on your tail.",
  run: "Fire counts for how long you hold the target in your sights. Get onto one of its numbered avenues early, and fly down it: 4 is its tail.",
  attack: "You are lined up. The bars show what two dice can do from here. Each burst uses one box of ammunition.",
  defence:
    "The enemy has flown into your sights, so you may fire out of turn. Guns that fire twice running can jam: a long shot may not be worth it.",
};

export function coach() {
  const element = h("p", { class: "coach" });
  return {
    element,
    /** @param {keyof typeof TIPS} step */
    say(step) {
      element.textContent = TIPS[step];
    },
  };
}
