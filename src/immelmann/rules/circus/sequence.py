"""C2, C13: one phase follows another, until the game ends."""

from immelmann.core.scenario import SIDES
from immelmann.rules.circus import missions, scoring
from immelmann.rules.circus.fight import Play


def begin_turn(play: Play) -> None:
    text = "The last sighting and fire." if play.state.closing else f"Turn {play.state.turn}."
    play.tell("turn", "C2", text)
    play.open(play.fight.parts.phases[0])


def advance(play: Play) -> None:
    """Go on until an order is needed."""
    phases = play.fight.parts.phases
    while not play.state.resigned:
        phase = play.fight.phase(play.state)
        if not phase.proceed(play):
            return
        phase.close(play)
        following = phases[(phases.index(phase) + 1) % len(phases)]
        if _decided(play) or (play.state.closing and following.decision == "plot"):
            break
        if following is phases[0]:
            last = play.state.turn == play.fight.turns
            play.update(turn=play.state.turn + (not last), closing=last)
            begin_turn(play)
        else:
            play.open(following)
    play.update(over=True, asked=(), sealed={})
    outcome = scoring.outcome(play.fight, play.state)
    play.tell("end", "C13", outcome.reason, winner=outcome.winner, points=outcome.points)


def _decided(play: Play) -> bool:
    flying = [side for side in SIDES if play.state.aloft(side)]
    return len(flying) < 2 and not any(missions.still_to_fly(play.fight, play.state, side) for side in flying)
