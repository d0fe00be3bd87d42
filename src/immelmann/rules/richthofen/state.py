"""Everything that changes during a game. `core.state` says how stored fields may change."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from immelmann.core.fire_orders import Ammo, Gun
from immelmann.core.hexes import FACINGS
from immelmann.core.scenario import Side
from immelmann.core.state import BasePlane, BaseState, Count
from immelmann.rules.richthofen import board

# A balloon is tethered until it is burning, down or landed. A ground gun is hidden until it is revealed.
Status = Literal["flying", "gliding", "down", "left", "tethered", "burning", "landed", "hidden", "revealed"]
Piece = Literal["machine-gun", "cannon", "dummy"]


Place = tuple[Annotated[int, Meta(ge=1, le=board.COLUMNS)], Annotated[int, Meta(ge=1, le=board.ROWS)]]
Facing = Annotated[int, Meta(ge=0, le=5)]


class Trail(Struct, frozen=True):
    """Where a move began, and its steps."""

    at: Place
    facing: Facing
    steps: tuple[str, ...]


class Plane(BasePlane, frozen=True, kw_only=True):
    """An aircraft, a balloon or a ground gun."""

    FACINGS = FACINGS

    at: Place
    facing: Facing
    speed: Annotated[int, Meta(ge=0, le=20)]
    ammo: Ammo  # secret
    jammed: tuple[Gun, ...] = ()  # secret
    last_fired: dict[Gun, int] = {}  # the segment
    status: Status = "flying"
    kills: Count = 0
    last_hit_by: str | None = None
    criticals: tuple[str, ...] = ()
    speed_lost: Count = 0
    turn_penalty: Count = 0
    wing_hits: Annotated[int, Meta(ge=0, le=999)] = 0
    wounded: bool = False
    observer_dead: bool = False
    fuel: int | None = None  # moves left in a holed tank
    trail: Trail | None = None
    mission_done: bool = False
    piece: Piece | None = None  # secret while it is hidden

    @property
    def in_the_air(self) -> bool:
        return self.aloft or self.status == "tethered"


class Run(Struct, frozen=True):
    """How a gun bore on its target under the Advanced Level (V3, V4)."""

    mp: int
    allowance: int
    range: int
    avenue: int | None
    passing: Place | None  # for a run into the target's hex, the hex before it
    answers: Gun | None = None  # for defensive fire, the gun whose attack it would answer


class Burst(Struct, frozen=True, omit_defaults=True):
    """One gun on one target."""

    firer: str
    gun: Gun
    target: str
    run: Run | None = None
    shadowing: bool = False


class Strike(Struct, frozen=True):
    """A burst that has been rolled, and whose damage has yet to land."""

    burst: Burst
    range: int
    hits: Count
    critical: Annotated[int, Meta(ge=2, le=12)] | None


class Pursuit(Struct, frozen=True):
    """An aircraft and those that attacked it, under the maneuver cards."""

    segment: Count  # of the attack
    defender: str
    attackers: tuple[str, ...]  # in the order that they fired
    hands: dict[str, tuple[str, ...]] = {}  # secret
    card: str | None = None
    followers: tuple[str, ...] = ()


class Pass(Struct, frozen=True):
    """A bomber's flight over its target."""

    aircraft: str
    speed: int
    altitude: int
    facing: Facing


class Strip(Struct, frozen=True):
    """Hexes of a trench that an aircraft has flown over at one height."""

    aircraft: str
    altitude: int
    columns: tuple[int, ...]


class Progress(Struct, frozen=True, omit_defaults=True):
    """Of one mission."""

    target: Place | None = None  # secret until it is attacked
    attacked: bool = False
    done: bool = False
    passes: tuple[Pass, ...] = ()  # secret
    strips: tuple[Strip, ...] = ()
    strafed: tuple[int, ...] = ()  # columns
    alight_until: Count = 0  # the segment


class State(BaseState[Plane], frozen=True, kw_only=True):
    segment: Count = 0  # two a turn
    phase: str = "move"
    asked: tuple[str, ...] = field(default=(), name="owing")
    sighted: tuple[Burst, ...] = ()  # what this segment's moves have earned, for both sides
    declared: tuple[Burst, ...] = ()
    strikes: tuple[Strike, ...] = ()
    pursuits: tuple[Pursuit, ...] = ()
    mission_points: dict[str, dict[Side, float]] = {}
    progress: dict[str, Progress] = {}  # by the number of the mission

    @property
    def turn(self) -> int:
        return self.segment // 2 + 1

    @property
    def clock(self) -> int:
        return self.segment

    def in_the_air(self, side: Side | None = None) -> list[Plane]:
        """With the balloons."""
        return [plane for plane in self.planes.values() if plane.in_the_air and side in (None, plane.side)]
