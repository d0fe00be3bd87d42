"""Everything that changes during a game. `core.state` says how stored fields may change."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from immelmann.core.fire_orders import Ammo, Gun
from immelmann.core.hexes import FACINGS, Hex
from immelmann.core.scenario import Side
from immelmann.core.state import ALOFT, AircraftId, BasePlane, BaseState, Count
from immelmann.rules.richthofen import board

# A balloon is tethered until it is burning, down or landed. A ground gun is hidden until it is revealed.
Status = Literal["flying", "gliding", "down", "left", "tethered", "burning", "landed", "hidden", "revealed"]
Piece = Literal["machine-gun", "cannon", "dummy"]
BoardHex = tuple[Annotated[int, Meta(ge=1, le=board.COLUMNS)], Annotated[int, Meta(ge=1, le=board.ROWS)]]
Facing = Annotated[int, Meta(ge=0, le=5)]
_IN_THE_AIR = (*ALOFT, "tethered")


class Trail(Struct, frozen=True):
    """An aircraft's last move: the hex and facing in which it began, and its steps."""

    at: BoardHex
    facing: Facing
    steps: tuple[str, ...]


class Plane(BasePlane, frozen=True, kw_only=True):
    """An aircraft, a balloon or a ground gun, as it is now.

    `ammo` and `jammed` are secret, and so is a ground gun's `piece` while it is hidden. The fields from
    `criticals` to `fuel` hold the effects of critical hits (R16).
    """

    FACINGS = FACINGS

    at: BoardHex
    facing: Facing
    speed: Annotated[int, Meta(ge=0, le=20)]
    ammo: Ammo
    jammed: tuple[Gun, ...] = ()
    last_fired: dict[Gun, int] = {}  # the segment in which each gun last fired
    status: Status = "flying"
    kills: Count = 0
    last_hit_by: AircraftId | None = None
    criticals: tuple[str, ...] = ()
    speed_lost: Count = 0
    turn_penalty: Count = 0
    wing_hits: Annotated[int, Meta(ge=0, le=999)] = 0
    wounded: bool = False
    observer_dead: bool = False
    fuel: int | None = None  # the moves left in a holed tank
    trail: Trail | None = None
    mission_done: bool = False
    piece: Piece | None = None

    @property
    def in_the_air(self) -> bool:
        """Return whether it is an aircraft that is aloft, or a balloon that is up and not alight."""
        return self.status in _IN_THE_AIR


class Burst(Struct, frozen=True, omit_defaults=True):
    """The fire of one gun on one target, whether it is only possible or has been declared."""

    firer: AircraftId
    gun: Gun
    target: AircraftId


class Strike(Struct, frozen=True):
    """A burst that has been rolled, and whose damage has yet to land.

    `critical` is its roll on R16's table.
    """

    burst: Burst
    range: int
    hits: Count
    critical: Annotated[int, Meta(ge=2, le=12)] | None


class SightingPass(Struct, frozen=True):
    """One flight of a bomber over its target (R23)."""

    aircraft: AircraftId
    speed: int
    altitude: int
    facing: Facing


class Strip(Struct, frozen=True):
    """The hexes of a trench that an aircraft has flown over at one height (R21, R22)."""

    aircraft: AircraftId
    altitude: int
    columns: tuple[int, ...]


class MissionProgress(Struct, frozen=True, omit_defaults=True):
    """How far one mission has got. Its `passes` are secret, and so is its `target` until that is attacked."""

    target: BoardHex | None = None
    attacked: bool = False
    done: bool = False
    passes: tuple[SightingPass, ...] = ()
    strips: tuple[Strip, ...] = ()
    strafed: tuple[int, ...] = ()  # the columns of the trench
    alight_until: Count = 0  # the segment in which a balloon burns out


class State(BaseState[Plane], frozen=True, kw_only=True):
    """A position. A turn has two segments, one for each side, and they are counted from 0 (R2).

    A burst is first `sighted`, when a move makes it possible for either side. It may then be `declared`, and
    once it is rolled it is among the `strikes` until the segment ends.
    """

    segment: Count = 0
    phase: str = "move"
    asked: tuple[AircraftId, ...] = field(default=(), name="owing")
    sighted: tuple[Burst, ...] = ()
    declared: tuple[Burst, ...] = ()
    strikes: tuple[Strike, ...] = ()
    mission_points: dict[str, dict[Side, float]] = {}  # by the kind of mission
    progress: dict[str, MissionProgress] = {}  # by the number of the mission

    @property
    def turn(self) -> int:
        return self.segment // 2 + 1

    @property
    def clock(self) -> int:
        return self.segment

    def in_the_air(self, side: Side | None = None) -> list[Plane]:
        """Return the aircraft that are aloft and the balloons that are up, of one side or of both."""
        planes = self.planes.values()
        return [each for each in planes if side in (None, each.side) and each.status in _IN_THE_AIR]

    def under_power(self, side: Side) -> list[Plane]:
        """Return this side's aircraft that are aloft and not gliding."""
        return [plane for plane in self.aloft(side) if plane.status == "flying"]

    def occupied(self, mover: str) -> dict[tuple[Hex, int], str]:
        """R4: return each hex and height in which this mover may not stop, with the id of what is there."""
        places: dict[tuple[Hex, int], str] = {}
        for plane in reversed(self.planes.values()):  # Of two in one place, the first is named.
            if plane.id != mover and plane.status in _IN_THE_AIR:
                places[plane.at, plane.altitude] = plane.id
        return places

    def strikes_on(self, target: str) -> list[Strike]:
        """Return this segment's strikes that do some harm to this target."""
        return [each for each in self.strikes if each.burst.target == target and (each.hits or each.critical)]
