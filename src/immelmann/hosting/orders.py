"""A player gives orders to the aircraft of his seat, and may take them back."""

from immelmann.core.engine import WITHDRAW
from immelmann.game.game import Game, readable
from immelmann.hosting.errors import NotAllowed, WrongMoment
from immelmann.hosting.seats import Caller


def give(caller: Caller, aircraft: str, decision: str | int, order: str) -> None:
    """Play and store an order for the decision with this id.

    An exact repeat does nothing, so a player who has had no answer can safely send his order again.
    """
    game = caller.game_for(aircraft)
    given = _orders_given(game, aircraft, decision)
    if decision != game.decision_id(aircraft):
        if order not in given:
            raise _stale()
    elif order not in given[-1:]:
        with caller.changing() as hosted:
            hosted.clocks.check_order(aircraft, order)
            game.play(aircraft, order)


def _orders_given(game: Game, aircraft: str, decision: str | int) -> list[str | None]:
    """Return the orders that have been given for a decision, apart from any that were withdrawn."""
    given: list[str | None] = []
    for each in game.record.steps:
        if (each.aircraft, each.decision) == (aircraft, decision):
            given.append(each.order)
        elif each.action == WITHDRAW and aircraft in each.details["aircraft"]:
            given.clear()
    return given


def step(caller: Caller, aircraft: str, decision: str | None, order: str) -> None:
    """Play and store part of a move, in a game whose rules let nobody take such a part back."""
    game = caller.game_for(aircraft)
    if decision not in (None, game.decision_id(aircraft)):
        raise _stale()
    with caller.changing() as hosted:
        hosted.clocks.check_order(aircraft, order)
        game.act("step", aircraft=aircraft, order=readable(order))


def _stale() -> WrongMoment:
    return WrongMoment("stale_decision", "that decision is not open; fetch the view for the one that is")


def undo(caller: Caller, aircraft: str) -> None:
    """Take back an aircraft's last order, and whatever followed it."""
    if caller.hosted.career_id:
        raise NotAllowed("no_undo", "nothing is taken back on a career's sortie")
    if caller.hosted.correspondence:
        raise NotAllowed("no_undo", "nothing is taken back by correspondence, since the next player is told")
    with caller.changing() as hosted:
        caller.game_for(aircraft).undo(aircraft)
        hosted.clocks.resume_after_undo()
