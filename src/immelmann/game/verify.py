"""Checks a record by playing it again. Nothing else judges an old order."""

from itertools import zip_longest

from immelmann.core.data import plain
from immelmann.core.dice import seed_hash
from immelmann.game.create import begin
from immelmann.game.game import Game
from immelmann.game.history import as_it_was
from immelmann.game.record import NOTICE, PLAYED_ON, Step


def first_difference(game: Game) -> str | None:
    record = game.record
    if seed_hash(record.seed) != record.seed_hash:
        return "the seed does not match the hash shown at the start"
    played_on = record.steps[0].action == PLAYED_ON
    again = as_it_was(game, 0) if played_on else begin(game.setup, record.seed, record.steps[0].typed)
    for number, step in enumerate(record.steps):
        cause = f"{step.aircraft}: {step.order}" if step.order else step.action or "the start"
        try:
            if number and step.action == NOTICE:
                again.announce(**step.details)
            elif number and step.action:
                again.act(step.action, **step.details)
            elif number:
                again.play(str(step.aircraft), str(step.order), step.typed)
        except (ValueError, TypeError) as refusal:
            return f"step {number} ({cause}) is refused: {refusal}"
        if difference := _compare(step, again.record.steps[-1]):
            return f"step {number} ({cause}) records {difference}"
    return None


def _compare(step: Step, redone: Step) -> str | None:
    if step.rolls != redone.rolls:
        recorded, rolled = ([roll.value for roll in each.rolls] for each in (step, redone))
        return f"the dice {recorded}, but they roll as {rolled}"
    for told, due in zip_longest(step.events, redone.events):
        if plain(told) != plain(due):
            return f"{told and told.text!r}, but the rules give {due and due.text!r}"
    if (step.state, step.drawn, step.queue) != (redone.state, redone.drawn, redone.queue):
        return "another position than the rules give"
    return None
