"""Puts the rules together from the charts, and sets a scenario's aircraft on the board."""

from msgspec.structs import replace

from immelmann.core import squares
from immelmann.core.charts import Charts
from immelmann.core.scenario import read_place
from immelmann.rules.patrol import going_home, sequence, tailing
from immelmann.rules.patrol.cards import Cards, Hands
from immelmann.rules.patrol.damage import Damage
from immelmann.rules.patrol.fire import Fire
from immelmann.rules.patrol.gunnery import Gunnery
from immelmann.rules.patrol.initiative import Initiative
from immelmann.rules.patrol.maneuvers import read_deck
from immelmann.rules.patrol.movement import Movement
from immelmann.rules.patrol.parts import GameConfig, Parts
from immelmann.rules.patrol.scenario import PatrolEntry, PatrolScenario, card_of
from immelmann.rules.patrol.scoring import Scoring
from immelmann.rules.patrol.state import Plane, Sheet, State


def base_parts(charts: Charts) -> Parts:
    return Parts(
        deck=read_deck(charts["maneuvers"]),
        gunnery=Gunnery(charts["ranges"], charts["hits"]),
        damage=Damage(charts["locations"], charts["criticals"]),
        scoring=Scoring(),
        phases=(tailing.Tailing(), Initiative(), Cards(), Hands(), Movement(), Fire()),
        sequence=sequence.Sequence(),
        attack_restrictions=(tailing.shaken_off,),
        ways_home=(going_home.break_out,),
    )


def _plane(entry: PatrolEntry, fresh: Sheet) -> Plane:
    assert entry.speed
    ammo = {gun: entry.ammo.get(gun, full) for gun, full in fresh.ammo.items()}
    return Plane(
        id=entry.id,
        side=entry.side,
        at=read_place(entry.at),
        facing=squares.FACINGS.index(entry.facing),
        altitude=entry.altitude,
        speed=entry.speed,
        sheet=replace(fresh, ammo=ammo, sections=entry.sections),
        hits=entry.hits,
        target=entry.target,
    )


def configure(scenario: PatrolScenario, charts: Charts, parts: Parts) -> GameConfig:
    cards = {entry.id: card_of(entry, charts["aircraft"]) for entry in scenario.aircraft}
    fresh = {entry.id: parts.gunnery.full_load(cards[entry.id], entry.side) for entry in scenario.aircraft}
    start = State(planes={entry.id: _plane(entry, fresh[entry.id]) for entry in scenario.aircraft})
    return GameConfig(
        parts=parts,
        cards=cards,
        fresh=fresh,
        start=start,
        turns=scenario.turns,
        box=scenario.box,
        over=scenario.over,
    )
