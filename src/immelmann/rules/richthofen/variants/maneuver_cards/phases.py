"""M1 and M2: noting who was attacked, the choice to evade, the deal, and naming a card."""

from collections.abc import Iterator

from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import read_word
from immelmann.core.words import count
from immelmann.rules.richthofen import board, movement
from immelmann.rules.richthofen.moves import Moves
from immelmann.rules.richthofen.parts import GameConfig, Phase, Transition
from immelmann.rules.richthofen.state import Pursuit, State
from immelmann.rules.richthofen.variants.maneuver_cards.deck import Deck, spoken
from immelmann.rules.richthofen.variants.maneuver_cards.pursuit import card_moves, evading, swap, trailing


def _pursuit_of(state: State, defender: str) -> Pursuit:
    return next(pursuit for pursuit in evading(state) if pursuit.defender == defender)


def _drop_the_fallen(transition: Transition) -> None:
    """Gliders take no part, as defenders or attackers."""
    planes = transition.state.planes
    for pursuit in evading(transition.state):
        attackers = tuple(each for each in pursuit.attackers if planes[each].status == "flying")
        stands = attackers and planes[pursuit.defender].status == "flying"
        swap(transition, pursuit, replace(pursuit, attackers=attackers) if stands else None)


class NoteAttacks(Phase):
    """Ends a segment. Only front guns count, and not from head-on."""

    name = "note-attacks"

    def open(self, transition: Transition) -> None:
        state, attackers = transition.state, dict[str, tuple[str, ...]]()
        for burst in (strike.burst for strike in state.strikes):
            firer, target = state.planes[burst.firer], state.planes[burst.target]
            head_on = hexes.dead_ahead(hexes.bearing(target.at, target.facing, firer.at))
            if firer.side == transition.config.moving_side(state) and burst.gun == "front" and not head_on:
                attackers[target.id] = (*attackers.get(target.id, ()), firer.id)
        noted = (Pursuit(state.segment, each, attackers[each]) for each in state.planes if each in attackers)
        transition.update(pursuits=(*evading(state), *noted))


class Evasion(Phase):
    name = "evade"
    decision = "evade"

    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    def open(self, transition: Transition) -> None:
        # An attacker that has gone down or begun to glide owes nothing.
        for pursuit, bound in list(trailing(transition.state)):
            swap(transition, pursuit, replace(pursuit, attackers=tuple(bound)))
        _drop_the_fallen(transition)
        bound = [aircraft for _, attackers in trailing(transition.state) for aircraft in attackers]
        for pursuit in evading(transition.state):
            if pursuit.defender in bound:
                swap(transition, pursuit, None)
        transition.update(asked=tuple(pursuit.defender for pursuit in evading(transition.state)))

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        return iter(("maneuver", "decline"))

    def _read(self, order: str) -> str:
        return read_word(order, ("maneuver", "decline"), "M1")

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        answer = self._read(order)
        sizes = (
            self._deck.hand_sizes(config, state, _pursuit_of(state, aircraft)) if answer == "maneuver" else {}
        )
        return state.planes[aircraft].preview(answer) | {"hand_sizes": sizes}

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        maneuvers = self._read(order) == "maneuver"
        text = f"{transition.name(aircraft)} {'chooses' if maneuvers else 'declines'} to maneuver."
        transition.log("evade", "M1", text, aircraft, maneuvers=maneuvers)
        transition.excuse(aircraft)
        if not maneuvers:
            swap(transition, _pursuit_of(transition.state, aircraft), None)


