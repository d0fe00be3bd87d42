"""Dawn Patrol's tailing as a game of two secret choices, solved for a mix that the enemy cannot exploit.

Each way that the cards can fall is valued by a short search of the rest of the turn.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.bots.games.patrol import novice
from immelmann.bots.games.patrol.danger import public_state
from immelmann.bots.games.patrol.planner import Planner
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.planning import Plan
from immelmann.core.arrays import Floats
from immelmann.rules.patrol import cards, movement
from immelmann.rules.patrol.split_moves import FlownManeuver, ManeuverJudge
from immelmann.rules.patrol.state import Plane, State
from immelmann.rules.patrol.variants.experience.second_card import MAY_SWITCH, hides_two

_MOST_ROUNDS, _FEWEST_ROUNDS = 120, 24
_HABIT = 0.3  # This is taken as the chance that a tailer holds the hand that the page suggests.
_FORMS_TRIED, _WORK_A_FORM = 6, 20  # A card that is about to be flown is tried in up to so many forms.


class Mix(NamedTuple):
    """Cards to hide and hands to hold, each to be drawn from at random, and what the tailer can expect."""

    hidden: list[int]
    hands: list[list[int]]
    gain: float


def solve(
    matched: Floats, unmatched: Floats, size: int, usual: Sequence[bool], habit: float, rounds: int
) -> Mix:
    """Return the mix for a hand of `size` cards, by fictitious play.

    The arrays give the tailer's gain for each hidden card, if he holds it and if he does not. `habit` is the
    share of his hands that are taken to be the `usual` one.
    """
    hidden: list[int] = []
    hands: list[list[int]] = []
    picked, held, stakes = np.full(len(matched), 1e-3), np.zeros(len(matched)), matched - unmatched
    usual_gain = unmatched + habit * np.array(usual) * stakes
    for count in range(1, rounds + 1):
        hands.append(np.argsort(-picked * stakes, kind="stable")[:size].tolist())
        held[hands[-1]] += 1
        hidden.append(int((usual_gain + (1 - habit) / count * held * stakes).argmin()))
        picked[hidden[-1]] += 1
    gain = float(picked @ (unmatched + held / rounds * stakes) / picked.sum())
    return Mix(hidden[rounds // 4 :], hands[rounds // 4 :], gain)


def has_rival(context: novice.Context) -> bool:
    """Return whether a pick of cards or a maneuver is one of a tailer or of his quarry.

    After a head-on pass any card could be a collision, so the novice's random choice is the best.
    """
    return context.state.in_tailing(context.aircraft) and not context.own.head_on


class _Chase:
    """One tailer and his quarry, whose turn can be played on from any pair of maneuvers."""

    def __init__(self, context: novice.Context, value: LearnedValue, tailer: str) -> None:
        self._config, self._value, self._state = context.config, value, public_state(context.state)
        self.tailer, self.quarry = (context.state.planes[e] for e in (tailer, context.state.quarries[tailer]))
        # Every search has the same seed, so that chance does not favour one card.
        self._seed = context.rng.getrandbits(64)

    def forms(self, plane: Plane, most: int) -> dict[str, list[FlownManeuver]]:
        """Return the first few forms of each card that one of the two can fly."""
        state = replace(self._state, openings={})
        judge, limits = ManeuverJudge(self._config, state, plane), self._config.limits(state, plane)
        found = {name: [judge.fly((e,)) for e in islice(limits.forms(name), most)] for name in limits.cards}
        return {name: forms for name, forms in found.items() if forms}

    @cached_property
    def _tailers_forms(self) -> dict[str, list[FlownManeuver]]:
        return self.forms(self.tailer, _FORMS_TRIED)

    def chance(self, flown: Sequence[FlownManeuver], verdict: str | None) -> float:
        """Return the tailer's chance after these maneuvers, by a short search of the two moves to come."""
        state, tailer, quarry = self._state, self.tailer.id, self.quarry.id
        for each in flown:
            openings = state.openings | {each.plane.id: each.opening}
            state = replace(state.with_plane(each.plane), openings=openings)
        if verdict == "matched":
            state = replace(state, matched=(*state.matched, tailer))
        else:
            state = state.with_plane(replace(state.planes[tailer], shaken_off={quarry: state.turn}))
        first, second = quarry, tailer
        if verdict == "reversed":
            first, second, state = tailer, quarry, replace(state, reversed=(*state.reversed, tailer))
        moves = movement.phase_of(self._config).moves(self._config, state, first)
        value = self._value.of(state)
        chance = Planner(moves, [state.planes[second]], value, 0, self._seed).first_look()
        return chance if first == tailer else 1 - chance

    def chances(self, flown: FlownManeuver) -> tuple[float, float]:
        """Return the tailer's chance after a maneuver of his quarry, if he holds its card and if he does not.

        He is taken to copy a card that he holds, and else to fly the first card of the deck that he can.
        """
        card, plain = flown.form.name, next(iter(self._tailers_forms.values()))[0]
        is_reversal = self._config.parts.deck[card].kind == "reversal"
        unmatched = self.chance([flown, plain], "reversed" if is_reversal else "shaken off")
        copy = next((each for each in self._tailers_forms.get(card, ()) if each.form == flown.form), None)
        if is_reversal and not copy:
            return unmatched, unmatched
        return max(unmatched, self.chance([flown, copy or plain], "matched")), unmatched


