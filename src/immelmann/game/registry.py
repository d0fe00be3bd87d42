"""The contracts between the rules and everything that uses them."""

from immelmann.core.system import RuleSystem
from immelmann.rules import circus, patrol, richthofen

_SYSTEMS = {system.name: system for system in [richthofen.SYSTEM, circus.SYSTEM, patrol.SYSTEM]}


def rule_systems() -> dict[str, RuleSystem]:
    return _SYSTEMS
