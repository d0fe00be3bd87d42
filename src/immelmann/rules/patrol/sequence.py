"""P2: one phase follows another, until the game ends."""

from immelmann.core.scenario import SIDES
from immelmann.rules.patrol import going_home
from immelmann.rules.patrol.parts import Transition
from immelmann.rules.patrol.state import State


def take(transition: Transition, aircraft: str, order: str) -> None:
    transition.config.phase(transition.state).take(transition, aircraft, order)


def begin_turn(transition: Transition) -> None:
    transition.log("turn", "P2", f"Turn {transition.state.turn}.")
    transition.open(transition.config.parts.phases[0])


def advance(transition: Transition) -> None:
    """Go on until an order is needed."""
    phases = transition.config.parts.phases
    while not transition.state.resigned:
        phase = transition.config.phase(transition.state)
        if not phase.proceed(transition):
            return
        phase.close(transition)
        state = transition.state
        if not all(state.aloft(side) for side in SIDES) or (
            phase is phases[-1] and state.turn == transition.config.turns
        ):
            break
        if phase is phases[-1]:
            transition.state = State(
                state.planes, state.turn + 1, moved_before=state.moved, awards=state.awards
            )
            begin_turn(transition)
        else:
            transition.open(phases[phases.index(phase) + 1])
    transition.update(over=True, asked=(), sealed={})
    going_home.roll_fates(transition)
    outcome = transition.config.parts.scoring.outcome(transition.config, transition.state)
    transition.log(
        "end",
        transition.config.parts.scoring.rule,
        outcome.reason,
        winner=outcome.winner,
        points=outcome.points,
    )
