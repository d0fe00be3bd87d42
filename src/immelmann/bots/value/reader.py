"""How a game's states become `Positions`. This is the class that a game fills in to be given a value."""

import random
from collections.abc import Iterable, Mapping
from typing import ClassVar, Generic

import numpy as np

from immelmann.bots.facts import Config, Plane, ScenarioFacts, State
from immelmann.bots.strength import Strength
from immelmann.bots.value.positions import Positions
from immelmann.core.arrays import Floats
from immelmann.core.scenario import SIDES

Odds = Mapping[str, Floats]
"""For each aircraft that is fired on, this has a row for each position, with the chances of 0, 1, 2 and more
hits."""


class PositionReader(Generic[Config, State, Plane]):
    """Reads the positions of one scenario. As it stands it serves any game, and a subclass adds to it.

    One object serves every game of a scenario, so it must remember nothing of any. It may read a secret,
    since a bot gives it only states that are imagined from a view. Any change to what it measures, or to the
    inputs that it adds, calls for new weights.

    The measures of the whole are `lead`, which is the Allies' and counts what is sure to be scored, the
    `margin` that a win needs, and `turns_left`, which is 0 once no move is left. Those of each aircraft are
    listed in `measure`.
    """

    level: ClassVar[int] = 500
    """A difference in height of this much, in the game's units, is a clear advantage."""

    stride: ClassVar[int] = 9
    """A usual move covers so many hexes or squares."""

    def __init__(self, facts: ScenarioFacts[Config, State, Plane]) -> None:
        self.facts, self.config = facts, facts.config

    def read(self, state: State, strengths: Mapping[str, Strength]) -> Positions:
        """Return a state as a single position, given the strength of each aircraft that is aloft."""
        flights = [state.aloft(side) for side in SIDES]
        slots = {each.id: (side, n) for side in range(2) for n, each in enumerate(flights[side])}
        measured = {each: self.measure(state, state.planes[each], strengths[each]) for each in slots}
        names = list(next(iter(measured.values())))
        table = np.zeros((len(names), 2, max(map(len, flights)), 1))
        for aircraft, (side, number) in slots.items():
            table[:, side, number, 0] = [measured[aircraft][name] for name in names]
        doomed = sum(strengths[each].doom * (1 - 2 * side) for each, (side, _) in slots.items())
        position = Positions(1, slots, dict(zip(names, table, strict=True)))
        lead = self.facts.allied_lead(state) - doomed
        return position.changed(lead=lead, margin=self.facts.margin, turns_left=self.turns_left(state))

    def turns_left(self, state: State) -> float:
        """Return the turns of the usual length in which moves are still to be made."""
        return self.facts.turns_left(state)

    def measure(self, state: State, plane: Plane, strength: Strength) -> dict[str, float]:
        """Return the measures of an aircraft that is aloft. A game may change them, and add its own.

        `climbed` is the height gained that does not yet show in its altitude. `fled` is 1 only in a what-if
        in which it has left with no mission done, and `struck` is the hits that a what-if has given it.
        `at_stake` is the points that its mission can still bring, of which it has `carried` some and need
        only get home. It earns the rest at its goal.
        """
        speed, turn, climb = strength.handling
        return {
            "aloft": 1,
            "column": plane.at[0],
            "row": plane.at[1],
            "facing": plane.facing,
            "altitude": plane.altitude,
            "climbed": 0,
            "speed": plane.speed,
            "life": strength.life[0],
            "fire": strength.fire,
            "doom": strength.doom,
            "speed_rating": np.log(speed),
            "turn_rating": np.log(turn),
            "climb_rating": np.log(climb),
            "has_moved": self.facts.has_moved(state, plane.id),
            "moves_next": plane.id in state.asked,
            "fled": 0,
            "struck": 0,
            "at_stake": 0,
            "carried": 0,
            "goal_column": 0,
            "goal_row": 0,
        }

    def after_hits(self, positions: Positions, aircraft: str, hits: Floats) -> Positions:
        """Return the positions with whatever else these hits do to an aircraft, such as slow it.

        Its `life` and the `lead` are changed already. The hits may be fractions.
        """
        return positions

    def silenced(self, positions: Positions, aircraft: str) -> Positions:
        """Return the positions with all of an aircraft's guns out of action."""
        return positions.with_aircraft(aircraft, fire=0)

    def shots_due(self, state: State) -> Odds:
        """Return the odds of the fire that comes before the next move, for a state that waits on fire."""
        return {}

    def aircraft_inputs(self, measures: Mapping[str, Floats]) -> Iterable[Floats]:
        """Yield the game's own inputs for each aircraft, shaped like its measures and mostly within ±2."""
        return ()

    def pair_inputs(self, own: Mapping[str, Floats], other: Mapping[str, Floats]) -> Iterable[Floats]:
        """Yield the game's own inputs for each aircraft against each enemy, whose measures broadcast."""
        return ()

    def varied(self, state: State, rng: random.Random) -> State:
        """Return a first state for training, with changes that no scenario can ask for, such as a lead."""
        return state
