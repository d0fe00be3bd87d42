"""The orders of an aircraft that has a duty, and of balloons and ground guns."""

from collections.abc import Callable

import numpy as np

from immelmann.bots import routes
from immelmann.bots.cockpit import ALOFT, Cockpit
from immelmann.bots.duties import Duty
from immelmann.bots.fallback import fallback
from immelmann.core.arrays import Floats
from immelmann.core.places import Places
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.moves import Results

# Each is in hits.
_A_POINT = 1.5
_AN_MP = 0.25
_OFF_THE_MARK = 3.0
_A_METRE = 0.01
_HOME = 100.0
_MOST_TRIED = 30

Fear = Callable[[Places], Floats]  # what the enemy's replies would cost in each place


def _dread(cockpit: Cockpit, fear: Fear | None) -> Callable[[Results], Floats | float]:
    if not (fear and cockpit.enemies):
        return lambda results: 0.0
    places = cockpit.moves.tabled()
    costs = np.zeros((128, 128, len(places.altitude)))
    costs[places.column, places.row] = fear(places)
    return lambda results: costs[
        results.column, results.row, np.abs(places.altitude - results.altitude).argmin()
    ]


def _scores(cockpit: Cockpit, duty: Duty, results: Results) -> Floats:
    own, theatre, pose = cockpit.own, cockpit.theatre, (results.column, results.row, results.facing)
    far = routes.distances(duty.goals)[pose]
    scores: Floats = _A_POINT * results.progress + duty.keen * results.hits - results.harm - _AN_MP * far
    scores -= _A_METRE * abs(results.altitude - duty.altitudes[0]) + theatre.flak(
        own.side, *pose[:2], results.altitude
    )
    if duty.exact:
        on_a_goal = np.zeros((128, 128, 6), np.bool_)
        for at, facing, _ in duty.goals:
            on_a_goal[(*at, facing)] = True
        scores -= _OFF_THE_MARK * ~on_a_goal[pose]
    if not duty.homeward:
        scores -= theatre.cramped(*pose[:2])
    for index in np.flatnonzero(results.exits).tolist():
        at = int(results.column[index]), int(results.row[index])
        home = duty.homeward and board.is_own_edge(at, int(results.facing[index]), own.side)
        scores[index] += _HOME if home else -_HOME
    return scores


def fly(cockpit: Cockpit, duty: Duty, fear: Fear | None) -> str:
    moves, dread, ranked = cockpit.moves, _dread(cockpit, fear), []
    noise = np.random.default_rng(cockpit.luck.getrandbits(64))
    wanted = moves.some_settings(duty.altitudes)
    # A second pass must be at the speed of the first.
    wanted += [each for each in moves.settings() if (each.speed, each.rise) == (cockpit.own.speed, 0)]
    for results in map(moves.results, dict.fromkeys(wanted)):
        scores = _scores(cockpit, duty, results) - dread(results) + noise.random(len(results.row)) / 20
        scores += results.speed / 10
        ranked += [(scores[index], results, index) for index in np.argsort(-scores)[:_MOST_TRIED].tolist()]
    for _, results, index in sorted(ranked, key=lambda each: -each[0]):
        preview = cockpit.preview(order := results.order(index))
        if duty.homeward or (preview["status"] in ALOFT and not preview["only_exit_next"]):
            return str(order)
    return fallback(cockpit.game, cockpit.aircraft)


def routine(cockpit: Cockpit) -> str | None:
    """A balloon is hauled down, a ground gun fires when it can, and a strafer takes his better target."""
    if cockpit.kind == "strafe":
        previews = map(cockpit.preview, cockpit.orders())
        best = max(previews, key=lambda p: len(p["strafes"]) + sum(shot["expected"] for shot in p["shots"]))
        return str(best["order"])
    return None if cockpit.own.aloft else cockpit.orders()[0]
