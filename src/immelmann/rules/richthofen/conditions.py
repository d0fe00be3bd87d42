"""How a house rule's conditions are read from this game's shots and turns."""

from immelmann.core import hexes
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Offset
from immelmann.core.house_rules.in_force import RuleInForce, RulesInForce
from immelmann.rules.richthofen.notation import TURNS, Step
from immelmann.rules.richthofen.state import Plane


def of_the_two(firer: Plane, target: Plane) -> dict[str, str | int]:
    """Return all that a house rule may ask of a shot's two aircraft, wherever they are."""
    return {
        "id": firer.id,
        "speed": firer.speed,
        "hits": firer.hits,
        "target_id": target.id,
        "target_speed": target.speed,
        "target_hits": target.hits,
    }


def fire_of(attacking: bool) -> str:
    return "attack" if attacking else "defensive"


def angle_of(firer: Offset) -> str:
    """Return the angle of a shot, given the firer's hex as the target sees it."""
    if hexes.dead_ahead(firer):
        return "head-on"
    return "tail" if hexes.dead_astern(firer) else "side"


def refusal(rule: RuleInForce, what: str) -> IllegalOrder:
    return IllegalOrder(rule.rule, f'"{rule.name}" forbids {what}')


def _way(turn: Step) -> str:
    return "right" if TURNS[turn] > 0 else "left"


def turn_refusal(rules: RulesInForce, turn: Step) -> IllegalOrder | None:
    """Return the refusal of a turn if one of a move's house rules forbids it."""
    for rule in rules.matching(turn=_way(turn)):
        if rule.forbid:
            return refusal(rule, f"this turn to the {_way(turn)}")
    return None


def cost_under(rules: RulesInForce, turn: Step, usual: int) -> int:
    """Return the MP for a turn under a move's house rules, given its usual cost."""
    return max(0, usual + sum(rule.turn_cost for rule in rules.matching(turn=_way(turn))))
