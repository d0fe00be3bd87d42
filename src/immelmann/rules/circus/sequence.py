"""The sequence of play (C2), and the end of the game (C13)."""

from immelmann.core.parts import BasePhase, BaseSequence
from immelmann.core.scenario import SIDES
from immelmann.rules.circus import missions
from immelmann.rules.circus.parts import GameConfig, Transition
from immelmann.rules.circus.state import State

AnyPhase = BasePhase[GameConfig, State, Transition]


class Sequence(BaseSequence[GameConfig, State, Transition]):
    """The last turn's moves are followed by a closing round, which has only sighting and fire."""

    rule = "C2"
    end_rule = "C13"

    def begin_round(self, transition: Transition) -> None:
        if transition.state.closing:
            transition.log("turn", "C2", "Last shots.")
        else:
            super().begin_round(transition)

    def ends_before(self, config: GameConfig, state: State, phase: AnyPhase) -> bool:
        if state.closing and phase.decision == "plot":
            return True
        flying = [side for side in SIDES if state.aloft(side)]
        return len(flying) < 2 and not any(missions.has_mission_left(config, state, side) for side in flying)

    def end_round(self, transition: Transition) -> bool:
        if not super().end_round(transition):
            transition.update(closing=True)
        return True
