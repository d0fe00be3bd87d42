"""C2, C13: one phase follows another, until the game ends."""

from immelmann.core.scenario import SIDES
from immelmann.rules.circus import missions, scoring
from immelmann.rules.circus.parts import Transition


def begin_turn(transition: Transition) -> None:
    text = "The last sighting and fire." if transition.state.closing else f"Turn {transition.state.turn}."
    transition.log("turn", "C2", text)
    transition.open(transition.config.parts.phases[0])


def advance(transition: Transition) -> None:
    """Go on until an order is needed."""
    phases = transition.config.parts.phases
    while not transition.state.resigned:
        phase = transition.config.phase(transition.state)
        if not phase.proceed(transition):
            return
        phase.close(transition)
        following = phases[(phases.index(phase) + 1) % len(phases)]
        if _decided(transition) or (transition.state.closing and following.decision == "plot"):
            break
        if following is phases[0]:
            last = transition.state.turn == transition.config.turns
            transition.update(turn=transition.state.turn + (not last), closing=last)
            begin_turn(transition)
        else:
            transition.open(following)
    transition.update(over=True, asked=(), sealed={})
    outcome = scoring.outcome(transition.config, transition.state)
    transition.log("end", "C13", outcome.reason, winner=outcome.winner, points=outcome.points)


def _decided(transition: Transition) -> bool:
    flying = [side for side in SIDES if transition.state.aloft(side)]
    return len(flying) < 2 and not any(
        missions.still_to_fly(transition.config, transition.state, side) for side in flying
    )
