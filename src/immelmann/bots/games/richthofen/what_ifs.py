"""The positions that follow from the ends of a move, and from the shots that are then rolled."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.bots.games.richthofen.move_grid import Ends
from immelmann.bots.games.richthofen.reader import RichthofenReader
from immelmann.bots.strength import ENOUGH_BURSTS
from immelmann.bots.value.learned import LearnedValue, rounded
from immelmann.bots.value.positions import Positions
from immelmann.core.arrays import Floats, Ints
from immelmann.core.scenario import enemy_of
from immelmann.core.state import BasePlane
from immelmann.rules.richthofen.state import Plane, State

# R14: a gun that has just fired may jam, and is often held. Its hits count for so much less.
_HOT_ATTACK, _HOT_DEFENCE = 0.3, 0.5


class Outcomes(NamedTuple):
    """Each way that the dice can fall after some moves, with the index of its move and with its chance."""

    positions: Positions
    source: Ints
    weight: Floats

    def mean(self, figures: Floats) -> Floats:
        """Return the mean for each move, given a figure for each outcome."""
        return rounded(np.bincount(self.source, self.weight * figures).astype(np.float64))


def moved(reader: RichthofenReader, positions: Positions, mover: str, ends: Ends) -> Positions:
    """Return the positions once the mover has flown to these ends. `rolled` adds the enemies' options."""
    positions = reader.without_options(positions, mover)
    measures = {**positions.measures, "lined_up": np.zeros((*positions.measures["aloft"].shape[:2], 1))}
    return positions._replace(measures=measures).with_aircraft(
        mover,
        column=ends.column,
        row=ends.row,
        altitude=ends.altitude,
        facing=ends.facing,
        speed=ends.speed * reader.facts.pace,
        has_moved=1,
        moves_next=0,
    )


def rolled(
    value: LearnedValue,
    state: State,
    positions: Positions,
    mover: Plane,
    ends: Ends,
    targets: Sequence[BasePlane],
    lined_up: Mapping[str, float],
    bands: int,
) -> Outcomes:
    """Return the outcomes of the fire that these ends give and draw, with that which is `lined_up` already.

    The enemies' options are found afterwards, since the hits may slow either aircraft.
    """
    reader = value.reader
    assert isinstance(reader, RichthofenReader)
    hits, harm = ends.hits * (1 - _HOT_ATTACK * positions.of(mover.id, "fired")), ends.harm
    for each in targets:
        # Where there are several enemies, an end does not say whose fire it draws.
        cool = 1 - positions.of(each.id, "fired")
        if len(targets) == 1:
            harm = harm * (1 - _HOT_DEFENCE * (1 - cool))
        positions = positions.with_aircraft(each.id, fired=cool * (harm > 0) if len(targets) == 1 else 0)
    expected = {each.id: hits * (ends.target == number) for number, each in enumerate(targets)}
    expected[mover.id] = harm
    for aircraft, due in lined_up.items():
        expected[aircraft] = expected.get(aircraft, np.zeros(len(ends.row))) + due
    odds = {aircraft: reader.odds_of(each) for aircraft, each in expected.items() if each.any()}
    after, source, weight = value.rolled(_fired(reader, positions, mover, ends), odds, bands)
    if reader.config.segments_to_come(state) != 0:
        then = replace(state, segment=state.segment + 1)
        for enemy in state.aloft(enemy_of(mover.side)):
            after = reader.with_options(after, then, enemy, mover)
    return Outcomes(after, source, weight)


def _fired(reader: RichthofenReader, positions: Positions, mover: Plane, ends: Ends) -> Positions:
    """Return the positions with a box of ammunition spent on each shot, unless it may be the rear gun's."""
    fires = ends.hits > 0
    if reader.config.cards[mover.id].two_seater or not fires.any():
        return positions.with_aircraft(mover.id, fired=fires)
    before = positions.of(mover.id, "ammo")
    ammo = np.maximum(0, before - fires / reader.facts.pace)
    share = np.minimum(ammo, ENOUGH_BURSTS) / np.clip(before, 0.1, ENOUGH_BURSTS)
    guns = positions.of(mover.id, "front_guns") * (ammo > 0)
    fire = positions.of(mover.id, "fire") * share
    return positions.with_aircraft(mover.id, fired=fires, ammo=ammo, front_guns=guns, fire=fire)
