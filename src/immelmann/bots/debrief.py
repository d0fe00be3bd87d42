"""Looking back on a finished game: the chance of winning by turn, and the moves that cost the most."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from immelmann.bots import hints
from immelmann.bots.chances import Standing
from immelmann.bots.cockpit import Cockpit, theatre
from immelmann.core.data import Json
from immelmann.core.moves import MOVE_KINDS
from immelmann.game.game import Game

COSTLIEST = 3
_WORTH_TELLING = 0.02
_MOST_MOVES = 60
_GLANCE, _STUDY = 12, 120  # the ace's work on every move, and then on the few that look worst


def turn_starts(game: Game) -> list[Any]:
    """The first position of each turn in which anyone had a decision."""
    states = (step.state for step in reversed(game.record.steps) if not step.state.over)
    return list({state.turn: state for state in states}.values())[::-1]


def chances(game: Game) -> list[Json]:
    """The Allies', with a draw as half. The last is the result."""
    assert game.outcome
    sky, winner = theatre(game.setup.rules), game.outcome.winner
    rated = [{"turn": each.turn, "allied": Standing(sky, each).allied_chance} for each in turn_starts(game)]
    return [*rated, {"turn": game.turn + 1, "allied": 0.5 if winner is None else float(winner == "allied")}]


def _judge(game: Game, number: int, work: int) -> Json | None:
    """From no more than the aircraft's player knew at the time."""
    step, steps = game.record.steps[number], game.record.steps[:number]
    then = Game(game.setup, replace(game.record, tickets={}, steps=steps))
    aircraft = str(step.aircraft)
    held = next(seat.aircraft for seat in game.record.seats if aircraft in seat.aircraft)
    verdict = hints.compare(Cockpit.of(then.view(*held), aircraft, game.record.seed), str(step.order), work)
    shown = sum(event.shown_to(()) for each in steps for event in each.events)
    return verdict and verdict | {
        "aircraft": aircraft,
        "turn": then.turn,
        "step": number,
        "public_events": shown,
    }


def _moves(game: Game, aircraft: Collection[str]) -> list[int]:
    """The steps in which they moved. Of a plot that was changed, the last."""
    steps = game.record.steps
    first: Json = {}
    last: dict[Any, int] = {}
    for number, step in enumerate(steps):
        if step.aircraft in aircraft:
            first.setdefault(str(step.decision), game.setup.rules.decisions(steps[number - 1].state))
            last[step.decision] = number
    return [n for decision, n in last.items() if first[decision][steps[n].aircraft].kind in MOVE_KINDS]


def costliest(game: Game, aircraft: Collection[str]) -> list[Json]:
    numbers = _moves(game, aircraft)[:_MOST_MOVES]
    for work, kept in ((_GLANCE, 2 * COSTLIEST), (_STUDY, COSTLIEST)):
        judged = (verdict for number in numbers if (verdict := _judge(game, number, work)))
        worst = sorted(judged, key=lambda verdict: -verdict["cost"])[:kept]
        numbers = [verdict["step"] for verdict in worst]
    return [verdict for verdict in worst if verdict["cost"] >= _WORTH_TELLING]
