"""The sequence of play (P2), and the end of the game (P17)."""

from immelmann.core.parts import BaseSequence
from immelmann.rules.patrol import going_home
from immelmann.rules.patrol.parts import GameConfig, Transition
from immelmann.rules.patrol.state import State


class Sequence(BaseSequence[GameConfig, State, Transition]):
    rule = "P2"
    end_rule = "P17"

    def end_round(self, transition: Transition) -> bool:
        """Forget the turn's order of movement, tailings and cards, if another turn follows."""
        if not super().end_round(transition):
            return False
        transition.update(moved_before=transition.state.moved, task="move", moved=(), order=(), sealed={})
        transition.update(
            quarries={}, hand_sizes={}, hidden={}, hands={}, openings={}, matched=(), reversed=()
        )
        transition.update(leaders={}, adrift=(), bound=None)
        return True

    def end_game(self, transition: Transition) -> None:
        super().end_game(transition)
        going_home.roll_fates(transition)
