"""What a game's tactics supply so that its ace, its hints and its debrief use a learned value."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import resources
from typing import ClassVar, NamedTuple

from immelmann.bots.context import Moves, Plane, State
from immelmann.bots.facts import Config, GameState
from immelmann.bots.tactics import Tactics, facts_of, tactics_type
from immelmann.bots.value.inputs import AnyReader
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.network import Network, decode
from immelmann.bots.value.positions import Positions
from immelmann.bots.value.reader import PositionReader
from immelmann.core.arrays import Flags, Floats
from immelmann.core.data import Json
from immelmann.game.setup import Setup

WEIGHTS_FILE = "value.npz"


class Plan(NamedTuple):
    """A move, and the `chance` of winning that the search gives the mover's side before it is made."""

    order: str
    chance: float


class Playouts(NamedTuple):
    """Some imagined games, one after another, with the Allies' chance that a search gives each position.

    A game stops at each position that is `last`. `luck` is what chance added for the Allies on the way to the
    next position. Where it is not given or not a number, all that the search did not expect counts as luck.
    """

    positions: Positions
    searched: Floats
    last: Flags
    luck: Floats | None = None


class FitSettings(NamedTuple):
    """How a game's network is fitted.

    The share `carried_back` of a position's error goes back to the one before, which is TD's lambda. However
    many examples there are, the weights are pulled towards 0 by the `least_decay`. A step of the fit takes a
    `batch` of so many duels, or fewer larger fights. `width` multiplies the usual sizes of the hidden layers.
    Both may be larger in a game whose examples are cheap.
    """

    carried_back: float = 0.7
    carried_back_in_a_team: float = 0.7
    least_decay: float = 0
    batch: int = 256
    width: float = 1


class PlanningTactics(Tactics[Config, State, Plane, Moves], ABC):
    """Tactics whose ace chooses its moves by a learned value.

    A game whose tactics subclass this can be trained with `immelmann train`. The value is used in play once
    the weights lie beside those tactics as `value.npz`. Until then the game goes on with `ace_move`, `review`
    and the formula of `chances.py`.
    """

    reader_type: ClassVar[type[AnyReader]] = PositionReader

    training_work: ClassVar[int] = 12
    """This is the budget of `plan` in training, where a player's ace has `ace.WORK`."""

    fit_settings: ClassVar[FitSettings] = FitSettings()

    def can_plan(self) -> bool:
        """Return whether this decision is one for `plan` and `shortfall`. It comes before `mission_order`."""
        return self.kind == self.move_kind and bool(self.enemies)

    @abstractmethod
    def plan(self, value: LearnedValue, work: int) -> Plan:
        """Return the best move that so much work can find. No clock may limit the work.

        The network is trained towards the plan's chance. So that must be what `value` gives the next states
        in which a move is owed, averaged over the dice and over good play by any who move at the same time.
        """

    @abstractmethod
    def shortfall(self, played: Json, value: LearnedValue, work: int) -> tuple[float, str]:
        """Return the chance of winning that a previewed move gives up beside the best, and the best move.

        The order is empty if the move cannot be judged.
        """

    def playouts(self, value: LearnedValue) -> Playouts | None:
        """Return games from this position for training, if they are quicker to imagine than to play."""
        return None


_kept_readers: Callable[..., AnyReader] = lru_cache(maxsize=32)(lambda reader_type, facts: reader_type(facts))


def reader_of(setup: Setup) -> AnyReader:
    """Return the reader of a scenario's positions. Its game's tactics must be `PlanningTactics`."""
    tactics = tactics_type(setup)
    assert issubclass(tactics, PlanningTactics)
    return _kept_readers(tactics.reader_type, facts_of(setup))


@cache
def _weights_beside(module: str) -> Network | None:
    file = resources.files(module.rpartition(".")[0] or module) / WEIGHTS_FILE
    return decode(file.read_bytes()) if file.is_file() else None


def learned_value(setup: Setup, state: GameState, network: Network | None = None) -> LearnedValue | None:
    """Return the value of a state by this network or else the game's own, or None if there is neither."""
    tactics = tactics_type(setup)
    if not issubclass(tactics, PlanningTactics) or not state.aloft():
        return None
    network = network or _weights_beside(tactics.__module__)
    return LearnedValue(reader_of(setup), network, state) if network else None