class CardPlay(Phase):
    name = "card"
    decision = "card"

    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    def open(self, transition: Transition) -> None:
        _drop_the_fallen(transition)
        config = transition.config
        for pursuit in evading(transition.state):
            deck, defender = self._deck.fresh(), pursuit.defender
            sizes = self._deck.hand_sizes(config, transition.state, pursuit)
            hands = {aircraft: transition.dice.deal(deck, size) for aircraft, size in sizes.items()}
            swap(transition, pursuit, replace(pursuit, hands=hands))
            draws = ", ".join(
                f"{config.name(each)} draws {count(size, 'card')}" for each, size in sizes.items()
            )
            transition.log("deal", "M2", f"{draws}.", defender, hand_sizes=sizes)
            for aircraft, hand in hands.items():
                transition.log(
                    "hand",
                    "M2",
                    f"{config.name(aircraft)} holds {_listed(hand)}.",
                    aircraft,
                    secret=True,
                    hand=hand,
                )
            if not any(self.orders(config, transition.state, defender)):
                transition.log(
                    "no-card", "M3", f"{config.name(defender)} can fly none of its cards.", defender
                )
                swap(transition, _pursuit_of(transition.state, defender), None)
        # One that can fly a single card is asked too: to play it for him would tell the enemy so.
        transition.update(asked=tuple(pursuit.defender for pursuit in evading(transition.state)))

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        for card in dict.fromkeys(_pursuit_of(state, aircraft).hands[aircraft]):
            if not card_moves(config, state, aircraft, self._deck, card).boxed_in:
                yield card

    def _judge(self, config: GameConfig, state: State, aircraft: str, order: str) -> tuple[str, Moves]:
        card, hand = self._deck.name(order), _pursuit_of(state, aircraft).hands[aircraft]
        if card not in hand:
            raise IllegalOrder("M2", f"it holds {_listed(hand)}, and no {spoken(card)}")
        moves = card_moves(config, state, aircraft, self._deck, card)
        if not any(moves.settings()):
            moves.setting(None, None)
        if moves.boxed_in:
            raise IllegalOrder("M3", f"no move with the {spoken(card)} can end on the board, clear of others")
        return card, moves

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        """`shots` are those of its best move with the card, if nobody follows."""
        card, moves = self._judge(config, state, aircraft, order)
        pursuit, plane = _pursuit_of(state, aircraft), moves.plane
        hand = pursuit.hands[aircraft]
        drawn = {each: len(pursuit.hands[each]) for each in pursuit.attackers}
        choices = [results for results in moves if len(results.column)]
        best = max(choices, key=lambda results: results.hits.max())
        fastest = max(results.speed for results in choices)
        ends = (
            (each.step, *moves.flight.after(each.step, plane.at, plane.facing))
            for each in self._deck.cards[card]
            if (each.mp or 1) <= fastest
        )
        return plane.preview(card) | {
            "shots": movement.preview(moves, best.order(int(best.hits.argmax())))["shots"],
            "ends": [
                {"step": step, "at": list(at), "facing": hexes.FACINGS[facing]}
                for step, at, facing in ends
                if board.holds(at)
            ],
            "altitudes": sorted({results.altitude for results in choices}),
            "followed": self._deck.chance_of_holding(card, hand, sum(drawn.values())),
            "followed_by": {each: self._deck.chance_of_holding(card, hand, n) for each, n in drawn.items()},
        }

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        card, _ = self._judge(transition.config, transition.state, aircraft, order)
        pursuit, name = _pursuit_of(transition.state, aircraft), transition.config.name
        followers = tuple(each for each in pursuit.attackers if card in pursuit.hands[each])
        transition.log(
            "card", "M3", f"{name(aircraft)} plays the {spoken(card)}.", aircraft, reveals=True, card=card
        )
        for attacker in pursuit.attackers:
            hand, follows = pursuit.hands[attacker], attacker in followers
            text = (
                f"{name(attacker)} shows {_listed(hand)}, and {'follows' if follows else 'will overshoot'}."
            )
            transition.log(
                "shown", "M4" if follows else "M5", text, attacker, card=card, hand=hand, follows=follows
            )
        swap(transition, pursuit, replace(pursuit, hands={}, card=card, followers=followers))
        transition.excuse(aircraft)

    def close(self, transition: Transition) -> None:
        # A defender that resigned has named no card.
        for pursuit in evading(transition.state):
            if pursuit.card is None:
                swap(transition, pursuit, None)


def _listed(hand: tuple[str, ...]) -> str:
    return ", ".join(map(spoken, hand)) or "no cards"
