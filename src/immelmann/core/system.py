"""A rule system is one game, described so that the engine can set it up and play it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, get_args

import msgspec

from immelmann.core.charts import Chart, Charts, Form
from immelmann.core.data import Json
from immelmann.core.engine import Referee
from immelmann.core.house_rules.common import fixed_facts
from immelmann.core.house_rules.description import Description
from immelmann.core.house_rules.house_rule import HouseRule, house_rules_among, names_among
from immelmann.core.house_rules.in_force import InForce, in_force
from immelmann.core.house_rules.ratings import RatingChanges
from immelmann.core.house_rules.sentences import in_words
from immelmann.core.parts import BaseConfig, BaseParts, BaseTransition
from immelmann.core.quick_fight import QuickFight
from immelmann.core.report import BaseReporter
from immelmann.core.rules import Rules
from immelmann.core.scenario import Scenario, with_short_names
from immelmann.core.scenario_check import BaseScenarioCheck
from immelmann.core.slots import Slot
from immelmann.core.sorties import Sorties
from immelmann.core.table_games import TableScorer
from immelmann.core.variants import Apply, Variant, apply_variant
from immelmann.core.views import BaseViewer
from immelmann.core.words import listed

Cells = dict[str, tuple[str, int]]
"""The cells of one row of a chart, by column. Each is its text and the number of the line that gave it."""


class Report(Protocol):
    """Notes a problem in one line of a file. Unless it is `fatal`, the rest of the file may still be used.

    A `warning` leaves nothing out, and says how something doubtful was read.
    """

    def __call__(self, message: str, row: int, *, fatal: bool, warning: bool = False) -> None: ...


class CardReader(Protocol):
    """Reads a game's printed aircraft cards, which a player has pasted in as text."""

    def are_cards(self, text: str) -> bool: ...

    def read_cards(
        self, lines: Sequence[str], known: Collection[str], report: Report
    ) -> Iterator[tuple[str, int, Cells]]:
        """Yield each card's type, first line and row for the aircraft chart, which has the `known` types."""


