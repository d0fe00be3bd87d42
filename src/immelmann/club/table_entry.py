"""Enters a game from a real table among the club's results, or corrects one that has been entered."""

import msgspec
from msgspec.structs import replace

from immelmann.careers.pilots import Pilot
from immelmann.club import deals, events, fliers, minutes, results, roster, settings
from immelmann.club.members import Member
from immelmann.club.result import Result
from immelmann.club.rows import Database, check_room, clean_name
from immelmann.club.table_games import TableGame, TableReferee
from immelmann.club.write_back import before_result, write_back
from immelmann.core.dice import make_seed
from immelmann.core.errors import InputError
from immelmann.hosting.errors import WrongMoment


def score(db: Database, form: TableGame) -> Result:
    """Return a form's result, and store nothing. Its lots are not those that will be drawn."""
    return _result(db, form, _pilots_of(db, form, results.stored(db, form.id)), "0")


def enter(db: Database, form: TableGame, member: Member) -> None:
    """Store a form's result. To send the very same form again changes nothing."""
    fliers.check_may_act(member, form.crews)
    if earlier := results.stored(db, form.id):
        stored_form = earlier.form and _but_for_pilots(msgspec.convert(earlier.form, TableGame))
        if stored_form != _but_for_pilots(form):
            raise WrongMoment(
                "entered", "this game has been entered already; only a secretary can correct it"
            )
        return
    if db.execute("SELECT 1 FROM games WHERE id = ?", (form.id,)).fetchone():
        raise InputError("id: this is the id of a game on the server; make up another")
    check_room(db, "results", results.MOST_RESULTS)
    events.check_open(db, form.event)
    pilots = fliers.pilots_of(db, form.crews)
    for pilot in pilots.values():
        roster.check_can_fly(pilot)
    result = results.add(db, _result(db, _with_enlisted(db, form, pilots), pilots, make_seed()))
    if deal := deals.stored(db, form.id):
        fliers.check_may_act(member, deal.seats)
        deals.remove(db, deal.id)
    minutes.write(db, member.name, f"entered {result.title}, played on a table on {result.played}")


def enter_again(db: Database, form: TableGame, reason: str, who: str) -> None:
    """Put a corrected form in the place of an entered one. The same dice are rolled again."""
    before, reason = results.find(db, form.id), clean_name(reason, "the reason", 200)
    if before.form is None:
        raise InputError("this game was refereed here, so it has no form to correct")
    if form.event is not None:
        events.find(db, form.event)
    pilots = _pilots_of(db, form, before)
    after = write_back(db, _result(db, _with_enlisted(db, form, pilots), pilots, before.seed))
    changes = results.differences(db, before, after) or "no points, kills or fates changed"
    results.update(
        db, before, replace(after, corrections=(*before.corrections, f"{who}: {changes} ({reason})"))
    )
    minutes.write(db, who, f"corrected the form of {before.title}: {changes}", reason)


def _pilots_of(db: Database, form: TableGame, earlier: Result | None) -> dict[str, Pilot]:
    """Return a form's pilots. Those of its `earlier` result may since have changed member, side or rank."""
    flown = {(each.member, each.pilot, each.side) for each in earlier.crews if each.pilot} if earlier else ()
    pilots = fliers.pilots_of(db, form.crews, flown)
    for each in form.crews:
        if each.pilot and (each.member, each.pilot, each.side) in flown:
            rank = before_result(db, each.pilot, form.id).rank
            pilots[each.aircraft] = replace(pilots[each.aircraft], rank=rank)
    return pilots


def _result(db: Database, form: TableGame, pilots: dict[str, Pilot], seed: str) -> Result:
    players = {each.aircraft: fliers.player_name(db, each) for each in form.crews}
    return TableReferee(form, pilots, players).result(seed, settings.credit_rule(db))


def _with_enlisted(db: Database, form: TableGame, pilots: dict[str, Pilot]) -> TableGame:
    return replace(form, crews=fliers.enlist(db, form.crews, pilots))


def _but_for_pilots(form: TableGame) -> TableGame:
    """Return a form without its pilots, since a stored one has ids in the place of new pilots' names."""
    return replace(form, crews=tuple(replace(each, pilot=None, new_pilot="") for each in form.crews))
