"""A whole move at a glance: every speed and height at once, for a computer pilot."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.core.scenario import Side


class Flier(Protocol):
    """What everyone knows of an aircraft, under any rules."""

    @property
    def id(self) -> str: ...
    @property
    def side(self) -> Side: ...
    @property
    def at(self) -> tuple[int, int]: ...
    @property
    def facing(self) -> int: ...
    @property
    def altitude(self) -> int: ...
    @property
    def status(self) -> str: ...
    @property
    def hits(self) -> int: ...


class End(NamedTuple):
    """One way to end a move."""

    at: tuple[int, int]
    altitude: int
    facing: int
    speed: int
    hits: float = 0  # to expect of its best shots
    harm: float = 0  # to expect before anyone else moves
    target: str | None = None
    tails: bool = False  # it is placed to tail that target


class Places(ABC):
    """Where a move can end, as grids with a row for each hex and a column for each height.

    They come from tables of open sky, so a place may turn out to have no `order`.
    """

    mover: Flier
    enemies: Sequence[Flier]
    column: Ints
    row: Ints
    altitude: Ints
    risk: Floats  # by height: the chance that the move itself destroys the aircraft
    open: Flags
    hits: dict[str, Floats]  # by each enemy that can be fired on from somewhere
    harm: Floats | None = None
    tails: Flags | None = None
    rough = False  # `after` tries only a few speeds and heights
    work = 1  # what it costs a search to look at them

    @abstractmethod
    def distance(self, enemy: str) -> Ints:
        """From each hex."""

    @abstractmethod
    def reply(self, enemy: str) -> Floats | None:
        """The hits to expect from his best move, if he makes one before this aircraft's next."""

    def threats(self, enemy: str) -> dict[str, float]:
        """The same, for each wingman that has moved."""
        return {}

    @abstractmethod
    def ends(self, row: int, column: int) -> list[End]:
        """Those in one place: the best shot first, and then the fastest that face the nearest enemy."""

    @abstractmethod
    def order(self, end: End) -> str | None: ...

    @abstractmethod
    def after(self, end: End, enemy: str) -> list[tuple[float, "Places"]]:
        """Roughly the choice that comes next between these two, with its chance."""
