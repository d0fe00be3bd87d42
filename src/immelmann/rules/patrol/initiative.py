"""P3: the order of movement, and where tailers (P16) and wingmen (H1) fit into it."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from immelmann.rules.patrol.parts import Phase, Transition
from immelmann.rules.patrol.state import Plane, State

GAP = 2000


class Initiative(Phase):
    name = "order"

    def open(self, transition: Transition) -> None:
        state = transition.state
        rollers = [each for each in state.aloft() if each.id not in state.quarries | state.leaders]
        totals = {
            each.id: _roll(transition, each.id, not transition.config.cards[each.id].ratings.fighter)
            for each in rollers
        }
        ranks = {each.id: (_precedence(state, each), -totals[each.id]) for each in rollers}
        transition.update(order=tuple(_break_ties(transition, ranks)))
        names = ", ".join(transition.name(each) for each in finishing_order(transition.state))
        transition.log(
            "order", "P3", f"The order of movement: {names}.", order=finishing_order(transition.state)
        )


def _roll(transition: Transition, aircraft: str, bonus: int, again: bool = False) -> int:
    dice = [transition.dice.roll(), transition.dice.roll()]
    total = sum(dice) + bonus
    roll = f"{dice[0]}+{dice[1]}{', +1 not a fighter' * bonus} = {total}"
    text = f"{transition.name(aircraft)} rolls {'again' if again else 'for order'}: {roll}."
    transition.log("initiative", "P3", text, aircraft, dice=dice, total=total)
    return total


def _precedence(state: State, plane: Plane) -> int:
    if not plane.in_hand:
        return 0 if plane.out_of_control else 1
    heights = sorted(each.altitude for each in state.aloft())
    return 2 + sum(high - low >= GAP for low, high in pairwise(heights) if high <= plane.altitude)


def _break_ties(transition: Transition, ranks: dict[str, tuple[int, int]]) -> Iterator[str]:
    for _, group in groupby(sorted(ranks, key=ranks.__getitem__), key=ranks.__getitem__):
        tied = list(group)
        if len(tied) == 1:
            yield from tied
        else:
            yield from _break_ties(
                transition, {each: (0, -_roll(transition, each, 0, again=True)) for each in tied}
            )


def tailers(state: State, quarry: str) -> list[str]:
    """The one that moved last in the previous turn goes first."""
    found = [each for each in state.planes if state.quarries.get(each) == quarry]
    return sorted(
        found, key=lambda each: -state.moved_before.index(each) if each in state.moved_before else 1
    )


def wingmen(state: State, leader: str) -> list[str]:
    found = [each for each in state.planes if state.leaders.get(each) == leader]
    return sorted(found, key=state.adrift.__contains__)


def _maneuvering(state: State, aircraft: str) -> list[str]:
    behind = (each for tailer in tailers(state, aircraft) for each in _maneuvering(state, tailer))
    return [aircraft, *wingmen(state, aircraft), *behind]


def _finishing(state: State, aircraft: str) -> list[str]:
    before: list[str] = []
    after: list[str] = []
    for tailer in tailers(state, aircraft):
        (before if tailer in state.reversed else after).extend(_finishing(state, tailer))
    return [*before, aircraft, *wingmen(state, aircraft), *after]


def finishing_order(state: State) -> list[str]:
    planned = (each for root in state.order for each in _finishing(state, root))
    return [each for each in dict.fromkeys((*state.moved, *planned)) if state.planes[each].aloft]


def next_task(state: State) -> tuple[str, str] | None:
    """Who flies next, and whether it is a `maneuver` or a `move`."""
    done = {*state.moved, *(each.id for each in state.planes.values() if not each.aloft)}
    for root in state.order:
        group = _maneuvering(state, root)
        for each in group if len(group) > 1 else ():
            if each not in done and each not in state.openings and each not in state.adrift:
                return each, "maneuver"
        for each in _finishing(state, root):
            if each not in done:
                return each, "move"
    return None
