"""Judges what kind of pilot the enemy in a duel is, from the plots of his that the log shows."""

import copy
from collections import defaultdict

import numpy as np
from msgspec.structs import replace

from immelmann.bots.evaluation import Weights
from immelmann.bots.games.circus.candidates import Candidates, CircusContext, candidates_of
from immelmann.bots.games.circus.habits import USUAL_SHARES, Shares, dodging_worth, rushing_worth
from immelmann.bots.games.circus.reader import CircusReader
from immelmann.bots.value.learned import rounded
from immelmann.core import hexes
from immelmann.core.arrays import Floats
from immelmann.core.data import Json
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.state import Plane

_TURNS = 4  # So many of the last turns are looked at.
_SPREAD = 0.12  # A plot that is worth this much less to a pilot is e times less likely.
_RANDOM_PLOT_CHANCE = 0.1  # This is the chance that a pilot of any kind makes a random plot.
_DOUBT = 0.2  # The usual shares keep this much weight, since a pilot may change his ways.


def shares_of(context: CircusContext, weights: Weights, reader: CircusReader) -> Shares:
    """Return how likely the one enemy is to be of each kind."""
    own, enemy = context.own, context.enemies[0]
    turns: dict[int, dict[str, Json]] = defaultdict(dict)
    for event in context.view["log"]:
        if event["kind"] == "move" and "start" in event["data"]:
            turns[event["turn"]][event["aircraft"]] = event["data"]
    odds = np.array(USUAL_SHARES)
    for moves in [each for each in turns.values() if own.id in each and enemy.id in each][-_TURNS:]:
        then = copy.copy(context)
        for plane in (own, enemy):
            then.state = then.state.with_plane(_before(context.config, plane, moves[plane.id]))
        flights = candidates_of(then, weights, reader, known={})
        odds *= _chances(flights[enemy.id], flights[own.id], moves[enemy.id])
    return Shares(*rounded((1 - _DOUBT) * odds / odds.sum() + _DOUBT * np.array(USUAL_SHARES)).tolist())


def _before(config: GameConfig, plane: Plane, move: Json) -> Plane:
    """Return an aircraft as it was before a move, with the steps and the hits that would allow that move."""
    start, ratings = move["start"], config.cards[plane.id].ratings
    return replace(
        plane,
        at=tuple(start["at"]),
        facing=hexes.FACINGS.index(start["facing"]),
        altitude=start["altitude"],
        speed=start["speed"],
        steps=ratings.climb_steps - 1 if move["altitude"] > start["altitude"] else 0,
        hits=min(plane.hits, max(0, ratings.max_speed - max(start["speed"], move["speed"]))),
    )


def _chances(rival: Candidates, enemy: Candidates, move: Json) -> Floats:
    """Return the chance that each kind of pilot would have ended where this move did."""
    plots = rival.plots
    flown = (plots.column == move["at"][0]) & (plots.row == move["at"][1])
    flown &= (plots.altitude == move["altitude"]) & (plots.facing == hexes.FACINGS.index(move["facing"]))
    if not flown.any():
        return np.ones(len(USUAL_SHARES))
    obvious = [enemy.plots.plane(each) for each in enemy.obvious]
    feared = obvious + [enemy.plots.plane(each) for each in enemy.foreseeing(rival, rival.obvious)]
    closing = rival.placing + rival.plotter.closeness(obvious)
    worths = (
        rushing_worth(rival, obvious),
        closing + rival.plotter.against(obvious),
        dodging_worth(rival, feared),
        closing + rival.plotter.against(feared),
    )
    weights = [np.exp((each - each.max()) / _SPREAD) for each in worths]
    chances = np.array([each[flown].sum() / each.sum() for each in weights])
    chances[0] = (chances[0] + flown[rival.obvious].mean()) / 2
    allowing_for_random: Floats = (1 - _RANDOM_PLOT_CHANCE) * chances + _RANDOM_PLOT_CHANCE * flown.mean()
    return allowing_for_random
