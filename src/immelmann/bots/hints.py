"""The ace's advice to a person: the order that it would give, why, and what another order would cost."""

from collections.abc import Iterator

import numpy as np

from immelmann.bots.ace import Ace
from immelmann.bots.advice import difference_in_words, in_words
from immelmann.bots.chances import WinningValue, for_side
from immelmann.bots.fallback import LOST
from immelmann.bots.tactics import AnyTactics, tactics_from_view
from immelmann.bots.value.planning import PlanningTactics, learned_value
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder


def hint(view: Json, aircraft: str, seed: str) -> Json:
    """Return the ace's `order` for this aircraft's decision, its `path`, and a sentence that says `why`.

    `advice` is the order in a pilot's words, such as "climb and stay out of his reach".
    """
    tactics = tactics_from_view(view, aircraft, seed)
    # The debrief counts a draw as half, and must not blame a move that a hint gave.
    order = Ace(seed, is_bold=False).decide(tactics)
    preview = tactics.preview(order)
    words = {"advice": in_words(tactics, preview), "why": _why(tactics, preview)}
    return {"order": order, "path": preview.get("path", []), **words}


def _hits(expected: float) -> str:
    return f"about {expected:.{2 if expected < 0.1 else 1}f} hits"


def _effects(tactics: AnyTactics, preview: Json) -> Iterator[str]:
    """Yield what a previewed move gains, as clauses that can follow "It"."""
    end, name = tactics.end_of(preview), tactics.config.name
    if (step := tactics.mission_step(preview)) and not (step.approaches and end.target):
        yield step.reason
    if end.target:
        yield f"gives a shot at {name(end.target)} for {_hits(end.hits)}"
    if end.tails:
        yield "sits on his tail"
    if any(sector.holds(end) for sector in tactics.facts.sectors):
        yield "ends in the sector"
    elif end.altitude > tactics.own.altitude:
        yield "gains height"
    if tactics.danger.of_order(preview["order"]).hits == 0 and not end.harm and tactics.enemies:
        yield "leaves no enemy a shot in reply"


def _reply(tactics: AnyTactics, preview: Json) -> list[str]:
    """Return the clause that gives the enemy's best reply to a previewed move, if he has one."""
    hits, enemy, _ = tactics.danger.of_order(preview["order"])
    if not (hits and enemy):
        return []
    if tactics.kind == "plot":
        return [f"risks {_hits(hits)} from {tactics.config.name(enemy)} at worst"]
    return [f"allows {tactics.config.name(enemy)} {_hits(hits)} in reply"]


def _sentence(clauses: list[str]) -> str:
    *first, last = clauses
    return f"It {', '.join(first)}, and {last}." if first else f"It {last}."


def _why(tactics: AnyTactics, preview: Json) -> str:
    """Return a sentence that says why the ace gives the previewed order."""
    if tactics.kind == "fire":
        if expected := sum(shot["expected"] for shot in preview["shots"]):
            return f"{_hits(expected).capitalize()} are worth the ammunition and any risk of a jam."
        if preview.get("deeds"):
            return "With no shot worth taking, this is the time to see to the guns."
        return "No shot here is worth its ammunition, a jam, or the better shot that it could cost you."
    if tactics.kind in tactics.reasons:
        return tactics.reasons[tactics.kind]
    if preview["status"] in LOST:
        step = tactics.mission_step(preview)
        return _sentence([step.reason if step else "takes you out of the fight"])
    praise = tactics.praise if tactics.is_fighting() else ()
    merits = [*praise, *_effects(tactics, preview)] or ["is the best order that the ace can find"]
    return _sentence([*merits, *_reply(tactics, preview)])


def _why_not(tactics: AnyTactics, preview: Json) -> str:
    """Return a sentence about a previewed move that the ace would not have made."""
    if preview["status"] in LOST:
        return "It takes you out of the fight."
    faults = tactics.criticism or ([] if preview["shots"] else ["gives no shot"])
    return _sentence([*faults, *_effects(tactics, preview), *_reply(tactics, preview)] or ["gains little"])


def _shown(tactics: AnyTactics, preview: Json, why: str) -> Json:
    shown = {key: preview[key] for key in ("order", "at", "facing", "altitude")}
    return shown | {"path": preview.get("path", []), "advice": in_words(tactics, preview), "why": why}


def _shortfall_by_formula(tactics: AnyTactics, played: Json, work: int) -> tuple[float, str]:
    """Do as `PlanningTactics.shortfall` does, in a game that has no learned value."""
    damage = WinningValue(tactics.facts, tactics.state)
    loss, better = tactics.review(played, tactics.evaluator(tactics.ace_weights, damage), work)
    chance = for_side(tactics.own.side, damage.estimate.allied_chance)
    # What is lost cannot be more than there was to lose.
    cost = chance * (1 - np.exp(-loss * damage.a_point / for_side(tactics.own.side, damage.allied_chance)))
    if played["status"] in LOST:
        cost = max(cost, chance * damage.hits(tactics.aircraft, 1e3) * damage.a_point)
    return cost, better


def compare(tactics: AnyTactics, order: str, work: int) -> Json | None:
    """Return the move that was `played`, the ace's `better` one, and the `cost` in chance of winning.

    Return None if the move cannot be judged, or if the ace finds none that is better.
    """
    value = learned_value(tactics.game.setup, tactics.state)
    try:
        played = tactics.preview(order)
        if value and isinstance(tactics, PlanningTactics) and tactics.can_plan():
            cost, better = tactics.shortfall(played, value, work)
        elif not value and tactics.is_fighting():
            cost, better = _shortfall_by_formula(tactics, played, work)
        else:
            return None
    except IllegalOrder:
        # A record may hold an order that the rules have since come to refuse, or one that the clock gave.
        return None
    if not better or cost <= 0:
        return None
    advised = tactics.preview(better)
    worse = _shown(tactics, played, _why_not(tactics, played))
    best = _shown(tactics, advised, _why(tactics, advised))
    if best["advice"] == worse["advice"]:
        best["advice"] += f", but {difference_in_words(played, advised)}"
    return {"cost": float(cost), "played": worse, "better": best}
