"""A game's earlier positions, taken from its record. No old order is judged again."""

from collections.abc import Collection
from itertools import accumulate

from msgspec.structs import replace

from immelmann.core.dice import make_seed, seed_hash
from immelmann.core.engine import WITHDRAW
from immelmann.game.game import Game
from immelmann.game.record import PLAYED_ON, Step


def steps_at(game: Game, viewer: Collection[str], shown: int) -> list[int]:
    """Return the steps that stand for the moment when the viewer's log had so many events.

    They are the steps just before that moment. If a new turn began in the middle of a step, that step counts,
    because its damage has landed by then.
    """
    seen = [[event for event in step.events if event.shown_to(viewer)] for step in game.record.steps]
    lengths = list(accumulate(map(len, seen)))
    reached = (
        length
        for length, events in zip(lengths, seen, strict=True)
        if length <= shown
        or any(event.kind == "turn" for event in events[: max(0, shown - length + len(events))])
    )
    nearest = max(reached, default=lengths[0])
    return [index for index, length in enumerate(lengths) if length == nearest]


def is_kept(game: Game, viewer: Collection[str], shown: int) -> bool:
    """Return whether the record has the position at that moment.

    A game that an earlier release played on from another has the events before that point, but no positions.
    """
    first = game.record.steps[0]
    return first.action != PLAYED_ON or shown >= sum(event.shown_to(viewer) for event in first.events)


def as_it_was(game: Game, step: int) -> Game:
    """Return a separate game that stops after this step of the record."""
    return Game(game.setup, replace(game.record, tickets={}, steps=game.record.steps[: step + 1]))


def withdrawn_later(game: Game, step: int) -> list[str]:
    """Return the aircraft whose orders, as they were sealed at this step, were withdrawn and never played."""
    withdrawn = []
    for aircraft in game.record.steps[step].state.sealed:
        unsealing = next(
            (each for each in game.record.steps[step:] if aircraft not in each.state.sealed), None
        )
        if unsealing and unsealing.action == WITHDRAW:
            withdrawn.append(aircraft)
    return withdrawn


def play_on(game: Game, step: int) -> Game:
    """Return a new game from that position, or from the last one before the end, with fresh dice.

    It keeps the earlier steps, so that it can be replayed from the start.
    """
    steps = game.record.steps[: step + 1]
    while len(steps) > 1 and game.setup.rules.outcome(steps[-1].state):
        steps.pop()
    # The new game numbers its decisions afresh, so the old ids would be mistaken for its own.
    earlier = [replace(each, decision=None) for each in steps]
    seed = make_seed()
    return Game(
        game.setup,
        replace(
            game.record,
            seed=seed,
            seed_hash=seed_hash(seed),
            tickets={},
            steps=[*earlier, Step(action=PLAYED_ON, events=(), state=steps[-1].state)],
        ),
    )
