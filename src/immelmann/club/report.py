"""Writes a result's after-action report, for the page and as plain text for a newsletter."""

from collections.abc import Iterator

from immelmann.careers.sorties import month_name
from immelmann.club import events, members
from immelmann.club.result import Crew, Loss, Result
from immelmann.club.rows import Database
from immelmann.core.data import Json
from immelmann.core.scenario import SIDE_NAMES, SIDES
from immelmann.core.words import count, listed
from immelmann.game.registry import rule_systems

_FATES = {"home": "came down, and got home", "prisoner": "was taken prisoner", "dead": "was killed"}


def write(db: Database, result: Result) -> Json:
    """Return the report. The members have the names that they have now."""
    system, event = rule_systems().get(result.rules), events.find(db, result.event) if result.event else None
    where = "played on a table" if result.form else "refereed on the screen"
    day = f"{result.played.day} {result.played:%B %Y}"
    setting = f", set in {month_name(result.month)}" if result.month else ""
    crews = {each.aircraft: each for each in result.crews}
    by_points = sorted(result.crews, key=lambda each: (SIDES.index(each.side), -each.points))
    report: Json = {
        key: getattr(result, key) for key in ("id", "title", "played", "winner", "verdict", "form")
    }
    report |= {
        "event": event,
        "occasion": f"{system.title if system else result.rules}{setting}, {where} on {day}.",
        "crews": [_crew(db, each) for each in by_points],
        "side_scores": [
            f"The {SIDE_NAMES[side]} as a side: {count(round(points, 2), 'point')} ({reason})."
            for side, reason, points in result.side_scores
        ],
        "kills": [{"victim": each.victim, "text": _kill(each, crews)} for each in result.losses],
        "honours": [f"{each.name} {listed(each.honours)}." for each in by_points if each.honours],
        "rolls": [roll.text for each in by_points for roll in each.line.rolls]
        + [e.text for e in result.rolls],
        "corrections": result.corrections,
    }
    return report | {"text": "\n".join(_text(report)) + "\n"}


def _crew(db: Database, crew: Crew) -> Json:
    fate = _FATES.get(crew.line.fate) or ("left the fight" if crew.left else "flew to the end")
    scores = (
        [*crew.scores, ("The secretary's correction", crew.adjustment)] if crew.adjustment else crew.scores
    )
    return {key: getattr(crew, key) for key in ("aircraft", "side", "type", "name", "member", "pilot")} | {
        "player": members.find(db, crew.member).name if crew.member else crew.player,
        "kills": len(crew.line.kills),
        "fate": f"{fate}, wounded" if crew.line.wounded else fate,
        "points": crew.points,
        "scores": scores,
    }


def _kill(loss: Loss, crews: dict[str, Crew]) -> str:
    turn = f"Turn {loss.turn}: " if loss.turn else ""
    if loss.killer is None:
        return f"{turn}{loss.words[0].upper()}{loss.words[1:]} went down, and is no pilot's kill."
    killer = crews[loss.killer]
    who = f"{killer.name}'s observer" if loss.victim in killer.line.observer_kills else killer.name
    reason = f", and has the kill for {loss.reason}" if loss.reason else ""
    return f"{turn}{who} brought down {loss.words}{reason}."


def _text(report: Json) -> Iterator[str]:
    yield from (report["title"], report["occasion"])
    if report["event"]:
        yield f"Part of {report['event'].name}."
    yield from ("", report["verdict"])
    for side in SIDES:
        yield from ("", f"The {SIDE_NAMES[side]}")
        for crew in (each for each in report["crews"] if each["side"] == side):
            kills = f", {count(crew['kills'], 'kill')}" if crew["kills"] else ""
            score = f"{count(round(crew['points'], 2), 'point')}{kills}"
            player = "" if crew["player"] == crew["name"] else f" ({crew['player']})"
            yield f"- {crew['name']}{player}, {crew['type']}: {score}; {crew['fate']}."
    sections = {
        "Other points": report["side_scores"],
        "Kills": [each["text"] for each in report["kills"]] or ["Nobody went down."],
        "Afterwards": report["honours"],
        "Corrections": report["corrections"],
    }
    for heading, lines in sections.items():
        if lines:
            yield from ("", heading, *(f"- {line}" for line in lines))