def _tailer_of(state: State, quarry: str) -> str:
    """Return the quarry's tailer who holds the most cards."""
    return max(
        (each for each in state.quarries if state.quarries[each] == quarry), key=state.hand_sizes.__getitem__
    )


def pick(context: novice.Context, value: LearnedValue, work: int) -> Plan:
    """Return the cards to hide or a tailer's hand, drawn from the solved mix."""
    config, state, size = context.config, context.state, novice.hand_size(context)
    chase = _Chase(context, value, context.aircraft if size else _tailer_of(state, context.aircraft))
    hidden, held = chase.forms(chase.quarry, 1), state.hand_sizes[chase.tailer.id]
    names, rounds = list(hidden), min(_MOST_ROUNDS, max(_FEWEST_ROUNDS, work))
    usual = np.isin(names, cards.suggested_order(config, state, chase.quarry)[:held])
    matched, unmatched = np.array([chase.chances(forms[0]) for forms in hidden.values()]).T
    mix = solve(matched, unmatched, held, usual.tolist(), 0 if size else _HABIT, rounds)
    if size:
        return Plan(_hand(context, [names[index] for index in context.rng.choice(mix.hands)], size), mix.gain)
    first = context.rng.choice(mix.hidden)
    if not hides_two(config, state, chase.quarry):
        return Plan(names[first], 1 - mix.gain)
    # The second card counts only if the first is held, so it is chosen against the rest of the hand.
    rest = np.delete(np.arange(len(names)), first)
    seconds = solve(matched[rest], unmatched[rest], held - 1, usual[rest].tolist(), _HABIT, rounds).hidden
    return Plan(f"{names[first]} {names[rest[context.rng.choice(seconds)]]}", 1 - mix.gain)


def _hand(context: novice.Context, wanted: list[str], size: int) -> str:
    """Return the order for a hand with these cards, filled up from the deck, and with one that he can fly."""
    deck, able = context.config.parts.deck, context.config.limits(context.state, context.own).flyable_cards()
    wanted = wanted if not set(able).isdisjoint(wanted) else [able[0], *wanted]
    return cards.write_cards(list(dict.fromkeys([*wanted, *deck]))[:size], deck)


def _choices(context: novice.Context, judge: ManeuverJudge, work: int) -> list[FlownManeuver]:
    """Return the first few maneuvers of each card that may be flown, but of none that is known to be held."""
    held = MAY_SWITCH.get(context.state).get(context.aircraft)
    names = list(dict.fromkeys(each.split()[0] for each in judge.picks))
    names = [each for each in names if each != held] or names
    most = min(_FORMS_TRIED, 1 + work // (_WORK_A_FORM * len(names)))
    flown = [each for name in names for each in islice(judge.of_card(name), most)] or list(islice(judge, 1))
    return [each for each in flown if judge.verdict(each) != "reversed"] or flown


def maneuver(context: novice.Context, value: LearnedValue, work: int) -> Plan:
    """Return the maneuver that leaves the best chance. A tailer copies a reversal if he can.

    A quarry does not know whether his card is held, and takes its chance to be the hand's share of the deck.
    """
    config, state, own = context.config, context.state, context.own
    judge = movement.phase_of(config).maneuvers(config, state, own)
    flown = _choices(context, judge, work)
    if judge.quarrys_opening:
        chase = _Chase(context, value, own.id)
        chances = [chase.chance([each], judge.verdict(each)) for each in flown]
    else:
        chase = _Chase(context, value, _tailer_of(state, own.id))
        share = state.hand_sizes[chase.tailer.id] / len(config.parts.deck)
        chances = [1 - share * held - (1 - share) * missed for held, missed in map(chase.chances, flown)]
    return Plan(flown[int(np.argmax(chances))].order, max(chances))
