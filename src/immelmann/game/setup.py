"""The rule systems, and the way from a scenario as given to its referee."""

import warnings
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

import msgspec

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.errors import InputError, quote, unknown
from immelmann.core.rules import Rules
from immelmann.core.scenario import Scenario, Side
from immelmann.core.system import RuleSystem
from immelmann.core.validation import convert
from immelmann.files.charts import built_in_charts
from immelmann.files.disk import as_path
from immelmann.files.overlay import lay_over
from immelmann.files.scenarios import built_in_scenarios, read_scenario
from immelmann.game.registry import rule_systems


@dataclass(frozen=True)
class Setup:
    """A scenario with every rating and chart resolved, and its referee."""

    system: RuleSystem
    scenario: Scenario[Any]
    charts: Charts
    rules: Rules[Any]

    @cached_property
    def sides(self) -> dict[str, Side]:
        """Of all that take orders: the aircraft, and then any balloons and ground guns."""
        return {entry.id: entry.side for entry in self.scenario.aircraft} | dict(self.rules.ground)

    def flight(self, side: str) -> list[str]:
        return [name for name in self.sides if self.sides[name] == side]


def mission_names(scenario: Json) -> list[str]:
    """What its missions are called. A balloon that starts on the ground is there only for its guns."""
    return [
        "ground guns" if each["kind"] == "balloons" and each.get("altitude") == 0 else each["kind"]
        for each in scenario.get("missions", ())
        if each["kind"] != "hold-sector"
    ]


def library() -> dict[str, Json]:
    """The built-in scenarios by name, the smallest dogfights first and the missions last."""
    found = {
        name: raw
        for system in rule_systems().values()
        for name, raw in built_in_scenarios(system.package).items()
    }
    return dict(
        sorted(found.items(), key=lambda item: (bool(mission_names(item[1])), len(item[1]["aircraft"])))
    )


def set_up(
    scenario: object,
    variants: Iterable[str] | None = None,
    without: Iterable[str] | None = None,
    charts: object = None,
) -> Setup:
    where, raw = as_written(scenario)
    try:
        system = system_of(raw)
        given = convert(dict(raw), system.scenario_type)
        chosen = _variants(system, "variants", given.variants) + _variants(system, "variants", variants)
        removed = _variants(system, "without", without)
        kept = tuple(dict.fromkeys(each for name in chosen for each in _remainder(system, name, removed)))
        unused = {chart for name in system.variants.keys() - kept for chart in system.variants[name].charts}
        used = {name: chart for name, chart in charts_for(system, charts).items() if name not in unused}
        return restore(*system.resolve(msgspec.structs.replace(given, variants=kept), used))
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    except UnicodeError:
        raise InputError(f"{where}: holds text that is not valid Unicode") from None


def charts_for(system: RuleSystem, owners: object = None) -> Charts:
    """Ours, under an owner's folder, file, or files' contents by name."""
    if owners is None or owners == {}:
        return built_in_charts(system.package)
    overlay = lay_over(owners, rule_systems().values(), system)
    if overlay.failed:
        raise InputError("\n".join(map(str, overlay.problems)))
    for problem in overlay.problems:
        warnings.warn(str(problem), stacklevel=1)
    return overlay.charts


def check_cells(system: RuleSystem, charts: Mapping[str, Any]) -> None:
    """A record's charts are held to the limits of an owner's."""
    for name, chart in msgspec.convert(charts, Charts).items():
        for key, column in product(chart.rows, chart.columns):
            try:
                system.forms[name].reader(column)(chart.row(key)[column])
            except InputError as error:
                raise InputError(f"chart {name}, row {quote(key)}, column {column}: {error}") from None


def _remainder(system: RuleSystem, name: str, removed: Collection[str]) -> list[str]:
    """A variant that turns on others gives way to the rest of them, if one is removed."""
    members = system.variants[name].includes
    parts = members if name not in removed and set(members) & set(removed) else (name,)
    return [each for each in parts if each not in removed]


def restore(scenario: object, charts: object) -> Setup:
    """The Setup of a scenario and charts that are already resolved, as in a record or a view."""
    return _restore(msgspec.json.encode([scenario, charts]))


@lru_cache(maxsize=256)
def _restore(encoded: bytes) -> Setup:
    raw, raw_charts = msgspec.json.decode(encoded)
    system = system_of(raw)
    given = convert(raw, system.scenario_type)
    if reason := clash(system, _variants(system, "variants", given.variants)):
        raise InputError(f"variants: {reason}")
    scenario, charts = system.resolve(given, msgspec.convert(raw_charts, Charts))
    return Setup(system, scenario, charts, system.referee(scenario, charts))


def clash(system: RuleSystem, names: Collection[str]) -> str | None:
    """Why these variants cannot be played together."""
    for variant in (system.variants[name] for name in names):
        for other, reason in variant.clashes.items():
            if other in names:
                return f"{variant.name!r} cannot be combined with {other!r}: {reason}"
        for other in variant.needs:
            if other not in names:
                return f"{variant.name!r} needs {other!r} as well"
    return None


def as_written(scenario: object) -> tuple[str, Mapping[str, Any]]:
    """What to call it in errors, and its keys."""
    if isinstance(scenario, Mapping):
        return "scenario", scenario
    if isinstance(scenario, str) and scenario in library():
        return scenario, library()[scenario]
    path = as_path(scenario)
    try:
        return str(path), read_scenario(path)
    except InputError:
        if isinstance(scenario, str) and not any(mark in scenario for mark in "./\\"):
            raise InputError(unknown("scenario", scenario, library())) from None
        raise


def system_of(raw: Mapping[str, Any]) -> RuleSystem:
    if "rules" not in raw:
        raise InputError(f"the key 'rules' is missing; choose from {', '.join(rule_systems())}")
    if not isinstance(raw["rules"], str) or raw["rules"] not in rule_systems():
        raise InputError(f"rules: {unknown('rule system', raw['rules'], rule_systems())}")
    return rule_systems()[raw["rules"]]


def _variants(system: RuleSystem, key: str, given: Iterable[str] | None) -> list[str]:
    if given is not None and not isinstance(given, Iterable):
        raise InputError(f"{key}: expected a list of names, not {quote(given)}")
    names = [given] if isinstance(given, str) else list(given or ())
    for name in names:
        if not isinstance(name, str) or name not in system.variants:
            raise InputError(f"{key}: {unknown('variant', name, system.variants)}")
    return names
