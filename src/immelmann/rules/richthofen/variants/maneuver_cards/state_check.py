"""What the maneuver cards take for granted of a state, which is checked when a record is opened."""

from immelmann.core.errors import quote
from immelmann.core.state_check import require
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import State
from immelmann.rules.richthofen.state_check import StateCheck
from immelmann.rules.richthofen.variants.maneuver_cards.deck import COPIES, PURSUITS, Deck
from immelmann.rules.richthofen.variants.maneuver_cards.phases import CardPlay, Evasion
from immelmann.rules.richthofen.variants.maneuver_cards.pursuit import evading


class PursuitCheck(StateCheck):
    """Checks that every card is the deck's, and that whoever is asked about a pursuit is in one."""

    deck: Deck

    def position(self, config: GameConfig, state: State) -> None:
        super().position(config, state)
        for pursuit in PURSUITS.get(state):
            dealt = [card for hand in pursuit.hands.values() for card in hand]
            for card in dealt if pursuit.card is None else [pursuit.card]:
                require(card in self.deck.cards, f"the deck has no card {quote(card)}")
                require(dealt.count(card) <= COPIES, f"the deck has only {COPIES} of {quote(card)}")
            sides = {state.planes[each].side for each in pursuit.attackers}
            require(
                state.planes[pursuit.defender].side not in sides, "an aircraft is pursued by its own side"
            )
        if state.phase not in (Evasion.name, CardPlay.name):
            return
        pursuits = {pursuit.defender: pursuit for pursuit in evading(state)}
        for aircraft in state.asked:
            require(aircraft in pursuits and state.planes[aircraft].aloft, f"{aircraft} is not pursued")
            if state.phase == CardPlay.name:
                hands, attackers = pursuits[aircraft].hands, pursuits[aircraft].attackers
                require(hands.get(aircraft) and hands.keys() >= set(attackers), "a hand has not been dealt")
