"""The one list of rule systems, and the ways to add a game or a variant from outside the package."""

import contextlib
import pickle
import warnings
from importlib import import_module, metadata

from immelmann.core import reading
from immelmann.core.errors import InputError, quote, unknown
from immelmann.core.system import RuleSystem
from immelmann.core.validation import at_key
from immelmann.core.variants import Apply, Variant
from immelmann.rules import circus, patrol, richthofen

ENTRY_POINT_GROUPS = ("immelmann.games", "immelmann.variants")

_systems = {system.name: system for system in (richthofen.SYSTEM, circus.SYSTEM, patrol.SYSTEM)}
_outside_games: list[str] = []
_outside_variants: list[tuple[str, Variant, Apply]] = []
_started: set[str] = set()


def rule_systems() -> dict[str, RuleSystem]:
    """Return every rule system by name, including those of installed plug-ins."""
    for group in ENTRY_POINT_GROUPS:
        if group not in _started:
            _started.add(group)
            _load_plug_ins(group)
    return _systems


def rule_system(name: object) -> RuleSystem:
    """Return the rule system with this name or title, whatever its case."""
    titles = {each.name: [each.title] for each in rule_systems().values()}
    with at_key("rules"):
        return _systems[reading.word(name, titles, "rule system", titles)]


def register_game(system: RuleSystem) -> None:
    """Offer another rule system, with its scenarios, everywhere that the built-in ones are offered."""
    if system.name in _systems:
        raise InputError(f"a rule system named {quote(system.name)} is registered already")
    _systems[system.name] = system
    _outside_games.append(system.package)


def register_variant(rules: str, variant: Variant, apply: Apply) -> None:
    """Offer another variant of the rule system named `rules`.

    It is applied after those that are there already.

    `apply(parts, charts)` returns the game's parts with the variant's changes. docs/variants.md has an
    example.
    """
    system = rule_system(rules)
    if not isinstance(variant, Variant) or not callable(apply):
        raise InputError("register_variant takes the name of a rule system, a Variant and a function")
    if variant.name in system.variants:
        raise InputError(f"{system.title} has a variant named {quote(variant.name)} already")
    for name in (*variant.needs, *variant.includes):
        if name not in system.variants:
            raise InputError(f"{variant.name}: {unknown('variant', name, system.variants)}")
    for slot in variant.slots:
        if hasattr(slot.on, slot.name) or any(slot.name == other.name for other in system.slots):
            raise InputError(f"{variant.name}: the slot {quote(slot.name)} has a name that is in use already")
    system.variant_list.append((variant, apply))
    _outside_variants.append((rules, variant, apply))


def registrations() -> tuple[list[str], list[bytes]]:
    """Return what has been registered from outside, for a worker process to give to `register_again`.

    A variant whose function cannot be pickled is left out, and the worker then says that it is not installed.
    """
    variants = []
    for each in _outside_variants:
        with contextlib.suppress(pickle.PicklingError, AttributeError):
            variants.append(pickle.dumps(each))
    return list(_outside_games), variants


def register_again(games: list[str], variants: list[bytes]) -> None:
    """Register in this process whatever its parent has, and it lacks."""
    for package in games:
        if (system := import_module(package).SYSTEM).name not in rule_systems():
            register_game(system)
    for rules, variant, apply in map(pickle.loads, variants):
        if variant.name not in rule_system(rules).variants:
            register_variant(rules, variant, apply)


def _load_plug_ins(group: str) -> None:
    """Import each module that an installed package names, or call each function. They register themselves."""
    for entry_point in metadata.entry_points(group=group):
        try:
            if callable(loaded := entry_point.load()):
                loaded()
        except Exception as error:
            warnings.warn(f"The plug-in {entry_point.name!r} could not be loaded: {error!r}", stacklevel=1)
