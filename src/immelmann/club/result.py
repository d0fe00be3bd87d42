"""A result is what the club keeps of a finished game. It is whole in itself, and outlasts the game's record.

Results are stored, so their fields must keep their names, and a new one needs a default.
"""

import datetime
from collections.abc import Iterable, Mapping

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.dice import LoggedRoll
from immelmann.core.errors import InputError
from immelmann.core.scenario import SIDES, Side
from immelmann.core.scoring import Score
from immelmann.game.report import ReportLine

WHOLE_CLUB = ""
"""This takes the place of an event's id, for the standings and the ladder that count every game."""


class Crew(Struct, frozen=True, kw_only=True):
    """One aircraft, with who flew it and how it fared.

    `name` is as `fliers.called` gives it. `player` names the member, the guest or the computer. `scores` are
    the reasons for the points that it `scored`, to which the secretary may add an `adjustment`. `honours` are
    the sentences about its pilot's wound, promotion and medal.
    """

    aircraft: str
    side: Side
    type: str
    name: str
    member: str | None
    player: str
    pilot: str | None
    line: ReportLine
    left: bool = False
    scores: tuple[tuple[str, float], ...] = ()
    scored: float = 0
    adjustment: float = 0
    honours: tuple[str, ...] = ()

    @property
    def points(self) -> float:
        return self.scored + self.adjustment


class Loss(Struct, frozen=True):
    """An aircraft or a balloon that went down. `words` name it, as in "a Pfalz D.III"."""

    victim: str
    words: str
    turn: int | None
    killer: str | None
    reason: str = ""


class Heading(Struct, frozen=True):
    """This is as much of a result as a list and the ladder need.

    `players` has a member's id for each player of each side, or None for one who is no member.
    """

    id: str
    title: str
    played: datetime.date
    verdict: str
    winner: Side | None
    players: dict[Side, list[str | None]]
    refereed: bool


class Result(Struct, frozen=True, kw_only=True):
    """A game that was refereed here has the game's own `id`. One from a real table has its `form`.

    `month` is that of the war, if it is known. The `seed` fixes the `rolls` for wounds, ranks and medals.
    `side_scores` are the points that went to a side and to none of its crews. Once the secretary has named
    the winner, the result is `ruled`.
    """

    id: str
    title: str
    rules: str
    played: datetime.date
    month: str | None
    event: str | None
    seed: str
    winner: Side | None
    verdict: str
    crews: tuple[Crew, ...]
    losses: tuple[Loss, ...]
    side_scores: tuple[tuple[Side, str, float], ...] = ()
    form: Json | None = None
    ruled: bool = False
    rolls: tuple[LoggedRoll, ...] = ()
    corrections: tuple[str, ...] = ()

    @property
    def counted_in(self) -> set[str]:
        """Return the events whose standings and ladders count it."""
        return {WHOLE_CLUB, self.event or WHOLE_CLUB}

    @property
    def heading(self) -> Heading:
        players: dict[Side, list[str | None]] = {}
        for side in SIDES:
            crews = {(each.member, each.player): each for each in self.crews if each.side == side}
            players[side] = [each.member for each in crews.values()]
        return Heading(
            self.id, self.title, self.played, self.verdict, self.winner, players, self.form is None
        )


def check_played(day: datetime.date) -> None:
    # A player's calendar may be a day ahead of the server's.
    if day > datetime.date.today() + datetime.timedelta(days=1):
        raise InputError(f"the game cannot have been played on {day}, which is still to come")


class Points(Struct):
    """These are a game's score sheet and totals, as its scoring gives them."""

    sheet: list[Score]
    by_side: Mapping[str, float]
    by_pilot: Mapping[str, float]

    @property
    def side_scores(self) -> tuple[tuple[Side, str, float], ...]:
        """Return the points that are a side's alone. Where pilots do not score, its crews share them all."""
        return tuple((e.side, e.reason, e.points) for e in self.sheet if self.by_pilot and e.pilot is None)

    def of(self, aircraft: str, side: Side, sides: Iterable[Side]) -> Json:
        """Return a crew's `scores` and `scored`. Where pilots do not score, they share the side's points."""
        if self.by_pilot:
            scores = tuple((each.reason, each.points) for each in self.sheet if each.pilot == aircraft)
            return {"scores": scores, "scored": self.by_pilot[aircraft]}
        share = self.by_side[side] / list(sides).count(side)
        return {"scores": (("An equal share of his side's points", share),), "scored": share}
