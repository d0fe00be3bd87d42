"""What each viewer may know, and the way back from a view to a state that fits it.

A view is built up from nothing: a field reaches a viewer only by being named here.
"""

from collections.abc import Collection

import msgspec
from msgspec.structs import asdict, replace

from immelmann.core import squares
from immelmann.core.charts import Chart
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.rules.patrol import flight, initiative, variants
from immelmann.rules.patrol.cards import Cards, picks
from immelmann.rules.patrol.maneuvers import HIGH, Maneuver
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import SECTIONS, standard_ratings
from immelmann.rules.patrol.scenario import PatrolEntry, PatrolScenario
from immelmann.rules.patrol.scoring import as_number
from immelmann.rules.patrol.state import Plane, State, position

_PUBLIC_PLANE = (
    "side",
    "status",
    "hits",
    "target",
    "smoke",
    "out_of_control",
    "escaping",
    "turns_outside",
    "has_fired",
    "head_on",
    "shaken_off",
    "leader",
    "broke",
    "scored",
    "last_blows",
    "last_hit_turn",
    "landed",
    "fate",
)
_PUBLIC_STATE = (
    "turn",
    "phase",
    "asked",
    "task",
    "quarries",
    "hand_sizes",
    "leaders",
    "order",
    "openings",
    "matched",
    "reversed",
    "adrift",
    "moved",
    "moved_before",
    "bound",
    "awards",
    "resigned",
    "over",
)


def _card_face(card: Maneuver) -> Json:
    form = card.forms(False)[0]
    return {
        "kind": card.kind,
        "sided": card.sided,
        "squares": form.squares,
        "grows": len(card.sizes) > 2,
        "path": flight.path_summary((0, 0), 0, [form]),
        "limits": [flight.limits_text(card, altitude) for altitude in (0, HIGH)],
        "origin": card.origin,
    }


