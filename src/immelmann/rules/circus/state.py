"""Everything that changes during a game. `core.state` says how stored fields may change."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from immelmann.core.fire_orders import Ammo, Gun
from immelmann.core.hexes import FACINGS
from immelmann.core.scenario import Side
from immelmann.core.state import BasePlane, BaseState, Count
from immelmann.rules.circus import board

Place = tuple[Annotated[int, Meta(ge=1, le=board.COLUMNS)], Annotated[int, Meta(ge=1, le=board.ROWS)]]
Facing = Annotated[int, Meta(ge=0, le=5)]


class Plane(BasePlane, frozen=True, kw_only=True):
    FACINGS = FACINGS

    at: Place
    facing: Facing
    speed: Annotated[int, Meta(ge=0, le=18)]
    ammo: Ammo  # secret
    status: Literal["flying", "down", "left"] = "flying"
    last_hit_by: str | None = None
    steps: Count = 0  # climbed towards the next level
    dived: bool = False  # in its last plot
    observer_dead: bool = False
    drum_bursts: Count = 0
    reloading_until: Count = 0  # the last turn in which the drum-fed gun is silent
    sighted: tuple[str, ...] = ()
    photographs: tuple[str, ...] = ()
    home: bool = False  # it left by its own edge


class Burst(Struct, frozen=True):
    firer: str
    gun: Gun
    target: str


class Track(Struct, frozen=True):
    """A move that is shown, and may yet have to give way."""

    poses: Annotated[tuple[tuple[Place, Facing], ...], Meta(min_length=1)]  # its start, then each hex entered
    steady: bool  # plotted straight and level


class State(BaseState[Plane], frozen=True, kw_only=True):
    turn: Annotated[int, Meta(ge=1)] = 1
    closing: bool = False  # the sighting and fire that follow the last move
    phase: str = "sight"
    declared: tuple[Burst, ...] = ()
    have_chosen: tuple[str, ...] = ()  # whether to fire, this turn
    quarries: dict[str, str] = {}
    tracks: dict[str, Track] = {}
    losers: tuple[str, ...] = ()
    sector_points: dict[Side, int] = {}

    @property
    def clock(self) -> int:
        """The turn, counting the closing fire as one more."""
        return self.turn + self.closing
