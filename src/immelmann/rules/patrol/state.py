"""Everything that changes during a game. `core.state` says how stored fields may change."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.core.squares import FACINGS
from immelmann.core.state import BasePlane, BaseState, Count
from immelmann.rules.patrol.ratings import Gun

Place = tuple[Annotated[int, Meta(ge=-30_000, le=30_000)], Annotated[int, Meta(ge=-30_000, le=30_000)]]
Facing = Annotated[int, Meta(ge=0, le=7)]
Nose = Literal["level", "up", "down"]
Fate = Literal["flying", "home", "prisoner", "dead"]


class Sheet(Struct, frozen=True, omit_defaults=True):
    """What a player keeps on paper. All of it is secret under H5."""

    ammo: dict[Gun, Count]
    drums: dict[Gun, Count] = {}  # spare
    jammed: dict[Gun, Count] = {}  # barrels
    lost: dict[Gun, Count] = {}  # barrels
    heat: dict[Gun, Count] = {}  # long or interrupted bursts in a row
    sections: dict[str, Count] = {}
    criticals: tuple[str, ...] = ()
    light_wounds: Count = 0
    pilot: Literal["fit", "grave", "dead"] = "fit"
    observer_out: bool = False
    escaping_since: Count = 0  # the turn
    quiet_turns: Count = 0
    killers: tuple[str, ...] = ()  # who hit what brought it down


class Blow(Struct, frozen=True):
    firer: str
    hits: Count
    range: Count


class Plane(BasePlane, frozen=True, kw_only=True):
    FACINGS = FACINGS

    at: Place
    facing: Facing
    speed: Annotated[int, Meta(ge=60, le=200)]
    sheet: Sheet
    status: Literal["flying", "gliding", "down", "left"] = "flying"
    nose: Nose = "level"
    target: str | None = None
    smoke: bool = False
    out_of_control: bool = False
    escaping: bool = False  # as announced
    turns_outside: Count = 0
    has_fired: bool = False
    head_on: str | None = None
    shaken_off: dict[str, int] = {}  # the turn, by quarry
    leader: str | None = None  # with whom it ended the last turn in formation
    broke: dict[str, int] = {}  # the turn, by leader
    scored: dict[str, Count] = {}  # hits, by victim
    last_blows: tuple[Blow, ...] = ()
    last_hit_turn: Count = 0
    landed: bool = False
    fate: Fate | None = None

    @property
    def in_hand(self) -> bool:
        """P15: under power and in control."""
        return self.status == "flying" and not self.out_of_control

    def position(self) -> Json:
        return super().position() | {"nose": self.nose}


class Progress(Struct, frozen=True):
    """What a move has used up so far."""

    squares: Count = 0
    forfeits: Count = 0  # squares that a spin's height does not earn
    feet: Count = 0
    turned: bool = False
    special: bool = False  # it holds its one maneuver that is not simple
    whole: bool = False  # it holds a maneuver that must be the whole move
    may_turn: Annotated[int, Meta(ge=0, le=2)] = 0  # eighths


class Opening(Struct, frozen=True):
    """The flown part of a split move."""

    card: str
    form: str  # the maneuver alone, as it would be written facing north
    size: Count
    limited: bool  # the card's height limits bind
    progress: Progress


class Award(Struct, frozen=True):
    aircraft: str
    points: Annotated[float, Meta(ge=-100, le=100)] = 10
    reason: Annotated[str, Meta(max_length=200)] = "Forced an escape"


class State(BaseState[Plane], frozen=True, kw_only=True):
    turn: Annotated[int, Meta(ge=1)] = 1
    task: Literal["maneuver", "move"] = "move"
    quarries: dict[str, str] = {}  # by tailer
    hand_sizes: dict[str, Annotated[int, Meta(ge=1, le=16)]] = {}
    leaders: dict[str, str] = {}  # by wingman
    order: tuple[str, ...] = ()  # of those who rolled
    hidden: dict[str, str] = {}  # secret until flown
    hands: dict[str, tuple[str, ...]] = {}  # secret
    openings: dict[str, Opening] = {}
    matched: tuple[str, ...] = ()
    reversed: tuple[str, ...] = ()
    adrift: tuple[str, ...] = ()  # wingmen who could not repeat the maneuver
    moved: tuple[str, ...] = ()
    moved_before: tuple[str, ...] = ()
    bound: Place | None = None
    awards: tuple[Award, ...] = ()

    def settled(self) -> list[Plane]:
        """Those in the air that have finished their move."""
        return [self.planes[each] for each in self.moved if self.planes[each].aloft]

    def in_tailing(self, aircraft: str) -> bool:
        return aircraft in self.quarries or aircraft in self.quarries.values()
