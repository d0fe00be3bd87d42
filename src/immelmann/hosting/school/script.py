"""The enemy in a lesson flies its script. He never fires, so no die can cost a pupil the lesson."""

from contextlib import suppress

from immelmann.bots.fallback import fallback
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.moves import MOVE_KINDS
from immelmann.game.create import imagine
from immelmann.game.game import Game
from immelmann.hosting.school import course

SCRIPTED = "scripted"  # This is the bot of the enemy's seat. Only a lesson has it.


def scripted_order(view: Json, aircraft: str) -> str:
    """Return the order of a lesson's enemy. Where the pupil has made that illegal, return a simple one."""
    game = imagine(view)
    with suppress(IllegalOrder):
        if order := _wanted(game, aircraft):
            return str(game.preview(aircraft, order)["order"])
    return fallback(game, aircraft)


def _wanted(game: Game, aircraft: str) -> str | None:
    if game.decision_kind(aircraft) not in MOVE_KINDS:
        return "hold"
    if not (name := course.name_of(game.setup.scenario.title)):
        return None
    lesson = course.lessons()[name]
    if lesson.attacks and (attack := _best_attack(game, aircraft)):
        return attack
    return lesson.script[game.turn - 1] if game.turn <= len(lesson.script) else None


def _best_attack(game: Game, aircraft: str) -> str | None:
    """Return the move with the best shot, of those that need no die to be survived."""
    safe = [results for results in game.moves(aircraft) if not results.risk and results.hits.any()]
    best = max(safe, key=lambda results: results.hits.max(), default=None)
    return best.order(int(best.hits.argmax())) if best else None
