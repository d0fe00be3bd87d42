"""The fields that every rule system's state has. A game adds its own by subclassing.

Records store these Structs under their field names. A new field needs a default, so that older records still
open, and any other change needs a migration in `game/migrations.py`.
"""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Generic, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.scenario import Entry, Side, read_place

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
AircraftId = Annotated[str, "aircraft"]
"""A field of this type names an aircraft or a piece, and a record in which it names none is refused."""
ALOFT = ("flying", "gliding")


class BasePlane(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One aircraft as it is now.

    Its `facing` is an index into `FACINGS`, the names of its grid's directions.
    """

    FACINGS: ClassVar[tuple[str, ...]]

    id: str
    side: Side
    at: tuple[int, int]
    facing: int
    altitude: Count
    speed: int
    status: str = "flying"
    hits: Count = 0

    @property
    def aloft(self) -> bool:
        return self.status in ALOFT

    def position(self) -> Json:
        """Return where it is and how it is moving, as views, previews and events give that."""
        facing = self.FACINGS[self.facing]
        return {"at": list(self.at), "facing": facing, "altitude": self.altitude, "speed": self.speed}

    def preview(self, order: str) -> Json:
        """Return the preview of an order that leaves the aircraft like this, and involves no shots."""
        return self.position() | {"order": order, "status": self.status, "shots": [], "exposed_to": []}


def start_of(entry: Entry, facings: Sequence[str]) -> Json:
    """Return the base fields of an aircraft as its resolved entry in the scenario starts it."""
    fields = {key: getattr(entry, key) for key in ("id", "side", "altitude", "speed", "hits")}
    return fields | {"at": read_place(entry.at), "facing": facings.index(entry.facing)}


P = TypeVar("P", bound=BasePlane)


class BaseState(Struct, Generic[P], frozen=True, kw_only=True, omit_defaults=True):
    """Everything that changes during a game.

    `asked` lists the aircraft that owe the present phase an order. `sealed` holds the secret orders that are
    in, by aircraft. A subclass supplies `turn`, as a field or as a property.
    """

    planes: dict[str, P]
    phase: str = ""
    asked: tuple[AircraftId, ...] = ()
    sealed: dict[AircraftId, str] = {}
    resigned: Side | None = None
    over: bool = False

    @property
    def turn(self) -> int:
        raise NotImplementedError

    @property
    def clock(self) -> int:
        """Return a number that grows each time that the phases start again from the first."""
        return self.turn

    def aloft(self, side: Side | None = None) -> list[P]:
        """Return the aircraft that are flying or gliding, of one side or of both, in scenario order."""
        planes = self.planes.values()
        return [each for each in planes if (side is None or each.side == side) and each.status in ALOFT]

    def with_plane(self, plane: P) -> Self:
        return replace(self, planes=self.planes | {plane.id: plane})
