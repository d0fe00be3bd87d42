"""What each viewer may know, and the way back from a view to a state that fits it.

A view is built up from nothing: a field reaches a viewer only by being named here.
"""

from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.charts import Chart
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.fire_orders import AMMO_RATINGS, GUNS
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Entry
from immelmann.core.scoring import points
from immelmann.rules.circus import board, missions, scoring
from immelmann.rules.circus.moves import Moves, judge
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.ratings import standard_ratings
from immelmann.rules.circus.scenario import FULL_LOAD, CircusScenario
from immelmann.rules.circus.state import Plane, State, position

_PUBLIC_PLANE = (
    "side",
    "status",
    "hits",
    "last_hit_by",
    "steps",
    "dived",
    "observer_dead",
    "drum_bursts",
    "reloading_until",
    "sighted",
    "photographs",
    "home",
)
_PUBLIC_STATE = (
    "turn",
    "closing",
    "phase",
    "asked",
    "declared",
    "have_chosen",
    "quarries",
    "tracks",
    "losers",
    "sector_points",
    "resigned",
    "over",
)
_BOARD = {"grid": "hex", "columns": board.COLUMNS, "rows": board.ROWS, "trenches": board.TRENCHES}


class Viewer:
    def __init__(
        self, config: GameConfig, scenario: CircusScenario, aircraft: Chart, targets: dict[str, Hex]
    ) -> None:
        self._config = config
        self._scenario = scenario
        self._chart = aircraft
        self._board = _BOARD | {"targets": targets, "rose": board.ROSE}
        self._start = {each.id: position(each) | {"hits": each.hits} for each in config.start.planes.values()}
        self._sheets = {
            (entry.id, own): self._sheet(entry if own else self._as_others_know(entry))
            for entry in scenario.aircraft
            for own in (True, False)
        }

    def _as_others_know(self, entry: Entry) -> Entry:
        """Ammunition is secret, so every gun passes for full."""
        mounts = self._config.cards[entry.id].mounts
        return replace(
            entry, ratings=entry.ratings | {AMMO_RATINGS[gun]: FULL_LOAD * (gun in mounts) for gun in GUNS}
        )

    def _sheet(self, entry: Entry) -> tuple[Entry, Json]:
        card, row = self._config.cards[entry.id], self._chart.row(entry.type)
        standard, origins = standard_ratings(self._chart, entry.type), self._chart.origins(entry.type)
        return entry, {
            "name": entry.name,
            "type": entry.type,
            "shape": row["shape"],
            "nation": row["nation"],
            "kills": entry.kills,
            "guns": tuple(card.mounts),
            "drum_fed": card.drum_fed,
            "observer": card.two_seater,
            "card": entry.ratings | {"max_damage": card.ratings.boxes},
            "origins": {
                key: origins[key] if entry.ratings[key] == standard[key] else "scenario" for key in standard
            },
        }

    def view(self, state: State, viewer: Collection[str]) -> Json:
        config, sheet = self._config, scoring.score_sheet(self._config, state)
        entries = tuple(self._sheets[aircraft, aircraft in viewer][0] for aircraft in state.planes)
        aircraft = {plane.id: self._plane(plane, plane.id in viewer) for plane in state.planes.values()}
        phase = config.phase(state)
        for shown in {each for own in viewer for each in phase.shows(state, own)} & state.sealed.keys():
            order = state.sealed[shown]
            plotted = phase.decision == "plot"
            aircraft[shown]["sealed"] = (
                judge(config, state.planes[shown], order).summary() if plotted else {"order": order}
            )
        return {
            "scenario": replace(self._scenario, aircraft=entries),
            "units": "feet",
            "board": self._board,
            "missions": self._missions(state),
            "start": self._start,
            "turn": state.turn,
            "last_turn": config.turns,
            "sequence": {key: getattr(state, key) for key in _PUBLIC_STATE} | {"sealed": list(state.sealed)},
            "points": points(sheet),
            "pilot_points": {},
            "score_sheet": [score._asdict() for score in sheet],
            "aircraft": aircraft,
        }

    def _missions(self, state: State) -> list[Json]:
        return [sector.summary("C13") for sector in self._config.sectors] + [
            {
                "kind": "photographs",
                "side": side,
                "targets": targets,
                "highest": missions.HIGHEST,
                "delivered": missions.delivered(state, side),
                "rule": "C13",
            }
            for side, targets in self._config.to_photograph.items()
        ]

    def _plane(self, plane: Plane, own: bool) -> Json:
        entry, unchanging = self._sheets[plane.id, own]
        seen = unchanging | position(plane) | {key: getattr(plane, key) for key in _PUBLIC_PLANE}
        seen["ratings"] = entry.ratings | {"max_speed": max(0, entry.ratings["max_speed"] - plane.hits)}
        return seen | {"ammo": plane.ammo} if own else seen

    def imagine(self, view: Json, dice: Dice) -> State:
        """Unseen guns have a full load less the bursts seen, and an unseen order is any legal one."""
        planes = {
            aircraft: {key: seen[key] for key in (*_PUBLIC_PLANE, "at", "altitude", "speed")}
            | {
                "id": aircraft,
                "facing": hexes.FACINGS.index(seen["facing"]),
                "ammo": seen.get("ammo") or _guess_ammo(view, aircraft),
            }
            for aircraft, seen in view["aircraft"].items()
        }
        state = msgspec.convert(view["sequence"] | {"planes": planes, "sealed": {}}, State)
        shown = {each: seen["sealed"]["order"] for each, seen in view["aircraft"].items() if "sealed" in seen}
        sealed = {
            each: shown.get(each) or self._guess(state, each, dice) for each in view["sequence"]["sealed"]
        }
        return replace(state, sealed=sealed)

    def _guess(self, state: State, aircraft: str, dice: Dice) -> str:
        phase = self._config.phase(state)
        if phase.decision != "plot":
            return next(phase.legal(self._config, state, aircraft, None, None))
        results = Moves(self._config, state, aircraft).any_setting(dice)
        return results.order(dice.roll(len(results.column)) - 1)


def _guess_ammo(view: Json, aircraft: str) -> dict[str, int]:
    ammo: dict[str, int] = {gun: view["aircraft"][aircraft]["card"][AMMO_RATINGS[gun]] for gun in GUNS}
    for event in view["log"]:
        if event["kind"] == "shot" and event["aircraft"] == aircraft:
            ammo[event["data"]["gun"]] -= 1
    return ammo
