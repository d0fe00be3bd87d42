"""A pupil's orders are judged by their previews, so a lesson rests on what he chose and not on the dice."""

from typing import NamedTuple

from immelmann.bots.tactics import danger_for
from immelmann.core.data import Json
from immelmann.files.lessons import Exercise, Lesson
from immelmann.game import history
from immelmann.game.game import Game
from immelmann.hosting.move_options import MoveOptions

_LEFT = "That move takes you off the board, and an aircraft that leaves cannot come back. Stay in the fight."
_RISKED = "That dive was steep enough to tear your wings off on a bad roll. A gentler one will do here."
_ENDED = "The flight ended before the lesson did. No harm done: we can take it from the start."


class Verdict(NamedTuple):
    """This says how many exercises have been passed, and what was wrong with the next, if anything was."""

    passed: int
    fault: str | None


def judge(lesson: Lesson, game: Game) -> Verdict:
    """Judge each order that the pupil has given by the exercise that it answers."""
    # A sealed order may have been replaced, and then only the last one for its decision counts.
    steps = game.record.steps
    given = {step.decision: index for index, step in enumerate(steps) if step.aircraft == lesson.pupil}
    for number, (exercise, index) in enumerate(zip(lesson.exercises, given.values(), strict=False)):
        before = history.as_it_was(game, index - 1)
        if words := fault(exercise, before, lesson.pupil, str(steps[index].order)):
            return Verdict(number, words)
    passed = min(len(given), len(lesson.exercises))
    return Verdict(passed, _ENDED if game.outcome and passed < len(lesson.exercises) else None)


def preview(exercise: Exercise, game: Game, pupil: str, order: str) -> Json:
    """Return what an order would do, if the enemy flies his script."""
    return MoveOptions(game, pupil, exercise.guess).preview(order)


def fault(exercise: Exercise, game: Game, pupil: str, order: str) -> str | None:
    """Return the coach's words on why an order misses an exercise's goal, or None if it meets it."""
    goal, result = exercise.goal, preview(exercise, game, pupil, order)
    if result["status"] != "flying":
        return _LEFT
    if result.get("risk"):
        return _RISKED
    # Hits are compared as the page shows them, so that the coach never contradicts it.
    hits = round(max((shot["expected"] for shot in result["shots"]), default=0.0), 1)
    needs_reply = goal.most_reply is not None or goal.lead is not None
    reply = round(danger_for(game, pupil).of_order(result["order"]).hits or 0.0, 1) if needs_reply else 0.0
    missed = {
        "speed": goal.speed not in (None, result["speed"]),
        "altitude": goal.altitude not in (None, result["altitude"]),
        "cells": bool(goal.cells) and tuple(result["at"]) not in goal.cells,
        "facing": goal.facing not in (None, result["facing"]),
        "shot": goal.least_hits is not None and not result["shots"],
        "least_hits": goal.least_hits is not None and hits < goal.least_hits,
        "most_reply": goal.most_reply is not None and reply > goal.most_reply,
        "lead": goal.lead is not None and round(hits - reply, 1) < goal.lead,
    }
    facts = {key: result[key] for key in ("speed", "altitude", "facing")} | {"hits": hits, "reply": reply}
    return next((exercise.otherwise[key].format(**facts) for key in missed if missed[key]), None)
