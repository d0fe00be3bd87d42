"""The standing orders for firing and for tailing."""

from dataclasses import replace

from immelmann.core.standing_orders import FIRE_AT_EVERY_CHANCE, StandingOrder
from immelmann.rules.patrol import tailing, targets
from immelmann.rules.patrol.fire import Crew, Fire
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.shooting import Action
from immelmann.rules.patrol.state import Plane, State

_FOR_WORK_ON_A_GUN = 0.001  # It is better than nothing, and worse than any shot.


def _merit(config: GameConfig, plane: Plane, action: Action) -> float:
    if action.aim:
        if plane.escaping and action.thing != plane.target:
            return -1  # To fire would withdraw his escape (P17).
        return float(sum(shot["expected"] for shot in targets.summaries(config, [action.aim], action.burst)))
    rounds_left = {str(gun): rounds for gun, rounds in plane.sheet.ammo.items()}[action.thing]
    if action.verb == "reload" and rounds_left >= min(config.parts.gunnery.bursts.values()):
        return -1
    return _FOR_WORK_ON_A_GUN


def _fire_at_every_chance(config: GameConfig, state: State, aircraft: str) -> str | None:
    if state.phase != Fire.name:
        return None
    plane = state.planes[aircraft]
    crew = Crew(config, state, plane)
    return crew.write(max(crew, key=lambda actions: sum(_merit(config, plane, each) for each in actions)))


def _fire_as_named(config: GameConfig, state: State, aircraft: str) -> str | None:
    """Leave the decision to a player who named nobody, if for all that the others know he has a shot."""
    if state.phase != Fire.name:
        return None
    plane = config.as_known(state, state.planes[aircraft])
    if not plane.target and any(action.aim for action in Crew(config, state, plane).actions):
        return None
    return _fire_at_every_chance(config, state, aircraft)


def _tail(config: GameConfig, state: State, aircraft: str) -> str | None:
    if state.phase != tailing.Tailing.name:
        return None
    return next(tailing.phase_of(config).orders(config, state, aircraft))


def _never_tail(config: GameConfig, state: State, aircraft: str) -> str | None:
    return "none" if state.phase == tailing.Tailing.name else None


_OTHERWISE = "With no shot, clear a jam or change a spent drum."
STANDING_ORDERS = (
    StandingOrder(
        "fire-as-named",
        "Fire",
        "Fire as named",
        "Fire the best burst at the target that I named, and let any observer take his best shot. "
        f"{_OTHERWISE} Ask me if I named nobody and may have a shot.",
        _fire_as_named,
    ),
    replace(
        FIRE_AT_EVERY_CHANCE,
        summary=f"Fire as named, and take the best other shot too, unless I am escaping. {_OTHERWISE}",
        answer=_fire_at_every_chance,
    ),
    StandingOrder("tail-if-i-can", "Tailing", "Tail if I can", "I still pick my own cards.", _tail),
    StandingOrder("never-tail", "Tailing", "Never tail", "I roll for my place in the order.", _never_tail),
)
