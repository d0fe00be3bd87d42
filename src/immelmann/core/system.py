"""The contracts between the rules and everything that uses them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from immelmann.core.charts import Charts, Form
from immelmann.core.rules import Rules
from immelmann.core.scenario import Scenario
from immelmann.core.variants import Variant


@dataclass(frozen=True)
class RuleSystem:
    name: str
    title: str
    package: str  # holds charts/ and scenarios/
    forms: Mapping[str, Form]  # by chart
    variants: Mapping[str, Variant]
    scenario_type: type[Scenario[Any]]
    state_type: type[Struct]
    turn_rule: str  # the rule that an order out of turn breaks
    resolve: Callable[[Any, Charts], tuple[Any, Charts]]  # check a scenario, and fill in what it leaves out
    referee: Callable[[Any, Charts], Rules[Any]]
    note: str  # what a player should know before choosing it
    late_actions: tuple[str, ...] = ()  # those that may follow the end
