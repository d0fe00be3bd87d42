"""M4 and M5: what a card binds the defender and its attackers to."""

from collections.abc import Sequence

from msgspec.structs import replace

from immelmann.core.errors import IllegalOrder
from immelmann.rules.richthofen.flight import Flight
from immelmann.rules.richthofen.movement import Movement
from immelmann.rules.richthofen.parts import GameConfig, Transition
from immelmann.rules.richthofen.state import State
from immelmann.rules.richthofen.variants.maneuver_cards.deck import PURSUITS, Deck, Pursuit, spoken
from immelmann.rules.richthofen.variants.maneuver_cards.tables import overshooting, with_card

OVERSHOOT_MP = 6


def evading(state: State) -> list[Pursuit]:
    """Return the pursuits whose defender moves in this segment."""
    return [pursuit for pursuit in PURSUITS.get(state) if pursuit.segment == state.segment - 1]


def trailing(state: State) -> list[tuple[Pursuit, list[str]]]:
    """Return the pursuits whose attackers move in this segment, each with those that are still bound."""
    due = (pursuit for pursuit in PURSUITS.get(state) if pursuit.segment == state.segment - 2)
    return [(each, [one for one in each.attackers if state.planes[one].status == "flying"]) for each in due]


def swap(transition: Transition, old: Pursuit, new: Pursuit | None) -> None:
    """Put a new pursuit in the place of an old one, or end the old one if the new is None."""
    pursuits = (new if pursuit is old else pursuit for pursuit in PURSUITS.get(transition.state))
    transition.state = PURSUITS.put(transition.state, tuple(filter(None, pursuits)))


def forbidden_attack(state: State, firer: str, target: str) -> IllegalOrder | None:
    """M4 and M5: return the reason why a card forbids this attack, if it does."""
    if any(pursuit.defender == firer and target in pursuit.followers for pursuit in evading(state)):
        return IllegalOrder(
            "M4", f"{target} holds the same card, and may not be attacked until it has followed"
        )
    for pursuit in PURSUITS.get(state):
        overshoots = firer in pursuit.attackers and firer not in pursuit.followers
        if pursuit.segment == state.segment - 2 and pursuit.defender == target and overshoots:
            return IllegalOrder("M5", f"it overshot {target}, and may not attack it in this segment")
    return None


class PursuitMovement(Movement):
    """Makes the aircraft that a card binds move first, and fly as it binds them to."""

    deck: Deck

    def open(self, transition: Transition) -> None:
        super().open(transition)
        self._check_followers(transition)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        super().take(transition, aircraft, order)
        self._check_followers(transition)

    def ready(self, state: State) -> Sequence[str]:
        """M1: those bound by a card move first, and the attackers of one defender in the order they fired."""
        usual, first = super().ready(state), {pursuit.defender for pursuit in evading(state)}
        for _, attackers in trailing(state):
            first.update([each for each in attackers if each in usual][:1])
        return [aircraft for aircraft in usual if aircraft in first] or usual

    def flight(self, config: GameConfig, state: State, aircraft: str) -> Flight:
        usual = super().flight(config, state, aircraft)
        for pursuit in evading(state):
            if pursuit.defender == aircraft and pursuit.card:
                return with_card(usual, self.deck.cards[pursuit.card])
        for pursuit, attackers in trailing(state):
            if aircraft in attackers and aircraft in pursuit.followers and pursuit.card:
                return with_card(usual, self.deck.cards[pursuit.card], "M4")
            if aircraft in attackers:
                return overshooting(usual, config.parts.scale.mp(OVERSHOOT_MP))
        return usual

    def _check_followers(self, transition: Transition) -> None:
        """M4: a follower that cannot fly the card when its move comes overshoots instead."""
        ready = self.ready(transition.state)
        for pursuit, bound in trailing(transition.state):
            aircraft = next((each for each in bound if each in ready and each in pursuit.followers), None)
            if aircraft and self.moves(transition.config, transition.state, aircraft).boxed_in:
                name, card = transition.name(aircraft), spoken(str(pursuit.card))
                transition.log("overshoot", "M4", f"{name} cannot fly the {card}, and overshoots.", aircraft)
                followers = tuple(each for each in pursuit.followers if each != aircraft)
                swap(transition, pursuit, replace(pursuit, followers=followers))
