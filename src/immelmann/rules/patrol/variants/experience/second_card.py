"""K3: from 48/20 a quarry hides a second card, and may switch to it if his first is held.

The order `stall loop` hides the stall first. When his maneuver is due, the referee looks at his tailers'
hands. If one holds the stall, everyone is told, and his `maneuver` may be either card.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import permutations

from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, quote
from immelmann.core.slots import Slot
from immelmann.core.state import AircraftId
from immelmann.core.state_check import require
from immelmann.rules.patrol import cards, movement, state_check
from immelmann.rules.patrol.maneuvers import Deck
from immelmann.rules.patrol.parts import GameConfig, Transition
from immelmann.rules.patrol.split_moves import ManeuverJudge
from immelmann.rules.patrol.state import Plane, State
from immelmann.rules.patrol.variants.experience.levels import level_of

SECOND_CARDS: Slot[dict[str, str]] = Slot(
    "second_cards", dict[AircraftId, str], {}, on=State, secret=True, hides_screen=False
)
"""This gives each quarry's second card, for as long as he might fly it."""

MAY_SWITCH: Slot[dict[str, str]] = Slot("may_switch", dict[AircraftId, str], {}, on=State)
"""This gives the first card of each quarry who has shown it and found it held, until he has flown one."""


def _has_earned_two(state: State, plane: Plane) -> bool:
    """Return whether all can tell that he hides two cards. After a head-on pass his one pick binds him."""
    return level_of(plane).second_card and plane.id in state.quarries.values() and not plane.head_on


def hides_two(config: GameConfig, state: State, plane: Plane) -> bool:
    """Return whether an aircraft hides two cards in this turn."""
    return _has_earned_two(state, plane) and len(cards.picks(config, state, plane)) > 1


def _without(state: State, aircraft: str) -> State:
    """Return the state in which an aircraft has no second card."""
    for slot in (SECOND_CARDS, MAY_SWITCH):
        state = slot.put(state, {each: card for each, card in slot.get(state).items() if each != aircraft})
    return state


class TwoHiddenCards(cards.Cards):
    """Has such a quarry pick two different cards that he can fly, in the order in which he would use them."""

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        plane = state.planes[aircraft]
        if not hides_two(config, state, plane):
            return super().orders(config, state, aircraft)
        return map(" ".join, permutations(cards.picks(config, state, plane), 2))

    def task(self, config: GameConfig, state: State, aircraft: str) -> Json:
        task = super().task(config, state, aircraft)
        return task | {"hides_two": hides_two(config, state, state.planes[aircraft])}

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        plane = state.planes[aircraft]
        if not hides_two(config, state, plane):
            return super().preview(config, state, aircraft, order)
        names = [pick.split()[0] for pick in cards.read_cards(order, config.parts.deck)]
        if len(names) != 2 or names[0] == names[1]:
            raise IllegalOrder("K3", "he hides two different cards, the first one first, as in 'stall loop'")
        flyable = cards.picks(config, state, plane)
        if not set(names) <= set(flyable):
            raise IllegalOrder("K3", f"he must be able to fly both cards from here: {', '.join(flyable)}")
        return plane.preview(" ".join(names))

    def at_random(
        self, config: GameConfig, state: State, aircraft: str, dice: Dice, kept: Sequence[str] = ()
    ) -> str:
        first, plane = super().at_random(config, state, aircraft, dice, kept), state.planes[aircraft]
        if not hides_two(config, state, plane):
            return first
        others = [name for name in cards.picks(config, state, plane) if name != first]
        second = next((name for name in kept if name in others), None) or dice.deal(others, 1)[0]
        return f"{first} {second}"

    def close(self, transition: Transition) -> None:
        state, seconds = transition.state, {}
        for aircraft, order in state.sealed.items():
            if hides_two(transition.config, state, state.planes[aircraft]):
                first, seconds[aircraft] = order.split()
                transition.seal(aircraft, first)
        transition.state = SECOND_CARDS.put(transition.state, seconds)
        super().close(transition)


