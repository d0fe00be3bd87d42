"""Says what each viewer may know of this game, within the frame of `core.views`."""

from collections.abc import Collection

from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.fire_orders import AMMO_RATINGS, GUNS
from immelmann.core.scenario import Entry
from immelmann.core.views import BaseViewer
from immelmann.rules.circus import board, missions
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.paths import sealed_move
from immelmann.rules.circus.ratings import Ratings
from immelmann.rules.circus.scenario import FULL_LOAD
from immelmann.rules.circus.state import Plane, State
from immelmann.rules.circus.tables.moves import Moves


class Viewer(BaseViewer[GameConfig, State]):
    """Shows everything but other aircraft's ammunition and sealed orders."""

    units = "feet"
    ratings_type = Ratings
    public_state = ("turn", "closing", "declared", "have_chosen", "tracks", "losers", "sector_points")
    public_plane = (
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

    def unchanging(self) -> Json:
        size = {"grid": "hex", "columns": board.COLUMNS, "rows": board.ROWS}
        marks = {"trenches": board.TRENCHES, "targets": self.config.targets, "rose": board.ROSE}
        return super().unchanging() | {"board": size | marks}

    def as_others_know(self, entry: Entry) -> Entry:
        """Return the entry with every gun full, since ammunition is secret."""
        mounts = self.config.cards[entry.id].mounts
        loads = {AMMO_RATINGS[gun]: FULL_LOAD if gun in mounts else 0 for gun in GUNS}
        return replace(entry, ratings=entry.ratings | loads)

    def describe(self, entry: Entry) -> Json:
        card = self.config.cards[entry.id]
        return super().describe(entry) | {
            "guns": tuple(card.mounts),
            "drum_fed": card.drum_fed,
            "observer": card.two_seater,
            "card": entry.ratings | {"max_damage": card.ratings.boxes},
        }

    def aircraft(self, state: State, plane: Plane, viewer: Collection[str]) -> Json:
        seen = super().aircraft(state, plane, viewer)
        seen["ratings"] = seen["ratings"] | {"max_speed": self.config.top_speed(plane)}
        return seen | {"ammo": plane.ammo} if plane.id in viewer else seen

    def sealed_order(self, state: State, aircraft: str) -> Json:
        if self.config.phase(state).decision == "plot":
            return sealed_move(self.config, state, aircraft).summary()
        return super().sealed_order(state, aircraft)

    def extend(self, view: Json, state: State, viewer: Collection[str]) -> None:
        view["missions"] = [sector.summary("C13") for sector in self.config.sectors]
        for side, targets in self.config.to_photograph.items():
            mission = {"kind": "photographs", "side": side, "targets": targets, "highest": missions.HIGHEST}
            view["missions"].append(mission | {"delivered": missions.delivered(state, side), "rule": "C13"})

    def guess_aircraft(self, view: Json, aircraft: str) -> Json:
        """Return its ammunition. Where that is hidden, guess a full load less the bursts that were seen."""
        seen = view["aircraft"][aircraft]
        if "ammo" in seen:
            return {"ammo": seen["ammo"]}
        fired = [e["data"]["gun"] for e in view["log"] if e["kind"] == "shot" and e["aircraft"] == aircraft]
        return {"ammo": {gun: seen["card"][AMMO_RATINGS[gun]] - fired.count(gun) for gun in GUNS}}

    def guess_order(self, state: State, aircraft: str, dice: Dice) -> str:
        if self.config.phase(state).decision != "plot":
            return super().guess_order(state, aircraft, dice)
        settings = list(Moves(self.config, state, aircraft))
        results = settings[dice.roll(len(settings)) - 1]
        return results.order(dice.roll(len(results.column)) - 1)
