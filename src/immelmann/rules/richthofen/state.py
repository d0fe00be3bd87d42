"""Everything that changes during a game. Records store these Structs: a change needs a new format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann.core.fire_orders import Ammo, Gun
from immelmann.core.hexes import FACINGS
from immelmann.core.protocol import Json
from immelmann.core.scenario import Side
from immelmann.rules.richthofen import board

Status = Literal["flying", "gliding", "down", "left"]
Count = Annotated[int, Meta(ge=0)]


Place = tuple[Annotated[int, Meta(ge=1, le=board.COLUMNS)], Annotated[int, Meta(ge=1, le=board.ROWS)]]
Facing = Annotated[int, Meta(ge=0, le=5)]


class Trail(Struct, frozen=True):
    """Where a move began, and its steps."""

    at: Place
    facing: Facing
    steps: tuple[str, ...]


class Plane(Struct, frozen=True, omit_defaults=True):
    id: str
    side: Side
    at: Place
    facing: Facing
    altitude: Count
    speed: Annotated[int, Meta(ge=1, le=20)]
    ammo: Ammo  # secret
    jammed: tuple[Gun, ...] = ()  # secret
    last_fired: dict[Gun, int] = {}  # the segment
    status: Status = "flying"
    kills: Count = 0
    hits: Count = 0
    last_hit_by: str | None = None
    criticals: tuple[str, ...] = ()
    speed_lost: Count = 0
    turn_penalty: Count = 0
    wing_hits: Annotated[int, Meta(ge=0, le=999)] = 0
    wounded: bool = False
    observer_dead: bool = False
    fuel: int | None = None  # moves left in a holed tank
    trail: Trail | None = None

    @property
    def aloft(self) -> bool:
        return self.status == "flying" or self.status == "gliding"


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


class State(Struct, frozen=True, omit_defaults=True):
    planes: dict[str, Plane]
    segment: Count = 0  # two a turn
    phase: str = "move"
    owing: tuple[str, ...] = ()
    sighted: tuple[Burst, ...] = ()  # what this segment's moves have earned, for both sides
    declared: tuple[Burst, ...] = ()
    strikes: tuple[Strike, ...] = ()
    pursuits: tuple[Pursuit, ...] = ()
    mission_points: dict[str, dict[Side, float]] = {}
    resigned: Side | None = None
    over: bool = False

    @property
    def turn(self) -> int:
        return self.segment // 2 + 1

    def aloft(self, side: Side | None = None) -> list[Plane]:
        return [plane for plane in self.planes.values() if plane.aloft and side in (None, plane.side)]

    def with_plane(self, plane: Plane) -> "State":
        return replace(self, planes=self.planes | {plane.id: plane})


def position(plane: Plane) -> Json:
    return {
        "at": list(plane.at),
        "facing": FACINGS[plane.facing],
        "altitude": plane.altitude,
        "speed": plane.speed,
    }