class SwitchingMovement(movement.Movement):
    """Tells a quarry whether his first card is held, and if it is, lets him fly either."""

    def maneuvers(self, config: GameConfig, state: State, plane: Plane) -> ManeuverJudge:
        judge = super().maneuvers(config, state, plane)
        if plane.id in MAY_SWITCH.get(state):
            judge.picks, judge.verb = [SECOND_CARDS.get(state)[plane.id], *judge.picks], "chooses to fly"
        return judge

    def play_if_forced(self, transition: Transition, plane: Plane) -> None:
        state = transition.state
        is_due = state.task == "maneuver" and plane.id in SECOND_CARDS.get(state)
        if is_due and plane.id not in MAY_SWITCH.get(state):
            _ask_tailers(transition, plane.id)
        super().play_if_forced(transition, plane)

    def proceed(self, transition: Transition) -> bool:
        """Make the card that a quarry chose his hidden one, and put the other away unseen."""
        for aircraft in MAY_SWITCH.get(transition.state):
            if opening := transition.state.openings.get(aircraft):
                hidden = transition.state.hidden | {aircraft: opening.shown}
                transition.state = _without(replace(transition.state, hidden=hidden), aircraft)
        return super().proceed(transition)

    def close(self, transition: Transition) -> None:
        super().close(transition)
        transition.state = MAY_SWITCH.put(SECOND_CARDS.put(transition.state, {}), {})


def _tailers(state: State, quarry: str) -> list[str]:
    return [each for each in state.hands if state.quarries.get(each) == quarry]


def _ask_tailers(transition: Transition, quarry: str) -> None:
    """Find out whether any tailer holds a quarry's first card, and tell everyone."""
    state, name = transition.state, transition.name(quarry)
    it, its = transition.config.it(quarry), transition.its(quarry)
    first, tailers = state.hidden[quarry], _tailers(state, quarry)
    if any(first in state.hands[each] for each in tailers):
        transition.state = MAY_SWITCH.put(state, MAY_SWITCH.get(state) | {quarry: first})
        holder = transition.name(tailers[0]) if len(tailers) == 1 else "a tailer"
        text = f"{name} shows the {first}, which {holder} holds, and so may switch to {its} second card."
        transition.log("second-card", "K3", text, quarry, reveals=True, held=first)
    else:
        transition.state = _without(state, quarry)
        text = f"No tailer holds {name}'s first card, so {it} has no need of {its} second."
        transition.log("second-card", "K3", text, quarry, reveals=True, held=None)


class SecondCardView:
    """Shows a quarry his own second card, and guesses the others."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    def show(self, state: State, viewer: Collection[str], view: Json) -> None:
        for aircraft, card in SECOND_CARDS.get(state).items():
            if aircraft in viewer:
                view["aircraft"][aircraft]["second_card"] = card

    def imagine(self, view: Json, state: State, dice: Dice) -> State:
        state, seconds = replace(state, hidden=state.hidden | MAY_SWITCH.get(state)), {}
        for aircraft, first in state.hidden.items():
            if aircraft in view["viewer"]:
                if card := view["aircraft"][aircraft].get("second_card"):
                    seconds[aircraft] = card
            elif aircraft in MAY_SWITCH.get(state) or _has_yet_to_show(state, state.planes[aircraft]):
                seconds[aircraft] = self._guess_second(first, dice)
        for quarry, first in MAY_SWITCH.get(state).items():
            state = _with_a_holder(state, quarry, first, view["viewer"])
        return SECOND_CARDS.put(state, seconds)

    def _guess_second(self, first: str, dice: Dice) -> str:
        """Return one of the simple cards, which need no height and little speed."""
        simple = [name for name, card in self._deck.items() if card.kind == "simple" and name != first]
        return dice.deal(simple, 1)[0] if simple else "straight"


def _has_yet_to_show(state: State, plane: Plane) -> bool:
    is_due = state.phase == "move" and plane.id in state.asked
    return _has_earned_two(state, plane) and plane.id not in state.openings and not is_due


def _with_a_holder(state: State, quarry: str, card: str, viewer: Collection[str]) -> State:
    """Return the state with this card in a guessed hand, unless one of the quarry's tailers has it."""
    tailers = _tailers(state, quarry)
    guessed = [each for each in tailers if each not in viewer]
    if not guessed or any(card in state.hands[each] for each in tailers):
        return state
    return replace(state, hands=state.hands | {guessed[0]: (*state.hands[guessed[0]][:-1], card)})


class SecondCardCheck(state_check.StateCheck):
    """Checks that each second card is in the deck, and has a first one."""

    def position(self, config: GameConfig, state: State) -> None:
        for aircraft, card in SECOND_CARDS.get(state).items():
            require(card in config.parts.deck, f"the deck has no card {quote(card)}")
            require(aircraft in state.hidden, f"{aircraft} has a second card, but no first")
        for aircraft, card in MAY_SWITCH.get(state).items():
            has_both = aircraft in SECOND_CARDS.get(state) and state.hidden[aircraft] == card
            require(has_both, f"{aircraft} cannot switch from {quote(card)} to a second card")
        super().position(config, state)
