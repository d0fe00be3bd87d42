"""P2: one phase follows another, until the game ends."""

from immelmann.core.scenario import SIDES
from immelmann.rules.patrol import going_home
from immelmann.rules.patrol.fight import Play
from immelmann.rules.patrol.state import State


def take(play: Play, aircraft: str, order: str) -> None:
    play.fight.phase(play.state).take(play, aircraft, order)


def begin_turn(play: Play) -> None:
    play.tell("turn", "P2", f"Turn {play.state.turn}.")
    play.open(play.fight.parts.phases[0])


def advance(play: Play) -> None:
    """Go on until an order is needed."""
    phases = play.fight.parts.phases
    while not play.state.resigned:
        phase = play.fight.phase(play.state)
        if not phase.proceed(play):
            return
        phase.close(play)
        state = play.state
        if not all(state.aloft(side) for side in SIDES) or (
            phase is phases[-1] and state.turn == play.fight.turns
        ):
            break
        if phase is phases[-1]:
            play.state = State(state.planes, state.turn + 1, moved_before=state.moved, awards=state.awards)
            begin_turn(play)
        else:
            play.open(phases[phases.index(phase) + 1])
    play.update(over=True, asked=(), sealed={})
    going_home.roll_fates(play)
    outcome = play.fight.parts.scoring.outcome(play.fight, play.state)
    play.tell(
        "end", play.fight.parts.scoring.rule, outcome.reason, winner=outcome.winner, points=outcome.points
    )
