"""M4 and M5: what a card binds the defender and its attackers to."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from immelmann.core.errors import IllegalOrder
from immelmann.rules.richthofen.flight import Flight
from immelmann.rules.richthofen.movement import Movement
from immelmann.rules.richthofen.moves import Moves
from immelmann.rules.richthofen.parts import GameConfig, Transition
from immelmann.rules.richthofen.state import Pursuit, State
from immelmann.rules.richthofen.variants.maneuver_cards.deck import Deck, spoken
from immelmann.rules.richthofen.variants.maneuver_cards.flying import overshooting, with_card

OVERSHOOT_MP = 6


def evading(state: State) -> list[Pursuit]:
    """Those whose defender moves in this segment."""
    return [pursuit for pursuit in state.pursuits if pursuit.segment == state.segment - 1]


def trailing(state: State) -> Iterator[tuple[Pursuit, list[str]]]:
    """Those whose attackers move in this segment, each with the attackers that are still bound."""
    for pursuit in state.pursuits:
        if pursuit.segment == state.segment - 2:
            yield pursuit, [each for each in pursuit.attackers if state.planes[each].status == "flying"]


def swap(transition: Transition, old: Pursuit, new: Pursuit | None) -> None:
    pursuits = (new if pursuit is old else pursuit for pursuit in transition.state.pursuits)
    transition.update(pursuits=tuple(pursuit for pursuit in pursuits if pursuit))


def card_moves(config: GameConfig, state: State, aircraft: str, deck: Deck, card: str) -> Moves:
    return Moves(config, state, aircraft, with_card(config.parts.flight, deck.cards[card]))


def barred(state: State, firer: str, target: str) -> IllegalOrder | None:
    if any(pursuit.defender == firer and target in pursuit.followers for pursuit in evading(state)):
        return IllegalOrder(
            "M4", f"{target} holds the same card, and may not be attacked until it has followed"
        )
    for pursuit in state.pursuits:
        overshoots = firer in pursuit.attackers and firer not in pursuit.followers
        if pursuit.segment == state.segment - 2 and pursuit.defender == target and overshoots:
            return IllegalOrder("M5", f"it overshot {target}, and may not attack it in this segment")
    return None


class PursuitMovement(Movement):
    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    def open(self, transition: Transition) -> None:
        super().open(transition)
        self._check_followers(transition)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        super().take(transition, aircraft, order)
        self._check_followers(transition)

    def ready(self, state: State) -> Sequence[str]:
        """M1: those bound by a card move first, and the attackers of one defender in the order they fired."""
        first = {pursuit.defender for pursuit in evading(state)}
        for _, attackers in trailing(state):
            first.update([each for each in attackers if each in state.asked][:1])
        return [aircraft for aircraft in state.asked if aircraft in first] or state.asked

    def flight(self, config: GameConfig, state: State, aircraft: str) -> Flight:
        usual = config.parts.flight
        for pursuit in evading(state):
            if pursuit.defender == aircraft and pursuit.card:
                return with_card(usual, self._deck.cards[pursuit.card])
        for pursuit, attackers in trailing(state):
            if aircraft in attackers and aircraft in pursuit.followers and pursuit.card:
                return with_card(usual, self._deck.cards[pursuit.card], "M4")
            if aircraft in attackers:
                return overshooting(usual, config.parts.scale.mp(OVERSHOOT_MP))
        return usual

    def _check_followers(self, transition: Transition) -> None:
        """M4: a follower that cannot fly the card when its move comes overshoots instead."""
        ready = self.ready(transition.state)
        for pursuit, bound in list(trailing(transition.state)):
            aircraft = next((each for each in bound if each in ready and each in pursuit.followers), None)
            if aircraft and self.moves(transition.config, transition.state, aircraft).boxed_in:
                name, card = transition.name(aircraft), spoken(str(pursuit.card))
                transition.log("overshoot", "M4", f"{name} cannot fly the {card}, and overshoots.", aircraft)
                followers = tuple(each for each in pursuit.followers if each != aircraft)
                swap(transition, pursuit, replace(pursuit, followers=followers))
