"""The contracts between the rules and everything that uses them."""

from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.core.data import Json

MOVE_KINDS = ("move", "plot")  # the decisions that have `Moves`


class Results(Protocol):
    """The distinct results of a move at one speed and height, as parallel arrays."""

    speed: int
    altitude: int
    risk: float  # the chance that the move itself destroys the aircraft

    @property
    def column(self) -> Ints: ...

    @property
    def row(self) -> Ints: ...

    @property
    def facing(self) -> Ints: ...

    @property
    def exits(self) -> Flags:
        """Those that leave the board, or the box."""

    @property
    def earned(self) -> Ints:
        """Equal where two of these results earn the same."""

    @property
    def hits(self) -> Floats:
        """The hits that the best shots of each result can expect."""

    @property
    def harm(self) -> Floats:
        """The hits that each result can expect to take before anyone else moves."""

    @property
    def progress(self) -> Floats:
        """What each result does for a mission, roughly in points. A danger that one brings is negative."""

    def gap_to(self, aircraft: str) -> Floats:
        """How far each result ends from another aircraft, height included."""

    def order(self, index: int) -> str: ...


class Moves(Protocol):
    """One aircraft's choice of move, in bulk, for bots and the page."""

    def __iter__(self) -> Iterator[Results]: ...

    def gap_to(self, aircraft: str) -> float: ...

    def at(self, speed: int, notch: int) -> Results: ...

    def hexes(self, speed: int, notch: int) -> list[tuple[int, int]]:
        """Where the results end. This is quick even where working out what they earn is not."""

    def controls(self) -> list[Json]:
        """Each speed and notch of the stick, with the altitude that it gives or why it is refused."""

    def steer(self, order: str) -> Json:
        """Where an unfinished order has got to, and which steps may follow."""


@runtime_checkable
class BlindMoves(Moves, Protocol):
    """A choice made while the enemy makes his, so that its shots rest on a guess."""

    def supposing(self, guess: str) -> "BlindMoves":
        """The same moves, if each enemy flies `straight`, turns `left` or `right`, or stands `still`."""

    def outlook(self) -> dict[str, Json]:
        """Where each enemy could end, and where it is supposed to."""

    def preview(self, order: str) -> Json: ...
