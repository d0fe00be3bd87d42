"""What the learned value is told of each aircraft's mission, and of its way off the board afterwards."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from immelmann.bots.games.richthofen import routes
from immelmann.bots.games.richthofen.mission_measures import A_CIRCLE
from immelmann.core.arrays import Floats
from immelmann.core.scoring import FOR_ONE_LEFT

_OF_A_MISSION, _OF_LEAVING = 19, 4  # These are the numbers of inputs.


def mission_inputs(measures: Mapping[str, Floats], pace: int) -> Iterator[Any]:
    """Yield the inputs. Most fights have no mission, and theirs are all 0."""
    yield from _of_a_mission(measures, pace) if measures["at_stake"].any() else [0.0] * _OF_A_MISSION
    yield from _of_leaving(measures, pace) if measures["may_leave"].any() else [0.0] * _OF_LEAVING


def _longest_move(measures: Mapping[str, Floats], pace: int) -> Floats:
    """Return the most MP that the next move can have, in a dive if that gives more."""
    fastest = np.minimum(measures["top_speed"], measures["speed"] + 2) / pace
    dive = np.minimum(measures["dive"] / pace, measures["altitude"] - 50)
    longest: Floats = np.maximum(
        fastest, np.minimum(fastest, measures["dive_speed"] / pace) + np.ceil(dive / 100)
    )
    return longest


def _of_a_mission(measures: Mapping[str, Floats], pace: int) -> Iterator[Any]:
    flies, at_work = measures["at_stake"] > 0, (measures["at_stake"] > 0) & (measures["to_do"] > 0)
    yield from (
        flies * measures[name] for name in ("photographs", "strafing", "bombing", "balloons", "to_do")
    )
    above = at_work * (measures["altitude"] - measures["goal_altitude"]) / 250
    yield from (np.minimum(np.maximum(each, 0), 2) for each in (above, -above))
    on_the_trench = at_work * (measures["row"] == measures["goal_row"])
    yield from (on_the_trench, on_the_trench * (above <= 0) * (measures["approach"] <= 1))
    yield measures["balloons"] * measures["goal_altitude"] / 500

    top, second_pass = np.maximum(1, measures["top_speed"]), measures["goal_speed"]
    # Damage may have made it too slow to repeat its pass.
    can_repeat = top >= second_pass
    reach = np.where(
        second_pass > 0, second_pass / pace, np.where(at_work, top / pace, _longest_move(measures, pace))
    )
    yield from (
        (second_pass > 0) * can_repeat,
        (second_pass > 0) * np.minimum(2, top - second_pass) * can_repeat,
    )
    yield flies * np.minimum(2, measures["approach"] / top / 2)
    yield flies * can_repeat * (1 + np.tanh((reach + 0.5 - measures["approach"]) / 1.5)) / 2
    turns = flies * (measures["to_go"] + A_CIRCLE * ~can_repeat) / top
    yield from (np.minimum(3, turns / 4), flies * np.tanh((measures["turns_left"] - turns) / 2))
    fire = (measures["fire"] * measures["aloft"]).sum(axis=1)[::-1, None]
    lasts = (1 + measures["life"]) / (1 + fire * turns)
    yield from (flies * np.tanh(np.log(lasts)), flies * np.tanh((measures["life"] - fire * turns) / 8))
    yield flies / (1 + turns)


def _of_leaving(measures: Mapping[str, Floats], pace: int) -> Iterator[Floats]:
    """R19: once a side has flown a mission, it may leave by any edge and keep its lead."""
    may_leave, pose = (
        measures["may_leave"],
        (measures[name].astype(np.intp) for name in ("column", "row", "facing")),
    )
    far = np.minimum(30, routes.to_an_edge()[tuple(pose)])
    next_move = (1 + np.tanh((_longest_move(measures, pace) + 0.5 - far) / 1.5)) / 2
    lead = measures["lead"] * np.array([1, -1]).reshape(2, 1, 1) - FOR_ONE_LEFT * (
        1 - measures["mission_done"]
    )
    yield from (
        may_leave,
        may_leave * far / 12,
        may_leave * next_move,
        may_leave * next_move * np.tanh(lead / 3),
    )
