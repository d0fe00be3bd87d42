"""A player gives orders to the aircraft of his seat, and may take them back."""

from immelmann.hosting.errors import WrongMoment
from immelmann.hosting.seats import Caller


def give(caller: Caller, aircraft: str, decision: str | int, order: str) -> None:
    """Play and store an order for the decision with this id.

    An exact repeat does nothing, so a player who has had no answer can safely send his order again.
    """
    game = caller.game_for(aircraft)
    given = [
        step.order for step in game.record.steps if (step.aircraft, step.decision) == (aircraft, decision)
    ]
    if decision != game.decision_id(aircraft):
        if order not in given:
            raise WrongMoment(
                "stale_decision", "that decision is not open; fetch the view for the one that is"
            )
    elif order not in given[-1:]:
        with caller.changing() as hosted:
            hosted.clocks.check_order(aircraft, order)
            game.play(aircraft, order)


def undo(caller: Caller, aircraft: str) -> None:
    """Take back an aircraft's last order, and whatever followed it."""
    with caller.changing() as hosted:
        caller.game_for(aircraft).undo(aircraft)
        hosted.clocks.resume_after_undo()
