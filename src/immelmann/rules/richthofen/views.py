"""What each viewer may know, and the way back from a view to a state that fits it.

A view is built up from nothing: a field reaches a viewer only by being named here.
"""

from collections.abc import Collection

import msgspec
from msgspec.structs import asdict, replace

from immelmann.core import hexes
from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.fire_orders import AMMO_RATINGS, GUNS
from immelmann.core.scenario import Entry, Side
from immelmann.core.scoring import points
from immelmann.rules.richthofen import board, scoring
from immelmann.rules.richthofen.mission import Mission
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.ratings import Ratings, standard_ratings
from immelmann.rules.richthofen.scenario import RichthofenScenario
from immelmann.rules.richthofen.state import Plane, Progress, State, position

_PUBLIC_PLANE = (
    "side",
    "status",
    "kills",
    "hits",
    "last_hit_by",
    "last_fired",
    "criticals",
    "speed_lost",
    "turn_penalty",
    "wing_hits",
    "wounded",
    "observer_dead",
    "fuel",
    "trail",
    "mission_done",
)
_PUBLIC_STATE = (
    "segment",
    "phase",
    "owing",
    "sighted",
    "declared",
    "strikes",
    "mission_points",
    "resigned",
    "over",
)
_ADDED_GUN_LOAD = 10  # what others assume of a gun that its type does not carry
_BOARD = {"grid": "hex", "columns": board.COLUMNS, "rows": board.ROWS, "trenches": board.TRENCHES}


class Viewer:
    def __init__(self, config: GameConfig, scenario: RichthofenScenario, charts: Charts) -> None:
        self._config = config
        self._scenario = scenario
        self._chart = charts["aircraft"]
        self._start = {
            plane.id: position(plane)
            | {"hits": plane.hits}
            | ({} if plane.speed else {"status": plane.status})
            for plane in config.start.planes.values()
        }
        self._sheets = {
            (entry.id, own): self._sheet(entry if own else self._as_others_know(entry))
            for entry in scenario.aircraft
            for own in (True, False)
        }

    def _as_others_know(self, entry: Entry) -> Entry:
        """Ammunition is secret, so a scenario's own load passes for the type's."""
        standard = standard_ratings(self._chart, entry.type)
        fitted = self._config.cards[entry.id].guns
        usual = {AMMO_RATINGS[gun]: standard[AMMO_RATINGS[gun]] or _ADDED_GUN_LOAD for gun in fitted}
        return replace(entry, ratings=entry.ratings | usual)

    def _sheet(self, entry: Entry) -> tuple[Entry, Ratings, Json]:
        scale = self._config.parts.scale
        card = scale.ratings(Ratings(**entry.ratings))
        row, standard = self._chart.row(entry.type), standard_ratings(self._chart, entry.type)
        origins = self._chart.origins(entry.type)
        origins |= {key: "scenario" for key in standard if entry.ratings[key] != standard[key]}
        origins |= dict.fromkeys(scale.fixes, "published")
        unchanging = {
            "name": entry.name,
            "type": entry.type,
            "shape": row["shape"],
            "nation": row["nation"],
            "guns": self._config.cards[entry.id].guns,
            "card": card,
            "origins": {key: origins[key] for key in standard},
        }
        return entry, card, unchanging

    def view(self, state: State, viewer: Collection[str]) -> Json:
        sheet = scoring.score_sheet(self._config, state)
        entries = tuple(self._sheets[entry.id, entry.id in viewer][0] for entry in self._scenario.aircraft)
        sides = {state.planes[aircraft].side for aircraft in viewer}
        missions = self._config.missions
        orders = tuple(each.orders if each.side in sides else each.as_others_know() for each in missions)
        view = {
            "scenario": replace(self._scenario, aircraft=entries, missions=orders),
            "units": "metres",
            "board": _BOARD,
            "missions": [self._mission(mission, state, sides) for mission in missions],
            "start": self._start,
            "turn": state.turn,
            "last_turn": self._config.turns,
            "hits_a_box": self._config.parts.scale.boxes(1),
            "moving_side": self._config.moving_side(state),
            "sequence": {key: getattr(state, key) for key in _PUBLIC_STATE},
            "points": points(sheet),
            "pilot_points": {},
            "score_sheet": [score._asdict() for score in sheet],
            "aircraft": {
                plane.id: self._plane(plane, plane.id in viewer) if plane.speed else self._post(plane, sides)
                for plane in state.planes.values()
            },
        }
        for window in self._config.parts.view_extensions:
            window.show(state, viewer, view)
        return view

    def imagine(self, view: Json, dice: Dice) -> State:
        state = _imagine(view)
        for mission, summary in zip(self._config.missions, view["missions"], strict=True):
            if "progress" in summary:
                known = msgspec.convert(summary["progress"], Progress)
                state = mission.imagine(mission.with_progress(state, **asdict(known)), dice)
        for window in self._config.parts.view_extensions:
            state = window.imagine(view, state, dice)
        return state

    def _mission(self, mission: Mission, state: State, sides: Collection[Side]) -> Json:
        summary = mission.summary(self._config, state, sides)
        if mission not in self._config.objectives:
            return summary
        known = asdict(mission.known(state, sides))
        return {"kind": mission.kind, "side": mission.side, "rule": mission.rule, "progress": known} | summary

    def _post(self, plane: Plane, sides: Collection[Side]) -> Json:
        """A balloon or a ground gun. Its whole side knows what lies face down."""
        card = self._config.cards[plane.id]
        ratings = {"max_damage": card.ratings.max_damage} if card.shape == "balloon" else {}
        return {
            **{key: getattr(card, key) for key in ("name", "type", "shape", "guns")},
            **{key: getattr(plane, key) for key in _PUBLIC_PLANE},
            **position(plane),
            "card": ratings,
            "ratings": ratings,
            "origins": dict.fromkeys(ratings, "published"),
            "piece": plane.piece if plane.side in sides or plane.status != "hidden" else None,
        }

    def _plane(self, plane: Plane, own: bool) -> Json:
        _, card, unchanging = self._sheets[plane.id, own]
        seen = unchanging | position(plane) | {key: getattr(plane, key) for key in _PUBLIC_PLANE}
        seen["ratings"] = asdict(self._config.parts.damage.limits(card, plane))
        if own:
            seen |= {"ammo": plane.ammo, "jammed": plane.jammed}
        return seen


def _imagine(view: Json) -> State:
    """Unseen guns are taken to work, and to have their usual load less the bursts seen."""
    planes = {}
    for aircraft, seen in view["aircraft"].items():
        planes[aircraft] = {key: seen[key] for key in (*_PUBLIC_PLANE, "at", "altitude", "speed")} | {
            "id": aircraft,
            "facing": hexes.FACINGS.index(seen["facing"]),
            "ammo": seen.get("ammo") or _guess_ammo(view, aircraft),
            "piece": seen.get("piece"),
            "jammed": seen.get("jammed", ()),
        }
    return msgspec.convert(view["sequence"] | {"planes": planes}, State)


def _guess_ammo(view: Json, aircraft: str) -> dict[str, int]:
    ammo: dict[str, int] = {gun: view["aircraft"][aircraft]["card"].get(AMMO_RATINGS[gun], 0) for gun in GUNS}
    for event in view["log"]:
        if event["aircraft"] == aircraft and event["data"].get("uses_a_box"):
            ammo[event["data"]["gun"]] = max(0, ammo[event["data"]["gun"]] - 1)
        elif event["aircraft"] == aircraft and event["data"].get("effect") == "belt":
            ammo["front"] -= ammo["front"] // 2
    return ammo
