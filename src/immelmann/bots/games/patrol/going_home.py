"""When a careful pilot gives up the fight in Dawn Patrol, and how he escapes (P17)."""

import numpy as np

from immelmann.bots.chances import DamageValue
from immelmann.bots.evaluation import A_LIFE, Evaluator
from immelmann.bots.games.patrol.novice import Context, disarmed
from immelmann.bots.move_grid import End, MoveGrid
from immelmann.core.arrays import Floats

_TOO_MANY_HITS = 1 / 3  # This is a share of any one section's boxes.
_TOO_MANY_IN_ALL = 1 / 12  # This is a share of all the aircraft's boxes.
_LOWEST = 1000  # He dives no lower than so many feet, which leave him room to recover from a fall.
# These say what each thing is worth on the way home, in hits taken.
_A_SQUARE = 0.05
_OUTSIDE_THE_BOX = 2.0
_TOO_LOW = 1.0


def is_badly_hurt(context: Context) -> bool:
    """Return whether it has a critical or many hits, has nothing left to fire, or a man is wounded."""
    own, ratings = context.own, context.config.cards[context.aircraft].ratings
    sheet = own.sheet
    if sheet.criticals or sheet.light_wounds or sheet.pilot != "fit" or sheet.observer_out:
        return True
    worst = max(ratings.wear(sheet.sections))
    return worst >= _TOO_MANY_HITS or own.hits >= _TOO_MANY_IN_ALL * sum(ratings.profile) or disarmed(context)


def order(context: Context) -> str | None:
    """Return an order that serves an escape, or None if any will do. Firing would withdraw the escape."""
    if not context.own.flies_normally:
        return None
    if context.kind == "fire" and "hold" in context.orders():
        return "hold"
    if context.kind == "declare":
        return "none"
    if context.kind != "move" or context.moves.destination or not context.enemies:
        return None
    move = context.select_order(context.grid, lambda grid: _scores(context, grid), _fastest_first)
    preview = context.preview(move)
    if preview["status"] != "flying" or "namings" not in preview:
        return move
    # A pilot who names a target has to fire at it, so he takes the last naming, which has none.
    unaimed: str = preview["namings"][-1]["order"]
    return unaimed if context.own.escaping else f"{unaimed} escape"


def _scores(context: Context, grid: MoveGrid) -> Floats:
    """Score each place by the fire that it draws, by its distance from the enemy, and for leaving the box."""
    evaluator = Evaluator(context, context.veteran_weights._replace(reply=1, cover=0), DamageValue())
    gaps = (
        grid.distance(enemy.id)[:, None] + abs(grid.altitude - enemy.altitude) / context.facts.cell
        for enemy in context.enemies
    )
    outside = context.facts.cramped(grid.column, grid.row)[:, None] > 0
    scores: Floats = _A_SQUARE * np.minimum.reduce(list(gaps)) + _OUTSIDE_THE_BOX * outside
    scores -= A_LIFE * grid.risk + _TOO_LOW * (grid.altitude < _LOWEST)
    if grid.harm is not None:
        scores -= grid.harm
    for cost in evaluator.reply_costs(grid).values():
        scores -= cost
    return scores


def _fastest_first(ends: list[End]) -> list[End]:
    return sorted(ends, key=lambda end: (end.harm, -end.speed))
