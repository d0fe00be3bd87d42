"""M1 and M2: noting who was attacked, the choice to evade, the deal, and naming a card."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import read_word
from immelmann.core.words import count
from immelmann.rules.richthofen import movement
from immelmann.rules.richthofen.parts import GameConfig, Phase, Transition
from immelmann.rules.richthofen.state import State
from immelmann.rules.richthofen.tables.moves import Moves
from immelmann.rules.richthofen.variants.maneuver_cards.deck import PURSUITS, Deck, Pursuit, spoken
from immelmann.rules.richthofen.variants.maneuver_cards.flying import CardFlight
from immelmann.rules.richthofen.variants.maneuver_cards.pursuit import card_flight, evading, swap, trailing

_ANSWERS = ("maneuver", "decline")


def _pursuit_of(state: State, defender: str) -> Pursuit:
    return next(pursuit for pursuit in evading(state) if pursuit.defender == defender)


def _drop_the_fallen(transition: Transition) -> None:
    """M1: leave out of this segment's pursuits all aircraft that are not flying under power."""
    planes = transition.state.planes
    for pursuit in evading(transition.state):
        attackers = tuple(each for each in pursuit.attackers if planes[each].status == "flying")
        goes_on = attackers and planes[pursuit.defender].status == "flying"
        swap(transition, pursuit, replace(pursuit, attackers=attackers) if goes_on else None)


def _ask_defenders(transition: Transition) -> None:
    transition.update(asked=tuple(pursuit.defender for pursuit in evading(transition.state)))


def _listed(hand: tuple[str, ...]) -> str:
    return ", ".join(map(spoken, hand)) or "no cards"


class NoteAttacks(Phase):
    """M1: ends a segment by noting who was attacked. Only front guns count, and not from head-on."""

    name = "note-attacks"

    def open(self, transition: Transition) -> None:
        state = transition.state
        attackers: dict[str, tuple[str, ...]] = {}
        for burst in (strike.burst for strike in state.strikes):
            firer, target = state.planes[burst.firer], state.planes[burst.target]
            head_on = hexes.dead_ahead(hexes.bearing(target.at, target.facing, firer.at))
            if firer.side == transition.config.moving_side(state) and burst.gun == "front" and not head_on:
                attackers[target.id] = (*attackers.get(target.id, ()), firer.id)
        noted = [Pursuit(state.segment, each, attackers[each]) for each in state.planes if each in attackers]
        transition.state = PURSUITS.put(state, (*evading(state), *noted))


@dataclass(eq=False)
class Evasion(Phase):
    """M1: asks each aircraft that was attacked whether it will maneuver."""

    name = decision = "evade"
    deck: Deck

    def open(self, transition: Transition) -> None:
        if not PURSUITS.get(transition.state):
            return
        # An attacker that has gone down or begun to glide owes nothing.
        for pursuit, bound in trailing(transition.state):
            swap(transition, pursuit, replace(pursuit, attackers=tuple(bound)))
        _drop_the_fallen(transition)
        # M6: an aircraft that must follow or overshoot may not maneuver.
        bound = [aircraft for _, attackers in trailing(transition.state) for aircraft in attackers]
        for pursuit in evading(transition.state):
            if pursuit.defender in bound:
                swap(transition, pursuit, None)
        _ask_defenders(transition)

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        return iter(_ANSWERS)

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        answer, pursuit = read_word(order, _ANSWERS, "M1"), _pursuit_of(state, aircraft)
        sizes = self.deck.hand_sizes(config, state, pursuit) if answer == "maneuver" else {}
        return state.planes[aircraft].preview(answer) | {"hand_sizes": sizes}

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        maneuvers = read_word(order, _ANSWERS, "M1") == "maneuver"
        text = f"{transition.name(aircraft)} {'tries a maneuver' if maneuvers else 'does not maneuver'}."
        transition.log("evade", "M1", text, aircraft, maneuvers=maneuvers)
        transition.excuse(aircraft)
        if not maneuvers:
            swap(transition, _pursuit_of(transition.state, aircraft), None)


def _best_shots(moves: Moves) -> list[Json]:
    """Return the shots of the move that can expect the most hits."""
    settings = [each for each in moves.settings() if moves.may_attack(each) and moves.has_results(each)]
    attacks = [moves.results(setting) for setting in settings]
    if not attacks:
        return []
    best = max(attacks, key=lambda results: results.hits.max())
    shots: list[Json] = movement.preview(moves, best.order(int(best.hits.argmax())))["shots"]
    return shots


