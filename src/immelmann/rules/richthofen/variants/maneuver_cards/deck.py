"""M2 and M3: the cards, the size of each hand, and who may see them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from math import comb
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.charts import Chart
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, unknown
from immelmann.core.hexes import Offset
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Pursuit, State

COPIES = 3
FOR_SCHEDULE = {"A": -2, "B": -1, "C": 0, "D": 1, "E": 2}


class Maneuver(NamedTuple):
    """One way of flying a card."""

    step: str  # as in an order: "loop 2"
    ends: Offset
    turn: int
    mp: int | None  # None: all
    rise: int
    full_dives: int  # how many times it also loses max_dive
    rise_a_spare_mp: int
    origin: str  # of its end hex


def _read(chart: Chart, step: str) -> Maneuver:
    row = chart.row(step)
    ways = [hexes.DIRECTIONS[hexes.FACINGS.index(way)] for way in row["ends"].split()]
    return Maneuver(
        step,
        (sum(q for q, _ in ways), sum(r for _, r in ways)),
        int(row["turn"]),
        None if row["mp"] == "all" else int(row["mp"]),
        int(row["rise"]),
        int(row["full_dives"]),
        int(row["rise_a_spare_mp"]),
        chart.origins(step)["ends"],
    )


def spoken(card: str) -> str:
    return "Immelmann" if card == "immelmann" else card.replace("-", " ")


class Deck:
    def __init__(self, chart: Chart) -> None:
        self.cards: dict[str, tuple[Maneuver, ...]] = {}
        # Sorted, so that a deal does not depend on the order of keys in a record.
        for step in sorted(chart.rows):
            card = step.split()[0]
            self.cards[card] = (*self.cards.get(card, ()), _read(chart, step))

    def fresh(self) -> list[str]:
        return [card for card in self.cards for _ in range(COPIES)]

    def name(self, text: str) -> str:
        card = re.sub(r"[\s,-]+", "-", text.lower()).strip("-")
        if card not in self.cards:
            raise IllegalOrder("M3", unknown("card", text, self.cards))
        return card

    def hand_sizes(self, config: GameConfig, state: State, pursuit: Pursuit) -> dict[str, int]:
        """M2. Nobody has moved since the attack, so the distances are those at which they fired."""
        sizes, left = {}, len(self.fresh())
        for aircraft in (pursuit.defender, *pursuit.attackers):
            plane = state.planes[aircraft]
            distance = hexes.distance(plane.at, state.planes[pursuit.defender].at)
            base = 4 if aircraft == pursuit.defender else 2 + distance // 2
            due = base + plane.kills // 5 + FOR_SCHEDULE[config.cards[aircraft].ratings.schedule]
            sizes[aircraft] = max(0, min(due, left))
            left -= sizes[aircraft]
        return sizes

    def chance_of_holding(self, card: str, own_hand: Sequence[str], drawn: int) -> float:
        """That `drawn` cards from the rest of the deck include this one."""
        rest = len(self.fresh()) - len(own_hand)
        return 1 - comb(rest - (COPIES - own_hand.count(card)), drawn) / comb(rest, drawn)


class Hands:
    """A hand is seen by its own aircraft. Everyone sees how many cards it holds."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._faces = {card: [each._asdict() for each in ways] for card, ways in deck.cards.items()}

    def show(self, state: State, viewer: Collection[str], view: Json) -> None:
        view["cards"] = self._faces
        view["pursuits"] = [
            {
                "segment": pursuit.segment,
                "defender": pursuit.defender,
                "attackers": pursuit.attackers,
                "card": pursuit.card,
                "followers": pursuit.followers,
                "hand_sizes": {aircraft: len(hand) for aircraft, hand in pursuit.hands.items()},
            }
            for pursuit in state.pursuits
        ]
        for pursuit in state.pursuits:
            for aircraft in pursuit.hands.keys() & viewer:
                view["aircraft"][aircraft]["hand"] = pursuit.hands[aircraft]

    def imagine(self, view: Json, state: State, dice: Dice) -> State:
        pursuits = []
        for seen in view["pursuits"]:
            sizes = seen["hand_sizes"]
            known = {
                each: view["aircraft"][each]["hand"] for each in sizes if "hand" in view["aircraft"][each]
            }
            held = Counter(card for hand in known.values() for card in hand)
            rest = list((Counter(self._deck.fresh()) - held).elements())
            hands = {each: known[each] if each in known else dice.deal(rest, sizes[each]) for each in sizes}
            pursuits.append(msgspec.convert(seen | {"hands": hands}, Pursuit))
        return replace(state, pursuits=tuple(pursuits))
