"""A toy fourth game, written outside the package: all pick a maneuver in secret, and then they shoot."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann import IllegalOrder
from immelmann.core import cells, hexes
from immelmann.core.charts import Form
from immelmann.core.parts import BaseConfig, BaseParts, BasePhase, BaseSequence
from immelmann.core.scenario import Entry, Scenario
from immelmann.core.scenario_check import BaseScenarioCheck
from immelmann.core.scoring import BaseScoring
from immelmann.core.state import BasePlane, BaseState, start_of
from immelmann.core.system import RuleSystem
from immelmann.core.views import BaseViewer
from immelmann.game.registry import register_game

Small = Annotated[int, Meta(ge=1, le=9)]
SIZE = 13
TURNS = {"straight": 0, "left": -1, "right": 1, "hard-left": -2, "hard-right": 2, "reverse": 3}


class Ratings(Struct, frozen=True):
    max_speed: Small
    min_speed: Small
    ceiling: Annotated[int, Meta(ge=1000, le=9000)]
    max_damage: Small
    ammo: Small


class Plane(BasePlane, frozen=True, kw_only=True):
    FACINGS = hexes.FACINGS
    ammo: int


class State(BaseState[Plane], frozen=True, kw_only=True):
    turn: int = 1


def read(order, choices):
    """Return the order as `legal` writes it, whatever its case and commas."""
    words = " ".join(order.lower().replace(",", " ").split())
    if words not in choices:
        raise IllegalOrder("T1", f"choose from {', '.join(choices)}")
    return words


def shots(firer, targets):
    """Return a shot at each enemy within four hexes ahead. A die scores what it shows over the range."""
    found = []
    for target in targets:
        q, r = hexes.bearing(firer.at, firer.facing, target.at)
        if target.side != firer.side and r < 0 and q + r < 0 and (distance := hexes.length(q, r)) <= 4:
            odds = [distance / 6, *[1 / 6] * (6 - distance)]
            shot = {"firer": firer.id, "target": target.id, "gun": "front", "range": distance, "column": ""}
            expected = sum(hits * chance for hits, chance in enumerate(odds))
            found.append(shot | {"modifier": 0, "modifiers": [], "odds": odds, "expected": expected})
    return found


class Maneuvers(BasePhase):
    name = decision = "plot"

    def open(self, transition):
        transition.update(asked=tuple(plane.id for plane in transition.state.aloft()))

    def orders(self, config, state, aircraft):
        ratings = config.cards[aircraft].ratings
        speeds = range(ratings["min_speed"], ratings["max_speed"] + 1)
        return (f"{turn} {speed}" for speed in speeds for turn in TURNS)

    def fly(self, plane, order):
        """Return the aircraft after it has flown ahead, as far as the edge allows, and then turned."""
        turn, speed = order.split()
        at, path = plane.at, []
        for _ in range(int(speed)):
            if all(1 <= each <= SIZE for each in hexes.ahead(at, plane.facing)):
                at = hexes.ahead(at, plane.facing)
                path.append({"at": list(at), "facing": hexes.FACINGS[plane.facing], "step": "F", "cost": 1})
        return replace(plane, at=at, facing=(plane.facing + TURNS[turn]) % 6, speed=int(speed)), path

    def preview(self, config, state, aircraft, order):
        order = read(order, list(self.orders(config, state, aircraft)))
        plane, path = self.fly(state.planes[aircraft], order)
        threats = [shot for enemy in state.aloft() for shot in shots(enemy, [plane])]
        keys = {"path": path, "shots": shots(plane, state.aloft()), "exposed_to": threats}
        return plane.preview(order) | keys

    def close(self, transition):
        for aircraft, order in transition.state.sealed.items():
            before = transition.state.planes[aircraft]
            plane, path = self.fly(before, order)
            transition.put(plane)
            text = f"{transition.name(aircraft)} flies to {hexes.label(plane.at)} ({order})."
            data = plane.position() | {"start": before.position(), "path": path, "together": True}
            transition.log("move", "T1", text, aircraft, reveals=True, **data)
        transition.update(sealed={})


class Shooting(BasePhase):
    name = decision = "shoot"

    def open(self, transition):
        state = transition.state
        transition.update(asked=tuple(each.id for each in state.aloft() if shots(each, state.aloft())))

    def orders(self, config, state, aircraft):
        plane = state.planes[aircraft]
        if plane.ammo:
            yield from (f"fire {shot['target'].lower()}" for shot in shots(plane, state.aloft()))
        yield "hold"

    def preview(self, config, state, aircraft, order):
        plane, order = state.planes[aircraft], read(order, list(self.orders(config, state, aircraft)))
        targets = [each for each in state.aloft() if order == f"fire {each.id.lower()}"]
        return plane.preview(order) | {"shots": shots(plane, targets)}

    def take(self, transition, aircraft, order):
        preview = self.preview(transition.config, transition.state, aircraft, order)
        transition.excuse(aircraft)
        for shot in preview["shots"]:
            target, die = transition.state.planes[shot["target"]], transition.dice.roll()
            hits = max(0, die - shot["range"])
            transition.change(aircraft, ammo=transition.state.planes[aircraft].ammo - 1)
            transition.change(target.id, hits=target.hits + hits)
            text = f"{transition.name(aircraft)} fires on {transition.name(target.id)}, and scores {hits}."
            transition.log("shot", "T2", text, aircraft, dice=[die], hits=hits, **shot)

    def close(self, transition):
        for plane in transition.state.aloft():
            if plane.hits >= transition.config.cards[plane.id].ratings["max_damage"]:
                transition.down(plane.id, "T2", "is shot down")


class Sequence(BaseSequence):
    rule = end_rule = "T1"


class Scoring(BaseScoring):
    rule = "T3"

    def sheet(self, config, state):
        lost = (self.losses(config.name(p.id), p, p.hits, 1, False) for p in state.planes.values())
        return [score for scores in lost for score in scores]


class ScenarioCheck(BaseScenarioCheck):
    ratings_type, facings, size = Ratings, hexes.FACINGS, (SIZE, SIZE)
    height_step, unit, stacking_rule = 1000, "ft", "T1"


class Viewer(BaseViewer):
    units, ratings_type, public_state = "feet", Ratings, ("turn",)

    def unchanging(self):
        return super().unchanging() | {"board": {"grid": "hex", "columns": SIZE, "rows": SIZE}}

    def aircraft(self, state, plane, viewer):
        return super().aircraft(state, plane, viewer) | ({"ammo": plane.ammo} if plane.id in viewer else {})

    def guess_aircraft(self, view, aircraft):
        return {"ammo": view["aircraft"][aircraft].get("ammo", 1)}


def configure(scenario, charts, parts):
    planes = {
        each.id: Plane(**start_of(each, hexes.FACINGS), ammo=each.ratings["ammo"])
        for each in scenario.aircraft
    }
    cards = {each.id: each for each in scenario.aircraft}
    return BaseConfig(parts=parts, cards=cards, start=State(planes=planes), turns=scenario.turns)


PARTS = BaseParts(phases=(Maneuvers(), Shooting()), sequence=Sequence(), scoring=Scoring())
SYSTEM = RuleSystem(
    name="toy",
    title="Toy Duel",
    note="A small game that shows what a rule system must supply.",
    package=__name__,
    forms={"aircraft": Form("Aircraft", "T1", "type", cells.aircraft(Ratings), cells.name)},
    scenario_type=Scenario[Entry],
    check=ScenarioCheck(),
    base_parts=lambda charts: PARTS,
    configure=configure,
    viewer=Viewer,
)


def register():
    register_game(SYSTEM)
