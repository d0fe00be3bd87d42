"""An aircraft's ratings, and what does not change about it during a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from immelmann.core.reading import measured_in

Gun = Literal["deck", "wing", "rear"]
GUNS: tuple[Gun, ...] = ("deck", "wing", "rear")
SECTIONS = ("engine", "forward", "rear", "tail", "left", "centre", "right")
SLOWEST = 60
HEIGHT_STEP = 50
BAND = 5000
BAND_NAMES = ("to 4,950", "5,000-9,950", "10,000-14,950", "15,000-up")

_Bands = Meta(min_length=4, max_length=4)
Speeds = Annotated[
    tuple[Annotated[int, Meta(ge=SLOWEST, le=200, multiple_of=10), measured_in("mph")], ...], _Bands
]
Climbs = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=1000, multiple_of=HEIGHT_STEP), measured_in("ft")], ...], _Bands
]
Profile = Annotated[tuple[Annotated[int, Meta(ge=1, le=999)], ...], Meta(min_length=7, max_length=7)]


class Ratings(Struct, frozen=True):
    """The figures on an aircraft's card, in mph and feet.

    `top`, `turn` and `climb` have one for each band of heights. `profile` gives the hits that destroy each of
    the `SECTIONS`. `sharp_right` means that it may turn 90 degrees to the right (P5).
    """

    top: Speeds
    turn: Speeds
    climb: Climbs
    max_dive: Annotated[int, Meta(ge=0, le=3000, multiple_of=HEIGHT_STEP), measured_in("ft")]
    ceiling: Annotated[int, Meta(ge=HEIGHT_STEP, le=50_000), measured_in("ft")]
    deck_guns: Annotated[int, Meta(ge=0, le=2)]
    wing_gun: bool
    rear_gun: bool
    fighter: bool
    profile: Profile
    sharp_right: bool = False

    def wear(self, hits: Mapping[str, int]) -> list[float]:
        """Return the share of each of the `SECTIONS` that is gone, given the hits on each."""
        return [hits.get(name, 0) / most for name, most in zip(SECTIONS, self.profile, strict=True)]


@dataclass(frozen=True)
class AircraftCard:
    """One aircraft as it is when undamaged.

    `barrels` counts those of each gun that it has.
    """

    name: str
    ratings: Ratings
    two_seater: bool
    barrels: dict[Gun, int]


def band(altitude: int) -> int:
    """Return the band that a height is in, as an index into Top, Turn and Climb (P4)."""
    return min(3, altitude // BAND)
