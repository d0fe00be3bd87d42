"""The fixed yardstick that other bots are measured against. Never weaken it.

It takes the move with the most expected hits now, fires when it can, and otherwise closes on the nearest
enemy and stays on the board. It maneuvers whenever it may. It never thinks of the reply. Where
all move at once, it guesses by lot which way the enemy will go.
"""

from functools import partial

import numpy as np

from immelmann.bots import on_duty, patrol_novice
from immelmann.bots.cockpit import Cockpit
from immelmann.bots.duties import duty
from immelmann.bots.errands import errand
from immelmann.bots.picking import best_first, pick_place, pick_plot
from immelmann.core.arrays import Floats
from immelmann.core.data import Json
from immelmann.core.places import Places

GUESSES = ("straight", "left", "right")


class Novice:
    def __init__(self, seed: str) -> None:
        self.seed = seed

    def choose(self, view: Json, aircraft: str) -> str:
        return self.decide(Cockpit.of(view, aircraft, self.seed))

    def decide(self, cockpit: Cockpit) -> str:
        if cockpit.theatre.rules == "richthofen" and cockpit.theatre.errands:
            if order := on_duty.routine(cockpit):
                return order
            if cockpit.kind == "move" and (task := duty(cockpit)):
                return on_duty.fly(cockpit, task, self.fear(cockpit))
        return self.fight(cockpit)

    def fear(self, cockpit: Cockpit) -> on_duty.Fear | None:
        return None

    def fight(self, cockpit: Cockpit) -> str:
        if cockpit.theatre.rules == "patrol" and cockpit.kind in patrol_novice.CHOICES:
            return patrol_novice.CHOICES[cockpit.kind](cockpit)
        if cockpit.kind == "plot":
            return _plot(cockpit)
        if cockpit.kind == "move":
            shuffled = partial(patrol_novice.by_lot, cockpit)
            return pick_place(cockpit, _places(cockpit), partial(_scores, cockpit), shuffled)
        if cockpit.kind == "evade":
            return "maneuver"
        orders = cockpit.orders()
        if cockpit.kind == "fire" and len(orders) == 2 and "hold" in orders:
            return orders[orders[0] == "hold"]
        return max(orders, key=lambda order: _worth(cockpit.preview(order)))


def _places(cockpit: Cockpit) -> Places:
    moves = cockpit.moves
    places: Places = moves.places(every=True) if cockpit.theatre.rules == "richthofen" else moves.places()
    return places


def _worth(preview: Json) -> tuple[bool, float, float, int]:
    """Of an order to fire or give way, or of a card, whose shots are lost if it is followed."""
    shots, unfollowed = preview["shots"], 1 - preview.get("followed", 0)
    hits = unfollowed * sum(shot["expected"] for shot in shots)
    return not preview.get("only_exit_next"), hits, unfollowed, len(preview.get("deeds") or shots)


def _scores(cockpit: Cockpit, places: Places) -> Floats:
    """A shot scores its hits. Without one, nearer is better, short of the edge and of needless risk."""
    by_hex, by_height = -10.0 * cockpit.theatre.cramped(places.column, places.row), -1e4 * places.risk
    for enemy in cockpit.enemies[:1]:
        by_hex -= places.distance(enemy.id)
        by_height -= abs(places.altitude - enemy.altitude) / cockpit.theatre.cell
    scores: Floats = by_hex[:, None] + by_height
    for hits in places.hits.values():
        np.maximum(scores, hits * (1 - places.risk), out=scores, where=hits > 0)
    return scores


def _plot(cockpit: Cockpit) -> str:
    moves, guess = cockpit.moves, cockpit.luck.choice(GUESSES)
    plots, mission = moves.plots, errand(cockpit)
    supposed = [(moves.known.get(each.id) or moves.reckon(each, guess)).plane for each in cockpit.enemies]
    if mission:
        scores = mission.scores(plots)
    else:
        nearest = min(supposed, key=partial(cockpit.theatre.distance, cockpit.own), default=cockpit.own)
        closing = -plots.gap_to(nearest) - 10 * cockpit.theatre.cramped(plots.column, plots.row)
        hits = plots.hits_on([each for each in supposed if each.aloft])
        scores = np.where(plots.exits, -1e6, np.where(hits > 0, hits, closing))
    avoided: list[object] = [(each.at, each.altitude) for each in supposed if each.aloft]
    return pick_plot(cockpit, best_first(scores, cockpit), avoided, bool(mission and mission.homeward))