class Viewer:
    def __init__(self, config: GameConfig, scenario: PatrolScenario, aircraft: Chart) -> None:
        self._config = config
        self._scenario = scenario
        self._unchanging = {entry.id: self._describe(entry, aircraft) for entry in scenario.aircraft}
        self._table = {
            "units": "feet",
            "board": {"grid": "square", "box": scenario.box, "over": scenario.over},
            "missions": [],
            "house_rules": variants.in_play(scenario.variants),
            "maneuvers": {name: _card_face(card) for name, card in config.parts.deck.items()},
            "start": {each.id: position(each) | {"hits": each.hits} for each in config.start.planes.values()},
            "last_turn": config.turns,
        }

    def _describe(self, entry: PatrolEntry, chart: Chart) -> Json:
        card, row = self._config.cards[entry.id], chart.row(entry.type)
        standard, origins = standard_ratings(chart, entry.type), chart.origins(entry.type)
        return {
            "name": entry.name,
            "type": entry.type,
            "shape": row["shape"],
            "nation": row["nation"],
            "kills": entry.kills,
            "guns": tuple(card.barrels),
            "full_ammo": self._config.fresh[entry.id].ammo,
            "card": card.ratings,
            "origins": {
                key: origins[key] if entry.ratings[key] == standard[key] else "scenario" for key in standard
            },
        }

    def view(self, state: State, viewer: Collection[str]) -> Json:
        config, scoring = self._config, self._config.parts.scoring
        open_sheets = viewer if config.parts.secrecy.hides(state) else state.planes
        sheet = scoring.sheet(config, state)
        entries = (
            e if e.id in open_sheets else replace(e, sections={}, ammo={}) for e in self._scenario.aircraft
        )
        return self._table | {
            "scenario": replace(self._scenario, aircraft=tuple(entries)),
            "turn": state.turn,
            "sequence": {key: getattr(state, key) for key in _PUBLIC_STATE}
            | {"sealed": [each for each in state.sealed if each in state.asked]}
            | {"hidden": list(state.hidden), "hands": list(state.hands)},
            "order_of_movement": initiative.finishing_order(state),
            "points": {side: as_number(each) for side, each in scoring.side_points(state, sheet).items()},
            "pilot_points": {
                pilot: as_number(each) for pilot, each in scoring.pilot_points(state, sheet).items()
            },
            "score_sheet": [score._replace(points=as_number(score.points))._asdict() for score in sheet],
            "aircraft": {
                each.id: self._plane(state, each, each.id in open_sheets) | self._own(state, each.id, viewer)
                for each in state.planes.values()
            },
        }

    def _plane(self, state: State, plane: Plane, with_sheet: bool) -> Json:
        seen = (
            self._unchanging[plane.id] | position(plane) | {key: getattr(plane, key) for key in _PUBLIC_PLANE}
        )
        seen["ratings"] = self._config.limits(plane if with_sheet else self._config.as_known(state, plane))
        if with_sheet:
            sections = {name: plane.sheet.sections.get(name, 0) for name in SECTIONS}
            seen |= {"sheet": asdict(plane.sheet), "ammo": plane.sheet.ammo, "sections": sections}
        return seen

    def _own(self, state: State, aircraft: str, viewer: Collection[str]) -> Json:
        if aircraft not in viewer:
            return {}
        own: Json = {}
        if aircraft in state.sealed:
            own["sealed"] = {"order": state.sealed[aircraft]}
        if aircraft in state.hidden:
            own |= {"hidden": state.hidden[aircraft], "hand": state.hidden[aircraft].split()[:1]}
        if aircraft in state.hands:
            own["hand"] = state.hands[aircraft]
        if aircraft in state.asked:
            own["task"] = self._config.phase(state).task(self._config, state, aircraft)
        return own

    def imagine(self, view: Json, dice: Dice) -> State:
        """An unseen sheet has its hits spread evenly, and nothing else. Unseen cards are dealt at random."""
        planes = {
            aircraft: {key: seen[key] for key in (*_PUBLIC_PLANE, "at", "altitude", "speed", "nose")}
            | {
                "id": aircraft,
                "facing": squares.FACINGS.index(seen["facing"]),
                "sheet": seen.get("sheet") or self._guess_sheet(aircraft, seen["hits"]),
            }
            for aircraft, seen in view["aircraft"].items()
        }
        state = msgspec.convert(
            view["sequence"] | {"planes": planes, "sealed": {}, "hidden": {}, "hands": {}}, State
        )
        sequence, seen, deck = view["sequence"], view["aircraft"], self._config.parts.deck
        # Orders to fire that had one answer were sealed without asking.
        unasked = [each.id for each in state.aloft() if state.phase == "fire" and each.id not in state.asked]
        return replace(
            state,
            sealed={
                each: seen[each].get("sealed", {}).get("order") or self._guess_order(state, each, dice)
                for each in (*sequence["sealed"], *unasked)
                if each not in view["viewer"] or "sealed" in seen[each]
            },
            hidden={
                each: seen[each].get("hidden") or self._guess_card(state, each, dice)
                for each in sequence["hidden"]
            },
            hands={
                each: tuple(
                    seen[each].get("hand")
                    or ["straight", *dice.deal(list(deck)[1:], state.hand_sizes[each] - 1)]
                )
                for each in sequence["hands"]
            },
        )

    def _guess_order(self, state: State, aircraft: str, dice: Dice) -> str:
        phase = self._config.phase(state)
        if isinstance(phase, Cards):
            return phase.at_random(self._config, state, aircraft, dice)
        return next(phase.legal(self._config, state, aircraft, None, None))

    def _guess_card(self, state: State, aircraft: str, dice: Dice) -> str:
        plane = state.planes[aircraft]
        if aircraft in state.openings:
            return state.openings[aircraft].card
        return dice.deal(picks(self._config, plane), 1)[0] if plane.in_hand else "straight"

    def _guess_sheet(self, aircraft: str, hits: int) -> Json:
        profile = self._config.cards[aircraft].ratings.profile
        sections = {
            name: min(most - 1, hits * most // sum(profile))
            for name, most in zip(SECTIONS, profile, strict=True)
        }
        return asdict(self._config.fresh[aircraft]) | {"sections": sections}
