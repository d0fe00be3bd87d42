"""Writes the combat report of a finished sortie."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from immelmann.careers.briefings import in_words
from immelmann.careers.career import Career, ChosenSortie, CombatReport, CrewResult
from immelmann.careers.pilots import Pilot
from immelmann.core.dice import LoggedRoll
from immelmann.core.scenario import Entry
from immelmann.core.words import count, listed
from immelmann.game.game import Game
from immelmann.game.report import ReportLine


def victims_in_words(game: Game) -> dict[str, str]:
    """Return words for all that can shoot or be shot down, such as "a Pfalz D.III", by id."""
    pieces = game.view_to_encode()["aircraft"]
    words = {each: in_words([pieces[each]["shape"].replace("-", " ")]) for each in game.setup.sides}
    for entry in game.setup.scenario.aircraft:
        words[entry.id] = f"{entry.name}'s {entry.type}" if entry.pilot else in_words([entry.type])
    return words


def write(
    career: Career,
    sortie: ChosenSortie,
    game: Game,
    lines: Mapping[str, ReportLine],
    flown: Sequence[Pilot],
    abandoned: bool,
    rolls: Sequence[LoggedRoll],
) -> CombatReport:
    """Return the report. `flown` are the squadron's pilots and any rival, as the sortie has left them."""
    assert game.outcome
    side, words, line = career.pilot.side, victims_in_words(game), lines[sortie.aircraft]
    entries = sorted(game.setup.scenario.aircraft, key=lambda e: (e.id != sortie.aircraft, e.side != side))
    crews = tuple(_crew(game, entry, lines[entry.id], words) for entry in entries)
    pilot = next(each for each in flown if each.id == career.player)
    points: Literal["won", "drawn", "lost"] = "drawn"
    if game.outcome.winner:
        points = "won" if game.outcome.winner == side else "lost"
    account = (*_opening(crews), *_own_part(crews[0], line, abandoned), *_others(crews), *_afterwards(pilot))
    return CombatReport(
        number=sortie.number,
        date=career.date,
        pilot=career.player,
        task=sortie.task,
        title=sortie.title,
        turns=min(game.turn, game.setup.scenario.turns),
        mission=line.engaged,
        success=line.engaged and line.fate in ("flying", "home") and not abandoned,
        abandoned=abandoned,
        points=points,
        reason=game.outcome.reason,
        crews=crews,
        account=account,
        rolls=tuple(rolls),
    )


def _crew(game: Game, entry: Entry, line: ReportLine, words: Mapping[str, str]) -> CrewResult:
    plane = game.state.planes[entry.id]
    return CrewResult(
        name=entry.name,
        type=entry.type,
        side=entry.side,
        pilot=line.pilot,
        victims=tuple(words[each] for each in line.kills),
        hits=plane.hits,
        went_home=plane.status == "left",
        fate=line.fate,
        wounded=line.wounded,
        downed_by=words[line.downed_by] if line.downed_by else None,
    )


def _called(crew: CrewResult) -> str:
    return crew.name if crew.pilot else in_words([crew.type])


def _opening(crews: Sequence[CrewResult]) -> Iterator[str]:
    own, *others = crews
    friends = [_called(each) for each in others if each.side == own.side]
    enemies = [each for each in others if each.side != own.side]
    against = [f"{each.name}'s {each.type}" for each in enemies if each.pilot]
    types = [each.type for each in enemies if not each.pilot]
    against += [in_words([name] * types.count(name)) for name in dict.fromkeys(types)]
    company = f"with {listed(friends)}" if friends else "alone"
    yield f"{own.name} flew {in_words([own.type])}, {company}, against {listed(against)}."


def _own_part(own: CrewResult, line: ReportLine, abandoned: bool) -> Iterator[str]:
    if own.victims:
        yield f"He brought down {listed(own.victims)}."
    if not line.engaged:
        yield "He neither fired nor was fired on, so the sortie does not count as a mission."
    elif own.fate == "flying":
        yield f"His aircraft took {count(own.hits, 'hit')}." if own.hits else "His aircraft was not hit."
    if abandoned:
        yield f"He gave up the sortie and made a forced landing{_his_fate(own)}."
    elif own.fate != "flying":
        yield f"He {_loss(own)}."
    elif own.went_home:
        yield "He left the fight and flew home."


def _others(crews: Sequence[CrewResult]) -> Iterator[str]:
    """Yield a sentence for what happened to each other aircraft, except his victims with no named pilot."""
    own, *others = crews
    types_told = {each.type for each in others if _is_his_claim(own, each)}
    for crew in others:
        if crew.fate != "flying" and not _is_his_claim(own, crew):
            happened = _loss(crew)
        elif crew.went_home:
            happened = "left the fight" + (f" with {count(crew.hits, 'hit')}" if crew.hits else "")
        else:
            continue
        if crew.pilot:
            yield f"{crew.name} {happened}."
        else:
            name = f"another {crew.type}" if crew.type in types_told else in_words([crew.type])
            types_told.add(crew.type)
            yield f"{name[0].upper()}{name[1:]} {happened}."


def _is_his_claim(own: CrewResult, crew: CrewResult) -> bool:
    return crew.downed_by == f"{own.name}'s {own.type}" and not crew.pilot


def _loss(crew: CrewResult) -> str:
    fall = f"was brought down by {crew.downed_by}" if crew.downed_by else "went down"
    return fall + _his_fate(crew) if crew.pilot else fall


def _his_fate(crew: CrewResult) -> str:
    if crew.fate == "dead":
        return ", and did not survive"
    if crew.fate == "prisoner":
        return ", and was taken prisoner"
    return ", but got back wounded" if crew.wounded else ", but got back unhurt"


def _afterwards(pilot: Pilot) -> Iterator[str]:
    line = pilot.log[-1]
    if line.weeks_wounded:
        yield f"{pilot.name}'s wound will keep him from flying for {count(line.weeks_wounded, 'week')}."
    if line.promoted_to:
        yield f"{pilot.name} is promoted to {line.promoted_to}."
    if line.medal:
        yield f"{pilot.name} is awarded the {line.medal}."
