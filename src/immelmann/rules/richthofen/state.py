"""Everything that changes during a game. Records store these Structs: a change needs a new format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann.core.scenario import Side
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.ratings import Gun

Status = Literal["flying", "gliding", "down", "left"]
Count = Annotated[int, Meta(ge=0)]


class Plane(Struct, frozen=True, omit_defaults=True):
    id: str
    side: Side
    at: tuple[Annotated[int, Meta(ge=1, le=board.COLUMNS)], Annotated[int, Meta(ge=1, le=board.ROWS)]]
    facing: Annotated[int, Meta(ge=0, le=5)]
    altitude: Count
    speed: Annotated[int, Meta(ge=1, le=20)]
    ammo: dict[Gun, Count]  # secret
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

    @property
    def aloft(self) -> bool:
        return self.status == "flying" or self.status == "gliding"


class Burst(Struct, frozen=True):
    """One gun on one target."""

    firer: str
    gun: Gun
    target: str


class Strike(Struct, frozen=True):
    """A burst that has been rolled, and whose damage has yet to land."""

    burst: Burst
    range: int
    hits: Count
    critical: Annotated[int, Meta(ge=2, le=12)] | None


class State(Struct, frozen=True, omit_defaults=True):
    planes: dict[str, Plane]
    segment: Count = 0  # two a turn
    phase: str = "move"
    owing: tuple[str, ...] = ()
    sighted: tuple[Burst, ...] = ()  # what this segment's moves have earned, for both sides
    declared: tuple[Burst, ...] = ()
    strikes: tuple[Strike, ...] = ()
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
