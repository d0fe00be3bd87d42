"""Everything that changes during a game. Records store these Structs: a change needs a new format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.core.fire_orders import Ammo, Gun
from immelmann.core.hexes import FACINGS
from immelmann.core.scenario import Side
from immelmann.core.state import BaseState
from immelmann.rules.circus import board

Count = Annotated[int, Meta(ge=0)]
Place = tuple[Annotated[int, Meta(ge=1, le=board.COLUMNS)], Annotated[int, Meta(ge=1, le=board.ROWS)]]
Facing = Annotated[int, Meta(ge=0, le=5)]


class Plane(Struct, frozen=True, omit_defaults=True):
    id: str
    side: Side
    at: Place
    facing: Facing
    altitude: Count
    speed: Annotated[int, Meta(ge=0, le=18)]
    ammo: Ammo  # secret
    status: Literal["flying", "down", "left"] = "flying"
    hits: Count = 0
    last_hit_by: str | None = None
    steps: Count = 0  # climbed towards the next level
    dived: bool = False  # in its last plot
    observer_dead: bool = False
    drum_bursts: Count = 0
    reloading_until: Count = 0  # the last turn in which the drum-fed gun is silent
    sighted: tuple[str, ...] = ()
    photographs: tuple[str, ...] = ()
    home: bool = False  # it left by its own edge

    @property
    def aloft(self) -> bool:
        return self.status == "flying"


class Burst(Struct, frozen=True):
    firer: str
    gun: Gun
    target: str


class Track(Struct, frozen=True):
    """A move that is shown, and may yet have to give way."""

    poses: Annotated[tuple[tuple[Place, Facing], ...], Meta(min_length=1)]  # its start, then each hex entered
    steady: bool  # plotted straight and level


class State(BaseState[Plane], frozen=True, omit_defaults=True):
    turn: Annotated[int, Meta(ge=1)] = 1
    closing: bool = False  # the sighting and fire that follow the last move
    phase: str = "sight"
    asked: tuple[str, ...] = ()
    sealed: dict[str, str] = {}  # secret
    declared: tuple[Burst, ...] = ()
    have_chosen: tuple[str, ...] = ()  # whether to fire, this turn
    quarries: dict[str, str] = {}
    tracks: dict[str, Track] = {}
    losers: tuple[str, ...] = ()
    sector_points: dict[Side, int] = {}
    resigned: Side | None = None
    over: bool = False

    @property
    def clock(self) -> int:
        """The turn, counting the closing fire as one more."""
        return self.turn + self.closing


def position(plane: Plane) -> Json:
    return {
        "at": list(plane.at),
        "facing": FACINGS[plane.facing],
        "altitude": plane.altitude,
        "speed": plane.speed,
    }
