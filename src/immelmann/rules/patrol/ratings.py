"""An aircraft's ratings, and what does not change about it during a game."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

Gun = Literal["deck", "wing", "rear"]
GUNS: tuple[Gun, ...] = ("deck", "wing", "rear")
SECTIONS = ("engine", "forward", "rear", "tail", "left", "centre", "right")
SLOWEST = 60
HEIGHT_STEP = 50
BAND = 5000

_Bands = Meta(min_length=4, max_length=4)
Speeds = Annotated[tuple[Annotated[int, Meta(ge=SLOWEST, le=200, multiple_of=10)], ...], _Bands]
Climbs = Annotated[tuple[Annotated[int, Meta(ge=0, le=1000, multiple_of=HEIGHT_STEP)], ...], _Bands]
Profile = Annotated[tuple[Annotated[int, Meta(ge=1, le=999)], ...], Meta(min_length=7, max_length=7)]
_LISTS = ("top", "turn", "climb", "profile")


class Ratings(Struct, frozen=True):
    top: Speeds
    turn: Speeds
    climb: Climbs
    max_dive: Annotated[int, Meta(ge=0, le=3000, multiple_of=HEIGHT_STEP)]
    ceiling: Annotated[int, Meta(ge=HEIGHT_STEP, le=50_000)]
    deck_guns: Annotated[int, Meta(ge=0, le=2)]
    wing_gun: bool
    rear_gun: bool
    fighter: bool
    profile: Profile


@dataclass(frozen=True)
class AircraftCard:
    name: str
    ratings: Ratings  # undamaged
    sharp_right: bool  # P5
    two_seater: bool

    @cached_property
    def barrels(self) -> dict[Gun, int]:
        fitted = self.ratings.deck_guns, self.ratings.wing_gun, self.ratings.rear_gun
        return {gun: int(barrels) for gun, barrels in zip(GUNS, fitted, strict=True) if barrels}


def band(altitude: int) -> int:
    """P4"""
    return min(3, altitude // BAND)
