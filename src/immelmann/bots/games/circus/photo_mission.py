"""What Flying Circus's photographs ask of a plot."""

import numpy as np

from immelmann.bots.games.circus.move_grid import Plots
from immelmann.core import hexes
from immelmann.core.arrays import Floats
from immelmann.core.data import Json

_DIRECTIONS = np.array(hexes.DIRECTIONS)
_RUN_IN = 7  # hexes from a target at which a straight plot is sure to reach it


class PhotoMission:
    """Line up on each target in turn, fly over it, and go home."""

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
        return row - 1 if self._own["side"] == "allied" else int(self._board["rows"]) - row

    def scores(self, results: Plots) -> Floats:
        ahead_q, ahead_r = _DIRECTIONS[results.facing].T
        if self._target is None:
            q, r = hexes.offset((1, 1), results.column, results.row)
            beyond = self._from_home(hexes.shift((1, 1), q + ahead_q, r + ahead_r)[1])
            return np.where(
                results.exits, np.where(beyond < 0, 1e3, -1e6), -2.0 * beyond + self._from_home(results.row)
            )
        q, r = hexes.offset(self._target, results.column, results.row)
        distance = hexes.length(q, r)
        # How far it is from the place on its own row from which it would run in.
        astray = np.minimum.reduce(
            [hexes.length(q + run * ahead_q, r + run * ahead_r) for run in range(1, _RUN_IN + 1)]
        )
        too_high = np.maximum(0, results.altitude - self._highest) / 100
        score = 100.0 * results.earned - astray - 5 * (astray > 0) - distance / 100 - too_high
        return np.where(results.exits, -1e6, score)


def open_mission(view: Json, aircraft: str) -> PhotoMission | None:
    """Return the mission for which this aircraft has photographs to take or to bring home, if any."""
    side = view["aircraft"][aircraft]["side"]
    missions = (each for each in view["missions"] if each["kind"] == "photographs" and each["side"] == side)
    return next((found for each in missions if (found := PhotoMission(view, aircraft, each)).is_open), None)
