"""Puts the parts together for one scenario, behind the Rules protocol."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from immelmann.core import squares
from immelmann.core.charts import Charts
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, InputError, unknown
from immelmann.core.events import Event
from immelmann.core.protocol import Decision, Json, Outcome
from immelmann.core.scenario import Side, read_place
from immelmann.rules.patrol import going_home, sequence, tailing, variants, views
from immelmann.rules.patrol.cards import Cards, Hands
from immelmann.rules.patrol.damage import Damage
from immelmann.rules.patrol.fight import Fight, Parts, Play
from immelmann.rules.patrol.fire import Fire
from immelmann.rules.patrol.gunnery import Gunnery
from immelmann.rules.patrol.initiative import Initiative
from immelmann.rules.patrol.maneuvers import read_deck
from immelmann.rules.patrol.movement import Movement
from immelmann.rules.patrol.moves import Moves
from immelmann.rules.patrol.scenario import Patrol, Pilot, card_of
from immelmann.rules.patrol.scoring import Scoring
from immelmann.rules.patrol.state import Plane, Sheet, State


@lru_cache(maxsize=32)
def _base_parts(encoded_charts: bytes) -> Parts:
    charts = msgspec.json.decode(encoded_charts, type=Charts)
    return Parts(
        deck=read_deck(charts["maneuvers"]),
        gunnery=Gunnery(charts["ranges"], charts["hits"]),
        damage=Damage(charts["locations"], charts["criticals"]),
        scoring=Scoring(),
        phases=(tailing.Tailing(), Initiative(), Cards(), Hands(), Movement(), Fire()),
        take=sequence.take,
        bars=(tailing.shaken_off,),
        ways_home=(going_home.break_out,),
    )


@lru_cache(maxsize=32)
def _parts(names: tuple[str, ...], encoded_charts: bytes) -> Parts:
    """Scenarios with the same charts and variants share their parts, and so the tables cached on them."""
    parts = _base_parts(encoded_charts)
    for name in names:
        parts = variants.APPLY[name](parts)
    return parts


def _plane(entry: Pilot, fresh: Sheet) -> Plane:
    assert entry.speed
    ammo = {gun: entry.ammo.get(gun, full) for gun, full in fresh.ammo.items()}
    return Plane(
        entry.id,
        entry.side,
        read_place(entry.at),
        squares.FACINGS.index(entry.facing),
        entry.altitude,
        entry.speed,
        replace(fresh, ammo=ammo, sections=entry.sections),
        hits=entry.hits,
        target=entry.target,
    )


class Referee:
    def __init__(self, scenario: Patrol, charts: Charts) -> None:
        shared = {name: chart for name, chart in charts.items() if name != "aircraft"}
        parts = _parts(variants.in_play(scenario.variants), msgspec.json.encode(shared))
        cards = {entry.id: card_of(entry, charts["aircraft"]) for entry in scenario.aircraft}
        fresh = {
            entry.id: parts.gunnery.full_load(cards[entry.id], entry.side) for entry in scenario.aircraft
        }
        start = State({entry.id: _plane(entry, fresh[entry.id]) for entry in scenario.aircraft})
        self.fight = Fight(parts, cards, fresh, start, scenario.turns, scenario.box, scenario.over)
        self.allows_undo = parts.allows_undo
        self.ground: Mapping[str, Side] = {}
        self._viewer = views.Viewer(self.fight, scenario, charts["aircraft"])

    def start(self, dice: Dice) -> tuple[State, list[Event]]:
        play = Play(self.fight, self.fight.start, dice)
        sequence.begin_turn(play)
        sequence.advance(play)
        return play.state, play.events

    def decisions(self, state: State) -> dict[str, Decision]:
        kind = self.fight.phase(state).kind(state)
        occasion = f"{state.turn} {state.phase} {kind}"
        return {aircraft: Decision(kind, occasion, aircraft in state.sealed) for aircraft in state.asked}

    def legal(self, state: State, aircraft: str, speed: int | None, altitude: int | None) -> Iterator[str]:
        return self.fight.phase(state).legal(self.fight, state, aircraft, speed, altitude)

    def moves(self, state: State, aircraft: str) -> Moves:
        if self.fight.phase(state).kind(state) != "move":
            raise IllegalOrder("P2", f"it is not the time for {self.fight.name(aircraft)} to move")
        return Moves(self.fight, state, aircraft)

    def preview(self, state: State, aircraft: str, order: str) -> Json:
        return self.fight.phase(state).preview(self.fight, state, aircraft, order)

    def apply(self, state: State, aircraft: str, order: str, dice: Dice) -> tuple[State, list[Event]]:
        play = Play(self.fight, state, dice)
        self.fight.parts.take(play, aircraft, order)
        sequence.advance(play)
        return play.state, play.events

    def act(self, state: State, action: str, details: Json, dice: Dice) -> tuple[State, list[Event]]:
        play, actions = Play(self.fight, state, dice), self.fight.parts.actions
        if action == "resign":
            _resign(play, details)
        elif isinstance(action, str) and action in actions:
            actions[action](play, details)
        else:
            raise InputError(unknown("action", action, ["resign", *actions]))
        return play.state, play.events

    def view(self, state: State, viewer: Collection[str]) -> Json:
        return self._viewer.view(state, viewer)

    def imagine(self, view: Json, dice: Dice) -> State:
        return self._viewer.imagine(view, dice)

    def outcome(self, state: State) -> Outcome | None:
        return self.fight.parts.scoring.outcome(self.fight, state) if state.over else None


def _resign(play: Play, details: Json) -> None:
    aloft = {plane.id: plane.side if plane.aloft else None for plane in play.state.planes.values()}
    before = play.state
    for aircraft in play.resign(details, aloft, "P17"):
        play.down(aircraft, "P17", "is given up by its player, and counts as down")
        if aircraft in before.asked:
            play.fight.phase(play.state).excused(play, aircraft)
    if play.state.quarries != before.quarries or play.state.leaders != before.leaders:
        _ask_again(play)
    sequence.advance(play)


def _ask_again(play: Play) -> None:
    """A tailing or a formation has fallen apart, so what is being asked may no longer be wanted."""
    phase = play.fight.phase(play.state)
    if isinstance(phase, Cards):
        play.update(sealed={})
        play.open(phase)
    elif isinstance(phase, Movement) and play.state.task == "maneuver":
        play.update(asked=())
