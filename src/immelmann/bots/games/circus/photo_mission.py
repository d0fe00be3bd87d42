"""Scores the plots of an aircraft that is out for photographs."""

import numpy as np

from immelmann.bots.games.circus.move_grid import Plots
from immelmann.core import hexes
from immelmann.core.arrays import Floats
from immelmann.core.data import Json

_DIRECTIONS = np.array(hexes.DIRECTIONS)
_RUN_IN = 7  # From up to so many hexes away, a straight plot is sure to reach a target.


class PhotoMission:
    """The plan to line up on each target in turn, fly over it, and go home.

    It is `homeward` once there is no target that it can still take, and `is_open` while it has anything to
    do.
    """

    def __init__(self, view: Json, aircraft: str, mission: Json) -> None:
        self._own = own = view["aircraft"][aircraft]
        self._highest, self._board = mission["highest"], view["board"]
        taken = (*own["photographs"], *mission["delivered"])
        wanted = [tuple(at) for name, at in mission["targets"].items() if name not in taken]
        turns_home = self._from_home(own["at"][1]) / own["ratings"]["max_speed"] + 3
        in_time = not own["photographs"] or view["turn"] + turns_home < view["last_turn"]
        able = own["observer"] and not own["observer_dead"] and in_time
        self._target = min(wanted if able else [], key=lambda at: hexes.distance(own["at"], at), default=None)
        self.homeward = self._target is None
        self.is_open = bool(self._target or own["photographs"])

    def _from_home(self, row: hexes.N) -> hexes.N:
        """Return the number of rows between this row and the side's own edge."""
        return row - 1 if self._own["side"] == "allied" else int(self._board["rows"]) - row

    def scores(self, plots: Plots) -> Floats:
        """Return how well each plot serves the plan. Only the order of the scores means anything."""
        ahead_q, ahead_r = _DIRECTIONS[plots.facing].T
        if self._target is None:
            q, r = hexes.offset((1, 1), plots.column, plots.row)
            beyond = self._from_home(hexes.shift((1, 1), q + ahead_q, r + ahead_r)[1])
            staying = -2.0 * beyond + self._from_home(plots.row)
            return np.where(plots.exits, np.where(beyond < 0, 1e3, -1e6), staying)
        q, r = hexes.offset(self._target, plots.column, plots.row)
        distance = hexes.length(q, r)
        # An end is astray by as many hexes as the row ahead of it misses the target.
        misses = [hexes.length(q + run * ahead_q, r + run * ahead_r) for run in range(1, _RUN_IN + 1)]
        astray, earned = np.minimum.reduce(misses), np.concatenate([each.earned for each in plots.results])
        too_high = np.maximum(0, plots.altitude - self._highest) / 100
        score = 100.0 * earned - astray - 5 * (astray > 0) - distance / 100 - too_high
        return np.where(plots.exits, -1e6, score)


def open_mission(view: Json, aircraft: str) -> PhotoMission | None:
    """Return the mission for which this aircraft has photographs to take or to bring home, if any."""
    side = view["aircraft"][aircraft]["side"]
    missions = (each for each in view["missions"] if each["kind"] == "photographs" and each["side"] == side)
    return next((found for each in missions if (found := PhotoMission(view, aircraft, each)).is_open), None)
