"""The facts of a game that was played on a real table, and the part that scores them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann.core.credit import CreditRule, Hits, credit_kill
from immelmann.core.dice import Dice
from immelmann.core.errors import InputError, unknown
from immelmann.core.parts import BaseConfig
from immelmann.core.report import Kill
from immelmann.core.scoring import Score
from immelmann.core.state import BaseState

Turn = Annotated[int, Meta(ge=1, le=200)]
Config = BaseConfig[Any, Any]


class TableHits(Struct, frozen=True, forbid_unknown_fields=True):
    """The hits that one aircraft scored on another in one turn. Some games also ask for their `section`."""

    turn: Turn
    firer: str
    target: str
    hits: Annotated[int, Meta(ge=1, le=99)]
    section: str = ""
    rear_gun: bool = False


class TableEnding(Struct, frozen=True, forbid_unknown_fields=True):
    """How the fight ended for one aircraft. Its `way` says whether a `turn` and `sections` are needed."""

    way: str = "flying"
    turn: Turn | None = None
    sections: tuple[str, ...] = ()


class Way(NamedTuple):
    """A way in which the fight may end for an aircraft, and the `status` that it is left with.

    `turn` and `sections` are the form's words for those of a `TableEnding`, or are empty if none is needed.
    """

    words: str
    status: str
    turn: str = ""
    sections: str = ""


class TableFacts(NamedTuple):
    """All the hits of a game, in order of their turns, and each aircraft's ending by its id."""

    hits: Sequence[TableHits]
    endings: Mapping[str, TableEnding]

    def hits_on(self, victim: str) -> list[Hits]:
        return [Hits(e.turn, e.firer, e.section, e.hits) for e in self.hits if e.target == victim]


class TableScorer:
    """Gives a table game's facts to the referee's own scoring. The defaults suit damage that is in boxes.

    The game is scored under `variants`. `sections` has the words for each place that a hit may fall on.
    """

    variants: tuple[str, ...] = ()
    note = "Count only the boxes that were marked off. Put the points for a mission under other points."
    sections: Mapping[str, str] = {}
    ways: Mapping[str, Way] = {
        "flying": Way("Still flying at the end", "flying"),
        "left": Way("Left the fight", "left"),
        "home": Way("Went home with its mission done", "flying"),
        "down": Way("Went down", "down"),
    }

    def check(self, config: Config, facts: TableFacts) -> None:
        """Raise `InputError` if the facts cannot all be true."""
        planes = config.start.planes
        for each in facts.hits:
            for aircraft in (each.firer, each.target):
                if aircraft not in planes:
                    raise InputError(f"turn {each.turn}: {unknown('aircraft', aircraft, planes)}")
            firer, target = config.name(each.firer), config.name(each.target)
            if planes[each.firer].side == planes[each.target].side:
                raise InputError(f"turn {each.turn}: {firer} and {target} are on the same side")
            if each.section not in (self.sections or [""]):
                raise InputError(f"turn {each.turn}: {unknown('section', each.section, self.sections)}")
        for aircraft, ending in facts.endings.items():
            if ending.way not in self.ways:
                raise InputError(f"{config.name(aircraft)}: {unknown('way', ending.way, self.ways)}")
            way = self.ways[ending.way]
            for words, given in ((way.turn, ending.turn), (way.sections, ending.sections)):
                if words and not given:
                    raise InputError(f"{config.name(aircraft)}: give {words[0].lower()}{words[1:]}")

    def state(self, config: Config, facts: TableFacts, fates: Mapping[str, str]) -> BaseState[Any]:
        """Return the state in which the referee would have left this game, as far as its scoring looks."""
        planes = {
            aircraft: replace(
                plane,
                status=self.ways[facts.endings[aircraft].way].status,
                hits=sum(each.hits for each in facts.hits_on(aircraft)),
            )
            for aircraft, plane in config.start.planes.items()
        }
        state: BaseState[Any] = replace(config.start, planes=planes, over=True)
        return state

    def sheet(self, config: Config, state: BaseState[Any]) -> list[Score]:
        scoring = config.parts.scoring
        return [
            score
            for plane in state.planes.values()
            for score in scoring.losses(config.name(plane.id), plane, plane.hits, scoring.for_a_box, False)
        ]

    def kill(self, victim: str, facts: TableFacts, rule: CreditRule, dice: Dice) -> Kill | None:
        """Return who is credited with an aircraft that is down (K2), or None if nobody is."""
        hits = facts.hits_on(victim)
        last = [each for each in hits if each.turn == hits[-1].turn]
        credit = credit_kill(last, last[0].turn, [""], dice) if last else None
        return Kill(credit, "the last hit") if credit else None
