"""Reads the result and the flight map of a game that was refereed here."""

import datetime
from typing import cast

from msgspec import Struct

from immelmann.careers.combat_report import victims_in_words
from immelmann.club import fliers, roster, settings
from immelmann.club.fliers import Flier
from immelmann.club.result import Crew, Loss, Points, Result
from immelmann.club.rows import Database
from immelmann.core.data import Json, plain
from immelmann.core.scenario import Side
from immelmann.game.game import Game
from immelmann.game.report import full_report

_MOVES = ("move", "maneuver", "give-way")


class ClubGame(Struct, frozen=True):
    """This is what the club keeps of one of its games while it is being played. It is stored."""

    event: str | None
    month: str | None
    seats: tuple[Flier, ...]


def points_of(game: Game) -> Points:
    config = game.setup.rules.config
    scoring = config.parts.scoring
    sheet = scoring.sheet(config, game.state)
    return Points(sheet, scoring.side_points(game.state, sheet), scoring.pilot_points(game.state, sheet))


def result_of(db: Database, game_id: str, game: Game, terms: ClubGame) -> Result:
    assert game.outcome
    scenario, points = game.setup.scenario, points_of(game)
    lines = full_report(game.setup, game.record, settings.credit_rule(db))
    seats, sides = {each.aircraft: each for each in terms.seats}, [each.side for each in scenario.aircraft]
    pilots = {each.aircraft: roster.find(db, each.pilot).pilot for each in terms.seats if each.pilot}
    players = {each.aircraft: fliers.player_name(db, each) for each in terms.seats}
    crews = tuple(
        Crew(
            aircraft=entry.id,
            side=entry.side,
            type=entry.type,
            name=fliers.called(pilots.get(entry.id), players[entry.id], entry.name),
            member=seats[entry.id].member,
            player=players[entry.id],
            pilot=seats[entry.id].pilot,
            line=lines[entry.id],
            left=game.state.planes[entry.id].status == "left",
            **points.of(entry.id, entry.side, sides),
        )
        for entry in scenario.aircraft
    )
    words = victims_in_words(game)
    events = (event for step in game.record.steps for event in step.events)
    fell = {str(event.aircraft): event.turn for event in events if event.kind in ("down", "alight")}
    killers = {victim: aircraft for aircraft, line in lines.items() for victim in line.kills}
    losses = []
    for victim in dict.fromkeys([*(each for each in fell if each in lines or each in killers), *killers]):
        reason = lines[victim].credited_for if victim in lines else ""
        losses.append(Loss(victim, words[victim], fell.get(victim), killers.get(victim), reason))
    return Result(
        id=game_id,
        title=scenario.title,
        rules=game.setup.system.name,
        played=datetime.date.today(),
        month=terms.month,
        event=terms.event,
        seed=game.record.seed,
        winner=cast(Side | None, game.outcome.winner),
        verdict=game.outcome.reason,
        crews=crews,
        losses=tuple(losses),
        side_scores=points.side_scores,
    )


def flights_of(game: Game) -> Json:
    """Return the board's `grid`, and each aircraft's `paths`: by turn, the cells that it flew through.

    The path of turn 0 is its start.
    """
    view = game.view_to_encode()
    paths = {each.id: {0: [view["start"][each.id]["at"]]} for each in game.setup.scenario.aircraft}
    for event in view["log"]:
        if event.kind in _MOVES and event.aircraft in paths and event.data.get("at"):
            cells, data = paths[event.aircraft].setdefault(event.turn, []), plain(event.data)
            for cell in (*(leg["at"] for leg in data.get("path") or ()), data["at"]):
                if cell not in cells[-1:]:
                    cells.append(cell)
    return {"grid": view["board"]["grid"], "paths": paths}
