"""Stores the club's results, and keeps the roster, the standings and the ladders in step with them."""

import datetime
from typing import Annotated, Literal, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann.club import events, ladder, minutes, standings
from immelmann.club.refereed import points_of
from immelmann.club.result import Heading, Result, check_played
from immelmann.club.rows import Database, Listing, Text, clean_name, no_such, part_of
from immelmann.club.write_back import take_back, update_logs, write_back
from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.core.scenario import SIDE_NAMES, Side
from immelmann.game.game import Game

MOST_RESULTS = 100_000


class ResultCorrection(Struct, forbid_unknown_fields=True):
    """The secretary's correction of a result. `points` has the new total of any aircraft, by its id."""

    title: Text
    played: datetime.date
    event: str | None
    winner: Literal["allied", "german"] | None
    reason: Text
    points: dict[str, Annotated[float, Meta(ge=-10_000, le=10_000)]] = {}


def stored(db: Database, result_id: str) -> Result | None:
    row = db.execute("SELECT content FROM results WHERE id = ?", (result_id,)).fetchone()
    return msgspec.json.decode(row[0], type=Result) if row else None


def find(db: Database, result_id: str) -> Result:
    if result := stored(db, result_id):
        return result
    raise no_such("result", result_id)


def flights(db: Database, result_id: str) -> msgspec.Raw:
    """Return what `refereed.flights_of` gave for a result, or null for a game from a table."""
    return msgspec.Raw(db.execute("SELECT flights FROM results WHERE id = ?", (result_id,)).fetchone()[0])


def latest(db: Database, event: str | None, offset: int) -> Listing[Heading]:
    where, values = ("WHERE event = ?", [event]) if event else ("", [])
    query = f"SELECT heading FROM results {where} ORDER BY played DESC, number DESC"
    rows, following = part_of(db, query, values, offset)
    return Listing([msgspec.json.decode(heading, type=Heading) for (heading,) in rows], following)


def add(db: Database, result: Result, flown: Json | None = None) -> Result:
    """Store a new result, and count it everywhere."""
    result = write_back(db, result)
    query = "INSERT INTO results VALUES (NULL, :id, :event, :played, :heading, :content, :flights)"
    db.execute(query, _columns(result) | {"flights": msgspec.json.encode(flown)})
    standings.count(db, result, 1)
    for event in result.counted_in:
        ladder.rate(db, event, [result.heading])
    return result


def update(db: Database, before: Result, after: Result) -> None:
    """Put one result in the place of another. The roster is left as it is."""
    changes = "event = :event, played = :played, heading = :heading, content = :content"
    db.execute(f"UPDATE results SET {changes} WHERE id = :id", _columns(after))
    standings.count(db, before, -1)
    standings.count(db, after, 1)
    ladders = before.counted_in ^ after.counted_in
    if (before.winner, before.heading.players) != (after.winner, after.heading.players):
        ladders = before.counted_in | after.counted_in
    for event in ladders:
        ladder.rate_again(db, event)


def score_again(db: Database, game_id: str, game: Game) -> None:
    """Take up a finished game's points afresh, since its organiser may still award some."""
    if not (before := stored(db, game_id)) or not game.outcome:
        return
    points, sides = points_of(game), [each.side for each in before.crews]
    crews = tuple(replace(each, **points.of(each.aircraft, each.side, sides)) for each in before.crews)
    after = replace(before, crews=crews)
    if not before.ruled:
        after = replace(after, winner=cast(Side | None, game.outcome.winner), verdict=game.outcome.reason)
    if after != before:
        update(db, before, after)


def correct(db: Database, result_id: str, correction: ResultCorrection, who: str) -> None:
    before, reason = find(db, result_id), clean_name(correction.reason, "the reason", 200)
    check_played(correction.played)
    crews = {each.aircraft: each for each in before.crews}
    for aircraft, points in correction.points.items():
        if aircraft not in crews:
            raise InputError(f"points: {unknown('aircraft', aircraft, crews)}")
        crews[aircraft] = replace(crews[aircraft], adjustment=points - crews[aircraft].scored)
    title, event = clean_name(correction.title, "the game's title", 200), correction.event or None
    after = replace(before, title=title, played=correction.played, event=event, crews=tuple(crews.values()))
    if before.form:
        # Otherwise a later correction of the form would bring the old ones back.
        after = replace(after, form=before.form | {"title": title, "played": after.played, "event": event})
    if correction.winner != before.winner:
        verdict = f"The {SIDE_NAMES[correction.winner]} win" if correction.winner else "A draw"
        after = replace(after, winner=correction.winner, verdict=f"{verdict}, by a ruling.", ruled=True)
    if changes := differences(db, before, after):
        update(db, before, replace(after, corrections=(*before.corrections, f"{who}: {changes} ({reason})")))
        update_logs(db, after)
        minutes.write(db, who, f"corrected the result of {before.title}: {changes}", reason)


def strike_out(db: Database, result_id: str, reason: str, who: str) -> None:
    """Remove a result, and all that it did to the roster, the standings and the ladders."""
    result, reason = find(db, result_id), clean_name(reason, "the reason", 200)
    take_back(db, result_id)
    standings.count(db, result, -1)
    db.execute("DELETE FROM results WHERE id = ?", (result_id,))
    for event in result.counted_in:
        ladder.rate_again(db, event)
    scores = ", ".join(f"{each.player} {round(each.points, 2):g}" for each in result.crews)
    minutes.write(db, who, f"struck out the result of {result.title}, of {result.played}: {scores}", reason)


def differences(db: Database, before: Result, after: Result) -> str:
    """Return how two forms of one result differ, in words."""
    old, new = _in_words(db, before), _in_words(db, after)
    return minutes.differences(dict.fromkeys(new) | old, dict.fromkeys(old) | new)


def _in_words(db: Database, result: Result) -> dict[str, object]:
    words: dict[str, object] = {"title": result.title, "date": result.played}
    words["event"] = events.find(db, result.event).name if result.event else None
    words["winner"] = SIDE_NAMES[result.winner] if result.winner else None
    for crew in result.crews:
        same_player = [each for each in result.crews if each.player == crew.player]
        whose = f"{crew.player}'s" if len(same_player) == 1 else f"{crew.player}'s {crew.aircraft}"
        words[f"{whose} points"] = f"{round(crew.points, 2):g}"
        words |= {f"{whose} kills": len(crew.line.kills), f"{whose} fate": crew.line.fate}
    return words


def _columns(result: Result) -> dict[str, object]:
    encoded = {"heading": msgspec.json.encode(result.heading), "content": msgspec.json.encode(result)}
    return {"id": result.id, "event": result.event, "played": result.played.isoformat(), **encoded}
