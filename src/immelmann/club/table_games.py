"""Works out the result of a game that was played on a real table, from the form that describes it."""

import datetime
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from immelmann.careers import sorties
from immelmann.careers.briefings import in_words, short_name
from immelmann.careers.pilots import Pilot
from immelmann.club import fliers
from immelmann.club.fliers import Flier
from immelmann.club.result import Crew, Loss, Points, Result, check_played
from immelmann.club.rows import Text, clean_name, clean_text
from immelmann.core.credit import Credit, CreditRule
from immelmann.core.dice import dice_for
from immelmann.core.errors import InputError, unknown
from immelmann.core.fates import Fate
from immelmann.core.report import Kill
from immelmann.core.scenario import LONGEST_NAME, MOST_A_SIDE, SIDES, Side
from immelmann.core.scoring import Score, decide
from immelmann.core.table_games import TableEnding, TableFacts, TableHits
from immelmann.core.words import listed
from immelmann.files.charts import built_in_charts
from immelmann.game.registry import rule_system
from immelmann.game.report import ReportLine
from immelmann.game.setup import Setup, set_up

MOST_HITS = 600
MOST_OTHER_POINTS = 100


class TableCrew(Flier, frozen=True, kw_only=True):
    """One aircraft, and what became of it. It was `engaged` if it fired or was fired on.

    If the table has settled who has the kill of this aircraft, `credited_to` names his aircraft.
    """

    type: Text
    ending: TableEnding = TableEnding()
    fate: Fate = "flying"
    wounded: bool = False
    engaged: bool = True
    credited_to: str | None = None


class OtherPoints(Struct, frozen=True, forbid_unknown_fields=True):
    """These are points for a mission, or by the table's judgement. They go `to` an aircraft or to a side."""

    to: str
    points: Annotated[float, Meta(ge=-1000, le=1000)]
    reason: Text