def mission_kind(mission: Json) -> str:
    return str(mission["kind"])


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSystem:
    """All that the program knows of one game. docs/games.md shows how to write one.

    `note` is what a player should know before choosing it. `package` is the importable package that holds
    this object as `SYSTEM`, and the folders `charts` and `scenarios`. `forms` say what each chart may hold.

    `base_parts` makes the rules from the charts, all but the aircraft chart. `configure` makes a scenario's
    `GameConfig` from the parts as its variants have changed them. `reporter` reads a finished game for its
    report.

    `variant_list` pairs each variant with its `apply`. They are applied in this order, whatever the order in
    which a scenario names them. `tactics` is the import path of the bots' tactics, as `module:Class`, if the
    default ones will not do. `mission_name` gives the words for a mission on a scenario's card. A game
    whose aircraft cards may be pasted in as text has a `card_reader`. `quick_fight` says which ratings
    the quick fight shows, and where its aircraft start. `sorties` does the like for generated sorties.

    `house_rules` says what a house rule that is written as data may do. Without it, the game takes none.

    A career plays under the `career_variants`, and a club is first offered the `club_variants`.
    `table_scorer` scores a game that was played on a real table.

    `revision` goes up by one with each correction that makes an old game play differently. Records note it.
    """

    name: str
    title: str
    note: str
    package: str
    forms: Mapping[str, Form]
    scenario_type: type[Scenario[Any]]
    check: BaseScenarioCheck[Any, Any]
    base_parts: Callable[[Charts], BaseParts[Any]]
    configure: Callable[[Any, Charts, Any], BaseConfig[Any, Any]]
    viewer: type[BaseViewer[Any, Any]]
    reporter: BaseReporter[Any, Any] = field(default_factory=BaseReporter)
    transition: type[BaseTransition[Any, Any]] = BaseTransition
    variant_list: list[tuple[Variant, Apply]] = field(default_factory=list)
    house_rules: Description | None = None
    tactics: str | None = None
    mission_name: Callable[[Json], str] = mission_kind
    card_reader: CardReader | None = None
    quick_fight: QuickFight = field(default_factory=QuickFight)
    sorties: Sorties = field(default_factory=Sorties)
    career_variants: tuple[str, ...] = ()
    club_variants: tuple[str, ...] = ()
    table_scorer: TableScorer = field(default_factory=TableScorer)
    revision: int = 1

    @property
    def variants(self) -> dict[str, Variant]:
        return {variant.name: variant for variant, _ in self.variant_list}

    @property
    def slots(self) -> tuple[Slot[Any], ...]:
        return tuple(slot for variant, _ in self.variant_list for slot in variant.slots)

    @property
    def entry_keys(self) -> tuple[str, ...]:
        """Return the keys that an aircraft may have in this game's scenarios."""
        fields = {each.name: each.type for each in msgspec.structs.fields(self.scenario_type)}
        keys: tuple[str, ...] = get_args(fields["aircraft"])[0].__struct_fields__
        return keys

    def in_play(self, names: Collection[str | HouseRule]) -> list[tuple[Variant, Apply]]:
        """Return the named variants and those that they include, in the order in which they are applied."""
        chosen = {each for name in names_among(names) for each in (name, *self.variants[name].includes)}
        return [(variant, apply) for variant, apply in self.variant_list if variant.name in chosen]

    def resolve(self, scenario: Scenario[Any], charts: Charts) -> tuple[Scenario[Any], Charts]:
        """Check a scenario, and fill in what it leaves out. See `BaseScenarioCheck.resolve`."""
        return self.check.resolve(
            msgspec.structs.replace(scenario, title=scenario.title or self.title), charts
        )

    def ignored(self, scenario: Scenario[Any]) -> list[str]:
        """Return a warning for each thing in a resolved scenario that its rules and variants ignore."""
        warnings = self.check.ignored(scenario)
        used = {key for variant, _ in self.in_play(scenario.variants) for key in variant.entry_keys}
        rules = (rule for each in house_rules_among(scenario.variants) for rule in each.rule)
        used |= {key.removeprefix("target_") for rule in rules for key in rule.when}
        usual = {field.name: field.default for field in msgspec.structs.fields(scenario.aircraft[0])}
        for variant in self.variants.values():
            unused = [key for key in variant.entry_keys if key not in used]
            given = [
                (e.name, key) for e in scenario.aircraft for key in unused if getattr(e, key) != usual[key]
            ]
            if given:
                keys = listed(list(dict.fromkeys(key.replace("_", " ") for _, key in given)))
                names = listed(list(dict.fromkeys(name for name, _ in given)))
                warnings.append(
                    f"Without the variant {variant.name!r}, the {keys} of {names} make no difference to play"
                )
        return warnings

    def referee(self, scenario: Scenario[Any], charts: Charts) -> Rules[Any]:
        """Return the referee of a resolved scenario."""
        chosen = self.in_play(scenario.variants)
        shared = _encoded_without(charts, {"aircraft"})
        layers, played = tuple(_Layer(apply, tuple(variant.charts)) for variant, apply in chosen), scenario
        parts, changes = _parts(self, layers, shared), self._rating_changes(scenario, charts["aircraft"])
        if changes:
            rules = in_force(changes.house_rules, changes.description, changes.aircraft)
            parts = _parts_with_house_rules(self, layers, shared, rules)
            played = msgspec.structs.replace(
                scenario, aircraft=tuple(map(changes.started, scenario.aircraft))
            )
        config = self.configure(with_short_names(played), charts, parts)
        named = frozenset(entry.id for entry in scenario.aircraft if entry.pilot)
        config = replace(config, margin=scenario.margin, fates=scenario.fates, named_pilots=named)
        viewer = self.viewer(config, scenario, charts["aircraft"], [each for each, _ in chosen], self.slots)
        if changes:
            names = [variant.name for variant, _ in chosen]
            words = [in_words(each, changes.description, names) for each in changes.house_rules]
            viewer.show_house_rules(words, changes.added_to)
        return Referee(viewer, self.transition)

    def _rating_changes(self, scenario: Scenario[Any], chart: Chart) -> RatingChanges | None:
        """Return what a resolved scenario's house rules do to its aircraft, or None if it has none."""
        house_rules = house_rules_among(scenario.variants)
        if not house_rules:
            return None
        assert self.house_rules
        facts = {
            each.id: fixed_facts(each, self.check.is_two_seater(each, chart)) for each in scenario.aircraft
        }
        return RatingChanges(house_rules, self.house_rules, facts, self.check, chart)


class _Layer(NamedTuple):
    """A variant's function, and the names of the charts that the variant brings."""

    apply: Apply
    charts: tuple[str, ...]


def _encoded_without(charts: Charts, names: Collection[str]) -> bytes:
    return msgspec.json.encode({name: chart for name, chart in charts.items() if name not in names})


@lru_cache(maxsize=128)
def _parts(system: RuleSystem, variants: tuple[_Layer, ...], encoded_charts: bytes) -> BaseParts[Any]:
    """Return the parts under these variants.

    Games that agree in a part share it, and so its cached tables.
    """
    charts = msgspec.json.decode(encoded_charts, type=Charts)
    if not variants:
        return system.base_parts(charts)
    earlier, last = variants[:-1], variants[-1]
    # Without the last variant's own charts, the earlier parts are those of a game that lacks it.
    own = set(last.charts).difference(*(each.charts for each in earlier))
    return apply_variant(last.apply, _parts(system, earlier, _encoded_without(charts, own)), charts)


@lru_cache(maxsize=32)
def _parts_with_house_rules(
    system: RuleSystem, variants: tuple[_Layer, ...], encoded_charts: bytes, rules: InForce
) -> BaseParts[Any]:
    """Return the parts under some house rules too. They are kept apart, so that they push no others out."""
    assert system.house_rules
    parts: BaseParts[Any] = system.house_rules.apply(_parts(system, variants, encoded_charts), rules)
    return parts
