"""An aircraft's ratings, and what does not change about it during a game."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from immelmann.core.fire_orders import Gun

# A plot's paths double with each point, and all of them are listed.
Speed = Annotated[int, Meta(ge=1, le=16)]
Bursts = Annotated[int, Meta(ge=0, le=10)]


class Ratings(Struct, frozen=True):
    max_speed: Speed
    min_speed: Speed
    turn_mode: Literal["A", "B", "C", "D", "E"]
    climb_steps: Annotated[int, Meta(ge=1, le=6)]
    ceiling: Annotated[int, Meta(ge=1000, le=50_000)]
    guns: Literal["twin", "single", "none"]
    rear_gun: Literal["ring", "swivel", "none"]
    ammo: Bursts
    rear_ammo: Bursts
    drum: bool

    @property
    def boxes(self) -> int:
        """C10, C13: the hits that bring it down."""
        return self.max_speed - self.min_speed + 1


@dataclass(frozen=True)
class AircraftCard:
    name: str
    ratings: Ratings  # undamaged
    two_seater: bool

    @property
    def mounts(self) -> dict[Gun, str]:
        fitted: dict[Gun, str] = {"front": self.ratings.guns, "rear": self.ratings.rear_gun}
        return {gun: mount for gun, mount in fitted.items() if mount != "none"}

    @property
    def drum_fed(self) -> Gun | None:
        """C12"""
        if not self.ratings.drum:
            return None
        return "front" if self.ratings.rear_gun == "none" else "rear"