class TableGame(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The form for a game that was played on a real table.

    Its sender makes up the `id`, or takes that of the deal, so that a form which is sent twice counts once.
    A lead of less than `margin` is a draw.
    """

    id: Annotated[str, Meta(pattern="^[0-9a-f]{16}$", max_length=16)]
    rules: str
    title: Text
    played: datetime.date
    crews: Annotated[tuple[TableCrew, ...], Meta(max_length=2 * MOST_A_SIDE)]
    hits: Annotated[tuple[TableHits, ...], Meta(max_length=MOST_HITS)] = ()
    other_points: Annotated[tuple[OtherPoints, ...], Meta(max_length=MOST_OTHER_POINTS)] = ()
    event: str | None = None
    month: str | None = None
    margin: Annotated[int, Meta(ge=0, le=999)] = 0
    resigned: Side | None = None


class TableReferee:
    """Scores a form. `pilots` and `players` give each aircraft's pilot, if any, and its player's name."""

    def __init__(self, form: TableGame, pilots: Mapping[str, Pilot], players: Mapping[str, str]) -> None:
        self._form, self._pilots, self._players = form, pilots, players
        self._system = rule_system(form.rules)
        self._scorer = self._system.table_scorer
        self._types = {e.aircraft: clean_name(e.type, "an aircraft's type") for e in form.crews}
        self._config: Any = self._set_up().rules.config
        hits = sorted(form.hits, key=lambda each: each.turn)
        self._facts = TableFacts(hits, {each.aircraft: each.ending for each in form.crews})
        self._scorer.check(self._config, self._facts)
        self._state = self._scorer.state(self._config, self._facts, {e.aircraft: e.fate for e in form.crews})
        for crew in form.crews:
            self._check_fate(crew)

    def result(self, seed: str, rule: CreditRule) -> Result:
        form, points = self._form, self._points()
        if form.month is not None:
            sorties.check_month(form.month)
        check_played(form.played)
        down = [each for each in form.crews if self._state.planes[each.aircraft].status == "down"]
        down.sort(key=lambda each: each.ending.turn or 1000)
        kills = {each.aircraft: kill for each in down if (kill := self._kill(each, seed, rule))}
        fled = self._config.parts.scoring.fled(self._state)
        winner, verdict = decide(dict(points.by_side), form.resigned, fled, form.margin)
        return Result(
            id=form.id,
            title=clean_name(form.title, "the game's title", 200),
            rules=self._system.name,
            played=form.played,
            month=form.month,
            event=form.event,
            seed=seed,
            winner=winner,
            verdict=verdict,
            crews=tuple(self._crew(each, kills, points) for each in form.crews),
            losses=tuple(self._loss(each, kills.get(each.aircraft)) for each in down),
            side_scores=points.side_scores,
            form=msgspec.to_builtins(form),
        )

    def _set_up(self) -> Setup:
        """Return a game with these aircraft. Neither their types nor their places bear on the score."""
        check, aircraft = self._system.check, []
        any_type = next(iter(built_in_charts(self._system.package)["aircraft"].rows))
        for index, crew in enumerate(self._form.crews):
            entry = {"id": crew.aircraft, "type": any_type, "side": crew.side, "name": self._name(crew)}
            place = {"at": [1 + index % MOST_A_SIDE, 1 + index // MOST_A_SIDE], "altitude": check.height_step}
            aircraft.append(entry | place | {"facing": check.facings[0]})
        try:
            return set_up({"rules": self._system.name, "aircraft": aircraft}, self._scorer.variants)
        except InputError as error:
            raise InputError(str(error).removeprefix("scenario: ")) from None

    def _name(self, crew: TableCrew) -> str:
        if pilot := self._pilots.get(crew.aircraft):
            return pilot.name
        player, type_name = self._players[crew.aircraft], short_name(self._types[crew.aircraft])
        return type_name if player == fliers.THE_COMPUTER else f"{player}'s {type_name}"[:LONGEST_NAME]

    def _check_fate(self, crew: TableCrew) -> None:
        is_down = self._state.planes[crew.aircraft].status == "down"
        if is_down and crew.fate == "flying":
            raise InputError(f"{self._name(crew)} went down; say whether he got home, was captured or died")
        if not is_down and crew.fate != "flying":
            raise InputError(f"{self._name(crew)} did not go down, so his fate must be that he is flying")

    def _points(self) -> Points:
        scoring, planes = self._config.parts.scoring, self._state.planes
        sheet = self._scorer.sheet(self._config, self._state)
        for each in self._form.other_points:
            reason = clean_text(each.reason, "a reason", 200) or "Other points"
            if each.to in planes:
                sheet.append(Score(planes[each.to].side, reason, each.points, scoring.rule, each.to))
            elif each.to in SIDES:
                sheet.append(Score(each.to, reason, each.points, scoring.rule))
            else:
                raise InputError(f"other points: {unknown('aircraft or side', each.to, [*planes, *SIDES])}")
        return Points(
            sheet, scoring.side_points(self._state, sheet), scoring.pilot_points(self._state, sheet)
        )

    def _kill(self, victim: TableCrew, seed: str, rule: CreditRule) -> Kill | None:
        if victim.credited_to is None:
            dice = dice_for(seed, f"credit:{victim.aircraft}")
            return self._scorer.kill(victim.aircraft, self._facts, rule, dice)
        if all(each.firer != victim.credited_to for each in self._facts.hits_on(victim.aircraft)):
            raise InputError(f"the kill of {self._name(victim)} is given to one who did not hit it")
        return Kill(Credit(victim.credited_to), "his claim, which the table upheld")

    def _crew(self, crew: TableCrew, kills: Mapping[str, Kill], points: Points) -> Crew:
        pilot, hits = self._pilots.get(crew.aircraft), self._facts.hits
        victims = tuple(victim for victim, kill in kills.items() if kill.credit.killer == crew.aircraft)
        by_rear_gun = {each.target: each.rear_gun for each in hits if each.firer == crew.aircraft}
        line = ReportLine(
            engaged=crew.engaged or any(crew.aircraft in (each.firer, each.target) for each in hits),
            kills=victims,
            observer_kills=tuple(each for each in victims if by_rear_gun[each]),
            fate=crew.fate,
            wounded=crew.wounded and crew.fate != "dead",
        )
        return Crew(
            aircraft=crew.aircraft,
            side=crew.side,
            type=self._types[crew.aircraft],
            name=fliers.called(pilot, self._players[crew.aircraft], self._name(crew)),
            member=crew.member,
            player=self._players[crew.aircraft],
            pilot=pilot.id if pilot else None,
            line=line,
            left=self._state.planes[crew.aircraft].status == "left",
            **points.of(crew.aircraft, crew.side, (each.side for each in self._form.crews)),
        )

    def _loss(self, crew: TableCrew, kill: Kill | None) -> Loss:
        pilot, type_name = self._pilots.get(crew.aircraft), self._types[crew.aircraft]
        words = f"{pilot.name}'s {type_name}" if pilot else in_words([type_name])
        if not kill:
            return Loss(crew.aircraft, words, crew.ending.turn, None)
        reason = kill.reason
        if tied := kill.credit.drawn_among:
            reason += f", by lot between {listed([self._config.name(each) for each in tied])}"
        return Loss(crew.aircraft, words, crew.ending.turn, kill.credit.killer, reason)
