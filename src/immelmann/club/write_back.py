"""Gives each of a result's pilots his mission, kills, fate, rank and medals, or takes them back.

When a result is corrected or struck out, its pilots are worked out afresh from their changes. No other
sortie's dice are rolled again, so all that a pilot won or suffered in those stays.
"""

import datetime
from collections.abc import Sequence

from msgspec.structs import replace

from immelmann.careers.after_sortie import after_sortie
from immelmann.careers.pilots import LogLine, Pilot
from immelmann.club import pilot_changes, roster
from immelmann.club.pilot_changes import PilotChange
from immelmann.club.result import Crew, Result
from immelmann.club.rows import Database
from immelmann.core.dice import LoggedRoll, dice_for
from immelmann.core.words import count

# Only one medal depends on the month of the war, and a game that gives none is taken to be before it.
_USUAL_MONTH = "1917-09"


def write_back(db: Database, result: Result) -> Result:
    """Update the roster, and return the result with each pilot's honours and the rolls for them.

    A result that has been written back before keeps its place in each pilot's log.
    """
    logged = set(pilot_changes.lines_of(db, result.id))
    crews, rolls = [], list[LoggedRoll]()
    for crew in result.crews:
        if crew.pilot:
            if crew.pilot in logged:
                line = _roll(before_result(db, crew.pilot, result.id), result, crew)
                _replace_line(db, crew.pilot, result.id, line)
            else:
                line = _roll(roster.find(db, crew.pilot).pilot, result, crew)
                _add_line(db, crew.pilot, result.id, line)
            rolls += line.rolls[len(crew.line.rolls) :]
            crew = replace(crew, honours=tuple(_honours(line)))
        crews.append(crew)
    for pilot_id in logged - {each.pilot for each in crews}:
        _replace_line(db, pilot_id, result.id, None)
    return replace(result, crews=tuple(crews), rolls=tuple(rolls))


def take_back(db: Database, result_id: str) -> None:
    for pilot_id in pilot_changes.lines_of(db, result_id):
        _replace_line(db, pilot_id, result_id, None)


def update_logs(db: Database, result: Result) -> None:
    """Give a result's title and date to its pilots' logs. Their wounds then run from that date."""
    for pilot_id, line in pilot_changes.lines_of(db, result.id).items():
        if (line.title, line.date) != (result.title, result.played):
            _replace_line(db, pilot_id, result.id, replace(line, title=result.title, date=result.played))


def before_result(db: Database, pilot_id: str, result_id: str) -> Pilot:
    """Return a pilot as he was before the sortie of this result, which must be in his log."""
    changes = pilot_changes.of_pilot(db, pilot_id)
    place = next(n for n, each in enumerate(changes) if each.line and each.result == result_id)
    return _worked_out(changes[:place], changes[place].earlier)


def _roll(pilot: Pilot, result: Result, crew: Crew) -> LogLine:
    """Roll for a pilot's wound, promotion and medal, and return the line for his log."""
    fit = replace(pilot, status="flying", back_on=None, aircraft=crew.type)
    in_the_war = datetime.date.fromisoformat(f"{result.month or _USUAL_MONTH}-01")
    dice = dice_for(result.seed, f"result:{crew.aircraft}")
    victims = {each.victim: each.words for each in result.losses}
    after, _ = after_sortie(fit, crew.line, in_the_war, dice, result.title, victims)
    # A club's games are in any order of the war's months, so its logs and its wounds go by the real calendar.
    return replace(after.log[-1], date=result.played)


def _add_line(db: Database, pilot_id: str, result_id: str, line: LogLine) -> None:
    pilot_changes.add(db, earlier := pilot_changes.as_stored(db, pilot_id), result_id, line)
    roster.store(db, roster.find(db, pilot_id).member, _after_line(earlier, line))


def _replace_line(db: Database, pilot_id: str, result_id: str, line: LogLine | None) -> None:
    pilot_changes.replace_line(db, pilot_id, result_id, line)
    earlier = pilot_changes.as_stored(db, pilot_id)
    pilot = _worked_out(pilot_changes.of_pilot(db, pilot_id), earlier)
    pilot_changes.add(db, earlier, result_id)
    roster.store(db, roster.find(db, pilot_id).member, pilot)


def _worked_out(changes: Sequence[PilotChange], last: Pilot) -> Pilot:
    """Return a pilot after those of his changes that still count. `last` is what all of them made of him."""
    pilot, *later = [*(each.earlier for each in changes), last]
    for change, after in zip(changes, later, strict=True):
        if change.line:
            pilot = _after_line(pilot, change.line)
        elif not change.result:
            pilot = _after_correction(pilot, roster.healed(change.earlier), roster.healed(after))
    return pilot


def _after_line(pilot: Pilot, line: LogLine) -> Pilot:
    failures = pilot.failed_promotions
    for roll in line.rolls:
        if roll.rule == "K5":
            failures = failures + 1 if "is not promoted" in roll.text else 0
    pilot = replace(
        pilot,
        aircraft=pilot.aircraft or line.aircraft,
        missions=pilot.missions + line.mission,
        kills=pilot.kills + len(line.victims),
        rank=line.promoted_to or pilot.rank,
        failed_promotions=failures,
        medals=(*pilot.medals, line.medal) if line.medal else pilot.medals,
    )
    return _within_limits(_after_fate(pilot, line))


def _after_fate(pilot: Pilot, line: LogLine) -> Pilot:
    # Another game or the secretary may have changed his status since this game began.
    if pilot.status not in ("flying", "wounded"):
        return pilot
    if line.fate == "dead" or line.fate == "prisoner":
        return replace(pilot, status=line.fate, back_on=None)
    back_on = line.date + datetime.timedelta(weeks=line.weeks_wounded)
    has_longer_wound = pilot.status == "wounded" and (pilot.back_on or datetime.date.max) > back_on
    if line.weeks_wounded and not has_longer_wound:
        return replace(pilot, status="wounded", back_on=back_on)
    return pilot


def _after_correction(pilot: Pilot, before: Pilot, after: Pilot) -> Pilot:
    """Return a pilot with the same changes that a correction made between `before` and `after`."""
    keys = [
        key for key in ("name", "nation", "rank", "aircraft") if getattr(before, key) != getattr(after, key)
    ]
    if (before.status, before.back_on) != (after.status, after.back_on):
        keys += ["status", "back_on"]
    from_elsewhere = [each for each in pilot.medals if each not in before.medals]
    struck_out = [each for each in before.medals if each not in pilot.medals]
    pilot = replace(
        pilot,
        missions=pilot.missions + after.missions - before.missions,
        kills=pilot.kills + after.kills - before.kills,
        medals=(*(each for each in after.medals if each not in struck_out), *from_elsewhere),
        **{key: getattr(after, key) for key in keys},
    )
    return _within_limits(pilot)


def _within_limits(pilot: Pilot) -> Pilot:
    """Return a pilot whom the roster will take, since a game's last order must never fail on his account."""
    missions, kills = (min(max(0, each), roster.HIGHEST_COUNT) for each in (pilot.missions, pilot.kills))
    medals = tuple(dict.fromkeys(pilot.medals))[: roster.MOST_MEDALS]
    return replace(pilot, missions=missions, kills=kills, medals=medals)


def _honours(line: LogLine) -> list[str]:
    honours = []
    if line.weeks_wounded:
        honours.append(f"misses {count(line.weeks_wounded, 'week')} with his wound")
    if line.promoted_to:
        honours.append(f"is promoted to {line.promoted_to}")
    if line.medal:
        honours.append(f"is awarded the {line.medal}")
    return honours
