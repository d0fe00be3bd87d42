"""Packs a game's present position for another process, without its history or its dice."""

from collections.abc import Iterable

import msgspec

from immelmann.core.slots import type_with_slots
from immelmann.game.game import Game
from immelmann.game.record import Record, Seat, Step
from immelmann.game.setup import restore


def pack(game: Game, earlier: Iterable[object] = ()) -> bytes:
    """Return the game's set-up and its present state, after any `earlier` states that the work needs."""
    return msgspec.json.encode([game.setup.scenario, game.setup.charts, [*earlier, game.state]])


def unpack(packed: bytes) -> Game:
    """Return a game at the position that `pack` was given. It has no log, and cannot be played on."""
    scenario, charts, states = msgspec.json.decode(packed, type=list[msgspec.Raw])
    setup = restore(scenario, charts)
    state_type = type_with_slots(setup.rules.config.start, setup.system.slots)
    record = Record(
        scenario=setup.scenario,
        charts=setup.charts,
        seed="",
        seed_hash="",
        seats=(Seat(tuple(setup.sides)),),
        tickets={},
        steps=[
            Step(events=(), state=msgspec.convert(state, state_type)) for state in msgspec.json.decode(states)
        ],
    )
    return Game(setup, record)
