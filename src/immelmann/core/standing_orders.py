"""A standing order answers a routine decision for a player who is away."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class StandingOrder:
    """One standing order. A player may have one for each `subject`, such as "Fire".

    `answer(config, state, aircraft)` returns a legal order for the decision that the aircraft owes, or None
    to leave it to the player. Everyone sees whether an aircraft is still waited for. So which of the two it
    does must depend on no secret, though the order itself may use all that the aircraft knows.
    """

    name: str
    subject: str
    title: str
    summary: str
    answer: Callable[[Any, Any, str], str | None]


def _best_shot(config: Any, state: Any, aircraft: str) -> str | None:
    phase = config.phase(state)
    # A piece that lies face down would give itself away, whether it fired or not.
    if phase.kind(state) != "fire" or state.planes[aircraft].status == "hidden":
        return None

    def merit(order: str) -> tuple[float, int]:
        shots = phase.preview(config, state, aircraft, order)["shots"]
        return sum(shot["expected"] for shot in shots), -len(shots)

    return str(max(phase.legal(config, state, aircraft, None, None), key=merit))


FIRE_AT_EVERY_CHANCE = StandingOrder(
    "fire-at-every-chance",
    "Fire",
    "Fire at every chance",
    "Have my aircraft take whatever shots should score the most hits.",
    _best_shot,
)
