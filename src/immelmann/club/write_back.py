"""Gives each of a result's pilots his mission, kills, fate, rank and medals, or takes them back."""

import datetime

import msgspec
from msgspec.structs import replace

from immelmann.careers.after_sortie import after_sortie
from immelmann.careers.pilots import LogLine, Pilot
from immelmann.club import roster
from immelmann.club.result import Crew, Result
from immelmann.club.rows import Database
from immelmann.core.dice import LoggedRoll, dice_for
from immelmann.core.words import count

# Only one medal depends on the month of the war, and a game that gives none is taken to be before it.
_USUAL_MONTH = "1917-09"


def write_back(db: Database, result: Result) -> Result:
    """Update the roster, and return the result with each pilot's honours and the rolls for them."""
    crews, rolls = [], list[LoggedRoll]()
    for crew in result.crews:
        if crew.pilot:
            line = _fly(db, result, crew, crew.pilot)
            rolls += line.rolls[len(crew.line.rolls) :]
            crew = replace(crew, honours=tuple(_honours(line)))
        crews.append(crew)
    return replace(result, crews=tuple(crews), rolls=tuple(rolls))


def _fly(db: Database, result: Result, crew: Crew, pilot_id: str) -> LogLine:
    on_roster = roster.find(db, pilot_id)
    before, in_the_war = on_roster.pilot, datetime.date.fromisoformat(f"{result.month or _USUAL_MONTH}-01")
    fit = replace(before, status="flying", back_on=None, aircraft=crew.type)
    dice, victims = (
        dice_for(result.seed, f"result:{crew.aircraft}"),
        {e.victim: e.words for e in result.losses},
    )
    after, _ = after_sortie(fit, crew.line, in_the_war, dice, result.title, victims)
    # A club's games are in any order of the war's months, so its logs and its wounds go by the real calendar.
    line = replace(after.log[-1], date=result.played)
    back_on = result.played + datetime.timedelta(weeks=line.weeks_wounded)
    after = replace(after, aircraft=before.aircraft or crew.type, back_on=back_on)
    if after.status == "flying" or before.status not in ("flying", "wounded"):
        # Another game or the secretary may have changed his status since this game began.
        after = replace(after, status=before.status, back_on=before.back_on)
    roster.store(db, on_roster.member, _within_limits(after))
    roster.note_change(db, before, roster.LoggedSortie(result.id, line))
    return line


def _within_limits(pilot: Pilot) -> Pilot:
    """Return a pilot whom the roster will take, since a game's last order must never fail on his account."""
    missions, kills = (min(max(0, each), roster.MOST_COUNTED) for each in (pilot.missions, pilot.kills))
    return replace(pilot, missions=missions, kills=kills, medals=pilot.medals[: roster.MOST_MEDALS])


def _honours(line: LogLine) -> list[str]:
    honours = []
    if line.weeks_wounded and line.fate != "prisoner":
        honours.append(f"misses {count(line.weeks_wounded, 'week')} with his wound")
    if line.promoted_to:
        honours.append(f"is promoted to {line.promoted_to}")
    if line.medal:
        honours.append(f"is awarded the {line.medal}")
    return honours


def take_back(db: Database, result_id: str) -> None:
    """Undo what a result did to its pilots, and leave all that has happened to them since."""
    query = "SELECT earlier, line FROM pilot_changes WHERE result = ?"
    for encoded_pilot, encoded_line in db.execute(query, (result_id,)).fetchall():
        before = msgspec.json.decode(encoded_pilot, type=Pilot)
        line, now = msgspec.json.decode(encoded_line, type=LogLine), roster.find(db, before.id)
        pilot = replace(
            now.pilot,
            missions=now.pilot.missions - line.mission,
            kills=now.pilot.kills - len(line.victims),
            medals=tuple(each for each in now.pilot.medals if each != line.medal),
        )
        if any(roll.rule == "K5" for roll in line.rolls) and pilot.rank in (before.rank, line.promoted_to):
            pilot = replace(pilot, rank=before.rank, failed_promotions=before.failed_promotions)
        if pilot.status == ("wounded" if line.weeks_wounded else line.fate) != "flying":
            pilot = replace(pilot, status=before.status, back_on=before.back_on)
        roster.store(db, now.member, _within_limits(pilot))
    db.execute("DELETE FROM pilot_changes WHERE result = ?", (result_id,))
