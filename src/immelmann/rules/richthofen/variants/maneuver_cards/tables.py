"""Makes each flight with a card, and each overshoot, only once, since move tables are cached by flight."""

from functools import lru_cache

from immelmann.core.variants import wrap
from immelmann.rules.richthofen.flight import Flight
from immelmann.rules.richthofen.notation import Step
from immelmann.rules.richthofen.variants.maneuver_cards.deck import Maneuver
from immelmann.rules.richthofen.variants.maneuver_cards.flying import CardFlight, OvershootFlight


@lru_cache(maxsize=128)
def with_card(
    usual: Flight,
    maneuvers: tuple[Maneuver, ...],
    rule: str,
    stops: frozenset[tuple[Step, int]] = frozenset(),
) -> CardFlight:
    return wrap(usual, CardFlight, maneuvers=maneuvers, rule=rule, stops=stops)


@lru_cache(maxsize=16)
def overshooting(usual: Flight, straight: int) -> OvershootFlight:
    return wrap(usual, OvershootFlight, straight=straight)
