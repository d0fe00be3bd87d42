"""Dawn Patrol's tailing as a game of two secret choices, solved for a mix that cannot be read."""

from collections.abc import Sequence

import numpy as np

from immelmann.bots.games.patrol.novice import Context, hand_size
from immelmann.core.arrays import Floats
from immelmann.rules.patrol import cards

_ROUNDS = 120
# What the tailer gains, in shots, if he does not hold the card. If he does, he gains one.
_UNMATCHED = {"reversal": -0.8}
_FOR_A_DIVE = 0.1  # the height that the quarry gives up


def solve(
    matched: Floats, unmatched: Floats, size: int, usual_hand: Sequence[bool], habit: float
) -> tuple[list[int], list[list[int]]]:
    """Cards and hands to choose among by lot, by fictitious play.

    `habit` is the share of the tailer's hands that are taken to be the usual one.
    """
    hidden: list[int] = []
    hands: list[list[int]] = []
    picked, held = np.full(len(matched), 1e-3), np.zeros(len(matched))
    for count in range(1, _ROUNDS + 1):
        hands.append(np.argsort(-picked * (matched - unmatched), kind="stable")[:size].tolist())
        held[hands[-1]] += 1
        chance = habit * np.array(usual_hand) + (1 - habit) * held / count
        hidden.append(int((unmatched + chance * (matched - unmatched)).argmin()))
        picked[hidden[-1]] += 1
    return hidden[_ROUNDS // 4 :], hands[_ROUNDS // 4 :]


def choose(context: Context, habit: float) -> str:
    config, state, deck = context.config, context.state, context.config.parts.deck
    size = hand_size(context)
    tailers = [each for each, quarry in state.quarries.items() if quarry == context.aircraft]
    if context.own.head_on or not (size or tailers):
        # Any card that he might guess could be a collision, so each is as likely.
        return (
            context.rng.choice(context.orders()) if not size else next(context.game.legal(context.aircraft))
        )
    quarry = config.as_known(state, state.planes[state.quarries[context.aircraft]]) if size else context.own
    names = cards.flyable(config, quarry)
    dives = np.array([_FOR_A_DIVE * ((deck[name].rises(quarry.altitude)[1] or 0) < 0) for name in names])
    unmatched = np.array([_UNMATCHED.get(deck[name].kind, 0.0) for name in names]) + dives
    held = size or max(state.hand_sizes[each] for each in tailers)
    usual = cards.suggested_order(config, quarry)[:held]
    hidden, hands = solve(1 + dives, unmatched, held, [name in usual for name in names], 0 if size else habit)
    if not size:
        return names[context.rng.choice(hidden)]
    kept = [names[index] for index in context.rng.choice(hands)]
    able = cards.flyable(config, context.own)
    kept = kept if not set(able).isdisjoint(kept) else [able[0], *kept]
    hand = list(dict.fromkeys([*kept, *deck]))[:size]
    return " ".join(name for name in deck if name in hand)
