"""What each viewer may know of this game, within the frame of `core.views`."""

from collections.abc import Collection

import msgspec
from msgspec.structs import asdict, replace

from immelmann.core.charts import standard_ratings
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.fire_orders import AMMO_RATINGS, GUNS
from immelmann.core.scenario import Entry, Side
from immelmann.core.views import BaseViewer
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.parts import GameConfig, Mission
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.state import MissionProgress, Plane, State

_ADDED_GUN_LOAD = 10  # what others assume of a gun that its type does not carry
_CRITICAL_EFFECTS = "criticals", "speed_lost", "turn_penalty", "wing_hits", "wounded", "observer_dead", "fuel"
_BOARD = {"grid": "hex", "columns": board.COLUMNS, "rows": board.ROWS, "trenches": board.TRENCHES}


class Viewer(BaseViewer[GameConfig, State]):
    """Shows everything but ammunition, jams, face-down guns and the secrets of missions."""

    units = "metres"
    ratings_type = Ratings
    public_state = ("segment", "sighted", "declared", "strikes", "mission_points")
    public_plane = ("kills", "last_hit_by", "last_fired", "trail", "mission_done", *_CRITICAL_EFFECTS)

    def unchanging(self) -> Json:
        keys: Json = super().unchanging() | {"board": _BOARD, "hits_a_box": self.config.parts.scale.boxes(1)}
        for plane in self.config.start.planes.values():
            if not self.config.cards[plane.id].is_aircraft:
                keys["start"][plane.id]["status"] = plane.status
        return keys

    def as_others_know(self, entry: Entry) -> Entry:
        """Return the entry with its type's usual ammunition, since the scenario's own load is secret."""
        standard = standard_ratings(self.chart, entry.type, Ratings)
        fitted = self.config.cards[entry.id].guns
        usual = {AMMO_RATINGS[gun]: standard[AMMO_RATINGS[gun]] or _ADDED_GUN_LOAD for gun in fitted}
        return replace(entry, ratings=entry.ratings | usual)

    def describe(self, entry: Entry) -> Json:
        scale, described = self.config.parts.scale, super().describe(entry)
        described["origins"] |= dict.fromkeys(scale.fixes, "published")
        card = scale.ratings(Ratings(**entry.ratings))
        return described | {"guns": self.config.cards[entry.id].guns, "card": card}

    def aircraft(self, state: State, plane: Plane, viewer: Collection[str]) -> Json:
        seen = super().aircraft(state, plane, viewer)
        if not self.config.cards[plane.id].is_aircraft:
            return seen | self._ground_piece(plane, {state.planes[each].side for each in viewer})
        seen["ratings"] = asdict(self.config.parts.damage.limits(seen["card"], plane))
        return seen | {"ammo": plane.ammo, "jammed": plane.jammed} if plane.id in viewer else seen

    def _ground_piece(self, plane: Plane, sides: Collection[Side]) -> Json:
        """Return the keys of a balloon or a ground gun. Its whole side knows what lies face down."""
        card = self.config.cards[plane.id]
        ratings = {"max_damage": card.ratings.max_damage} if card.shape == "balloon" else {}
        return {key: getattr(card, key) for key in ("name", "type", "shape", "guns")} | {
            "card": ratings,
            "ratings": ratings,
            "origins": dict.fromkeys(ratings, "published"),
            "piece": plane.piece if plane.side in sides or plane.status != "hidden" else None,
        }

    def extend(self, view: Json, state: State, viewer: Collection[str]) -> None:
        sides, missions = {state.planes[aircraft].side for aircraft in viewer}, self.config.missions
        entries = tuple(each.entry if each.side in sides else each.as_others_know() for each in missions)
        view["scenario"] = replace(view["scenario"], missions=entries)
        view["missions"] = [self._mission(mission, state, sides) for mission in missions]
        view["moving_side"] = self.config.moving_side(state)
        if not state.sealed:
            del view["sequence"]["sealed"]

    def _mission(self, mission: Mission, state: State, sides: Collection[Side]) -> Json:
        """Return one mission as these sides know it."""
        summary = mission.summary(self.config, state, sides)
        if not mission.is_objective:
            return summary
        known = asdict(mission.known_progress(state, sides))
        return {"kind": mission.kind, "side": mission.side, "rule": mission.rule, "progress": known} | summary

    def guess_aircraft(self, view: Json, aircraft: str) -> Json:
        """Return an aircraft's secrets. Guns that the viewer cannot see are taken to work."""
        seen = view["aircraft"][aircraft]
        ammo = seen.get("ammo") or _guess_ammo(view, aircraft)
        return {"ammo": ammo, "piece": seen.get("piece"), "jammed": seen.get("jammed", ())}

    def guess_secrets(self, view: Json, state: State, dice: Dice) -> State:
        for mission, summary in zip(self.config.missions, view["missions"], strict=True):
            if "progress" in summary:
                known = msgspec.convert(summary["progress"], MissionProgress)
                state = mission.imagine(mission.with_progress(state, **asdict(known)), dice)
        return super().guess_secrets(view, state, dice)


def _guess_ammo(view: Json, aircraft: str) -> dict[str, int]:
    """Return an aircraft's usual load, less the bursts and the cut belts that the log shows."""
    ammo: dict[str, int] = {gun: view["aircraft"][aircraft]["card"].get(AMMO_RATINGS[gun], 0) for gun in GUNS}
    for event in view["log"]:
        if event["aircraft"] == aircraft and event["data"].get("uses_a_box"):
            ammo[event["data"]["gun"]] = max(0, ammo[event["data"]["gun"]] - 1)
        elif event["aircraft"] == aircraft and event["data"].get("effect") == "belt":
            ammo["front"] -= ammo["front"] // 2
    return ammo