@dataclass(eq=False)
class CardPlay(Phase):
    """M2 and M3: deals the hands, and asks each defender to name a card."""

    name = decision = "card"
    deck: Deck

    def open(self, transition: Transition) -> None:
        if not PURSUITS.get(transition.state):
            return
        _drop_the_fallen(transition)
        config, name = transition.config, transition.name
        for pursuit in evading(transition.state):
            cards, defender = self.deck.fresh(), pursuit.defender
            sizes = self.deck.hand_sizes(config, transition.state, pursuit)
            hands = {aircraft: transition.dice.deal(cards, size) for aircraft, size in sizes.items()}
            swap(transition, pursuit, dealt := replace(pursuit, hands=hands))
            draws = ", ".join(f"{name(each)} draws {count(size, 'card')}" for each, size in sizes.items())
            transition.log("deal", "M2", f"{draws}.", defender, hand_sizes=sizes)
            for each, hand in hands.items():
                transition.log(
                    "hand", "M2", f"{name(each)} holds {_listed(hand)}.", each, secret=True, hand=hand
                )
            if not any(self.orders(config, transition.state, defender)):
                text = f"{name(defender)} can fly none of {transition.its(defender)} cards."
                transition.log("no-card", "M3", text, defender)
                swap(transition, dealt, None)
        # A defender that can fly just one card is asked too: to play it unasked would tell the enemy so.
        _ask_defenders(transition)

    def _flight(self, config: GameConfig, state: State, aircraft: str, card: str) -> CardFlight:
        return card_flight(config, state.planes[aircraft], config.parts.flight, self.deck.cards[card])

    def _moves_with(self, config: GameConfig, state: State, aircraft: str, card: str) -> Moves:
        return Moves(config, state, aircraft, self._flight(config, state, aircraft, card))

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        for card in dict.fromkeys(_pursuit_of(state, aircraft).hands[aircraft]):
            if not self._moves_with(config, state, aircraft, card).boxed_in:
                yield card

    def _judge(self, config: GameConfig, state: State, aircraft: str, order: str) -> tuple[str, Moves]:
        """Return the card that an order names and the moves that it allows, or raise `IllegalOrder`."""
        card, hand = self.deck.name(order), _pursuit_of(state, aircraft).hands[aircraft]
        if card not in hand:
            raise IllegalOrder("M2", f"it holds {_listed(hand)}, and no {spoken(card)}")
        moves = self._moves_with(config, state, aircraft, card)
        if moves.boxed_in:
            if not any(moves.settings()):
                moves.setting(None, None)  # This raises the reason why the present speed will not do.
            raise IllegalOrder("M3", f"no move with the {spoken(card)} can end clear of other aircraft")
        return card, moves

    def prospects(self, config: GameConfig, state: State, aircraft: str, card: str) -> Json:
        """Return the `shots` of a legal card's best move, and the chance that the card is `followed`."""
        pursuit = _pursuit_of(state, aircraft)
        drawn = sum(len(pursuit.hands[each]) for each in pursuit.attackers)
        return {
            "shots": _best_shots(self._moves_with(config, state, aircraft, card)),
            "followed": self.deck.chance_of_holding(card, pursuit.hands[aircraft], drawn),
        }

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        """Return where a card leads, with its `prospects`."""
        card, moves = self._judge(config, state, aircraft, order)
        pursuit, plane = _pursuit_of(state, aircraft), moves.plane
        hand = pursuit.hands[aircraft]
        drawn = {each: len(pursuit.hands[each]) for each in pursuit.attackers}
        choices = [setting for setting in moves.settings() if moves.has_results(setting)]
        flight, ends = self._flight(config, state, aircraft, card), []
        for maneuver in flight.maneuvers:
            at, facing = flight.after(maneuver.step, plane.at, plane.facing)
            if speeds := [each.speed for each in choices if each.speed >= (maneuver.mp or 1)]:
                end: Json = {"step": maneuver.step, "at": list(at), "facing": hexes.FACINGS[facing]}
                if all((maneuver.step, speed) in flight.stops for speed in speeds):
                    end["stops_at_edge"] = True
                ends.append(end)
        prospects = self.prospects(config, state, aircraft, card)
        return plane.preview(card) | {
            "shots": prospects["shots"],
            "ends": ends,
            "altitudes": sorted({plane.altitude + setting.rise for setting in choices}),
            "followed": prospects["followed"],
            "followed_by": {each: self.deck.chance_of_holding(card, hand, n) for each, n in drawn.items()},
        }

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        card, _ = self._judge(transition.config, transition.state, aircraft, order)
        pursuit, name = _pursuit_of(transition.state, aircraft), transition.name
        followers = tuple(each for each in pursuit.attackers if card in pursuit.hands[each])
        text = f"{name(aircraft)} plays the {spoken(card)}."
        transition.log("card", "M3", text, aircraft, reveals=True, card=card)
        for attacker in pursuit.attackers:
            hand, follows = pursuit.hands[attacker], attacker in followers
            rule, result = (
                ("M4", "holds that card too, and follows")
                if follows
                else ("M5", "cannot match it, and will overshoot")
            )
            text, detail = f"{name(attacker)} {result}.", f"It shows {_listed(hand)}."
            transition.log(
                "shown", rule, text, attacker, detail=detail, card=card, hand=hand, follows=follows
            )
        swap(transition, pursuit, replace(pursuit, hands={}, card=card, followers=followers))
        transition.excuse(aircraft)

    def close(self, transition: Transition) -> None:
        # A defender that resigned has named no card.
        for pursuit in evading(transition.state):
            if pursuit.card is None:
                swap(transition, pursuit, None)
