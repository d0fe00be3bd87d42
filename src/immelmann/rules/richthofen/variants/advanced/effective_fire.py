"""V5-V7: what a run is worth."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from immelmann.core.charts import Charts
from immelmann.core.errors import IllegalOrder
from immelmann.rules.richthofen.gunnery import Aim, DamageTable, Gunnery, Modifier, Shot, aces, wounds
from immelmann.rules.richthofen.state import Burst

HIGHEST = 7


def run_modifiers(aim: Aim) -> Iterator[Modifier]:
    """V6."""
    run = aim.burst.run
    assert run
    if run.mp == run.allowance:
        yield Modifier("whole move", 1, "V6")
    if run.range == 0:
        yield Modifier("point blank", 1, "V6")
    if run.avenue == 4 and run.range <= 1:
        yield Modifier("slot", 1, "V6")
    if run.avenue in (2, 6):
        yield Modifier("angle", -1, "V6")


@dataclass(frozen=True, eq=False)
class RunGunnery(Gunnery):
    legible: Mapping[tuple[int, int], int] = field(default_factory=dict)  # by allowance and MP sighted

    @classmethod
    def from_charts(cls, charts: Charts) -> "RunGunnery":
        chart = charts["effective-fire"]
        legible = {
            (int(allowance), int(mp)): int(cell)
            for allowance in chart.rows
            for mp, cell in chart.row(allowance).items()
            if cell
        }
        table = DamageTable(charts["advanced-damage"])
        return cls(table, (aces, wounds, run_modifiers), max_range=12, rule="V7", legible=legible)

    def effective_fire(self, mp: int, allowance: int) -> int:
        """V5. Rows that the article's table has lost come from a formula that fits the rest."""
        half_up = (2 * (HIGHEST + 1) * mp + allowance) // (2 * allowance)
        return self.legible.get((allowance, mp), max(1, min(HIGHEST, half_up)))

    def shot(self, aim: Aim) -> Shot:
        run = aim.burst.run
        assert run
        number = self.effective_fire(run.mp, run.allowance)
        shot = self.read_table(aim, run.range, f"{aim.column}{number}")
        return replace(shot, extras=(("effective_fire", number),))

    def describe(self, shot: Shot) -> str:
        run = shot.aim.burst.run
        assert run
        number = self.effective_fire(run.mp, run.allowance)
        return f"for {run.mp} MP of {run.allowance}, Effective Fire {number}, column {shot.aim.column}"

    def gist(self, shot: Shot) -> tuple[object, bool]:
        run = shot.aim.burst.run
        return super().gist(shot), bool(run and run.passing)

    def claim(self, burst: Burst) -> tuple[str, str]:
        """V3: any number of targets, each once."""
        return burst.firer, burst.target

    def refuse_second(self, burst: Burst) -> IllegalOrder:
        return IllegalOrder("V3", f"each target is fired on once, but {burst.target} is named twice")
