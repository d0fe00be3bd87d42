"""A pilot's rules of thumb, which are added to each candidate's learned chance when the ace ranks them.

They only steady the value in a duel, which it knows well. It knows missions and team fights less well, and
without them it would neither press a mission nor close on one. They are counted in hits.
"""

from functools import reduce

import numpy as np

from immelmann.bots.chances import sign
from immelmann.bots.evaluation import Evaluator
from immelmann.bots.games.richthofen import routes
from immelmann.bots.games.richthofen.mission_goals import Context, carriers, priorities
from immelmann.bots.games.richthofen.move_grid import Ends
from immelmann.bots.games.richthofen.reader import RichthofenReader
from immelmann.bots.games.richthofen.what_ifs import Outcomes
from immelmann.bots.value.learned import rounded
from immelmann.bots.value.positions import Positions
from immelmann.core.arrays import Floats
from immelmann.core.scenario import enemy_of
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.missions import photographs
from immelmann.rules.richthofen.state import Plane

# These turn the rules' total into a chance of winning: each is the chance that one hit is worth.
_IN_A_DUEL, _ON_A_MISSION, _IN_A_TEAM = 0.008, 0.016, 0.07
_ON_THE_LAST_MOVE = 0.0001  # The learned chance is then exact, so the rules only break ties.

_A_KILL, _OWN_LOSS = 4, 20  # These are the hits that a kill is worth, and that the aircraft's own loss costs.
_BY_OPTION = -0.25, -0.4, 0, 0.2, 0  # These weigh an enemy's `Options`, in the order of their fields.
_PATIENCE = 6  # Each point that a side is behind takes one part in so many from the weight of those options.
_LEAST_CAUTION = 0.3  # However far off a win is, they keep this share of their weight.
_COVER = 0.4  # Each friend draws off some of the enemy's fire, as in `Weights.cover`.

_NEAR = 7  # An end is far from the foremost enemy if it would take more MP than this to reach him.
# These are the cost of each further MP: from an enemy with a mission, from a fighter, and in an even duel.
_FROM_A_CARRIER, _FROM_A_FIGHTER, _IN_AN_EVEN_DUEL = 0.25, 0.1, 0.02
_TO_AN_EDGE = 0.15  # This is the cost of each MP to an edge, for an aircraft that would win by leaving.

# Each MP that a mission still needs costs so much. A fighter may do better to turn and fight.
_AN_MP = {"photographs": 0.5, "bombing": 0.4, "strafing": 0.3, "balloons": 0.12}
# These are counted in such MP: a point from strafing, a photograph, and a step off the mission's height.
# If a photograph counted for nothing, the aircraft would put off taking the first for ever.
_A_POINT, _A_PHOTOGRAPH, _A_STEP_OF_HEIGHT = 2.5, 5.0, 1.0


def foremost_enemy(context: Context) -> Plane:
    """Return the enemy who matters most to the missions, or else the nearest."""
    matters = priorities(context)
    return max(context.enemies, key=lambda each: matters.get(each.id, 1))


def adjustments(
    context: Context,
    reader: RichthofenReader,
    evaluator: Evaluator,
    now: Positions,
    ends: Ends,
    after: Outcomes,
) -> Floats:
    """Return what the rules of thumb add to the chance of each of these ends."""
    own, config, matters = context.own, context.config, priorities(context)
    foremost, caution = foremost_enemy(context), _caution(context, now)
    worth = evaluator.position(own, ends.column, ends.row, ends.altitude, foremost)
    moved = [each.id for each in context.state.aloft(own.side) if each.id not in context.state.asked]
    worth -= ends.harm + _OWN_LOSS * ends.risk
    for number, enemy in enumerate(context.state.aloft(enemy_of(own.side))):
        flies = after.positions.of(enemy.id, "aloft")
        shot = ends.hits * (ends.target == number) + _A_KILL * after.mean(1 - flies)
        worth += matters.get(enemy.id, 1) * shot
        names = reader.option_names[now.slots[enemy.id][1]]
        # He can attack only one aircraft, so a friend who is in his reach already is cover.
        feared = reduce(np.minimum, (_by_options(after.positions, each, names) for each in (own.id, *moved)))
        worth += caution * after.mean(flies * feared)
    if config.segments_to_come(context.state) == 0:
        return rounded(worth * _ON_THE_LAST_MOVE)
    worth += _for_its_task(context, now, foremost, ends, after)
    if len(now.slots) > 2:
        return rounded(worth * _IN_A_TEAM)
    return rounded(worth * (_ON_A_MISSION if config.objectives else _IN_A_DUEL))


def _by_options(positions: Positions, aircraft: str, names: list[str]) -> Floats:
    """Return what one enemy's options against an aircraft are worth to its side, which is mostly below 0."""
    options = zip(_BY_OPTION, names, strict=True)
    return np.asarray(sum(weight * positions.of(aircraft, name) for weight, name in options))


def _caution(context: Context, now: Positions) -> float:
    """Return what the enemies' options count for: less when a win is far off, and less among friends."""
    behind = -now.measures["lead"].item() * sign(context.own.side)
    urgency = max(
        behind / _PATIENCE, (behind + context.config.margin) / (now.measures["turns_left"].item() + 1)
    )
    friends = len(context.state.aloft(context.own.side)) - 1
    return float(np.clip(1 - urgency, _LEAST_CAUTION, 1)) / (1 + _COVER * friends)


def _for_its_task(context: Context, now: Positions, foremost: Plane, ends: Ends, after: Outcomes) -> Floats:
    """Return what the ends are worth for flying a mission, stopping one, leaving with a lead, or closing."""
    own, config = context.own, context.config
    measure = {name: now.of(own.id, name).item() for name in ("at_stake", "to_go", "top_speed", "may_leave")}
    if measure["at_stake"] and measure["to_go"] < measure["top_speed"] * (
        now.measures["turns_left"].item() + 1
    ):
        homeward = now.of(own.id, "to_do").item() == 0
        return _for_its_mission(now, own, after) + homeward * context.facts.edge_cost(
            own, ends.column, ends.row
        )
    mp = routes.mp_to_enter((ends.column, ends.row), ends.facing, foremost.at, range(6))
    apart: Floats = np.maximum(0.0, mp - _NEAR)
    below = np.maximum(0, foremost.altitude - ends.altitude) // board.HEIGHT_STEP
    if foremost.id in carriers(config, context.state, foremost.side):
        return -_FROM_A_CARRIER * (apart + below.astype(np.float64))
    lead = now.measures["lead"].item() * sign(own.side)
    lead_if_gone = lead - (0 if own.mission_done else config.parts.scoring.for_one_left)
    if measure["may_leave"] and lead_if_gone > config.margin:
        # Leaving must not be held back by the usual cost of the edge.
        cramped = context.facts.edge_cost(own, ends.column, ends.row)
        return cramped - _TO_AN_EDGE * routes.to_an_edge()[ends.column, ends.row, ends.facing]
    is_escort = now.measures["at_stake"][now.slots[own.id][0]].any()
    if lead > config.margin and not is_escort:
        return np.zeros(len(apart))
    if config.objectives or len(now.slots) > 2 or lead < -config.margin / 2:
        return -_FROM_A_FIGHTER * apart
    return -_IN_AN_EVEN_DUEL * apart


def _for_its_mission(now: Positions, own: Plane, after: Outcomes) -> Floats:
    def then(name: str) -> Floats:
        return after.positions.of(own.id, name)

    kind = next(each for each in _AN_MP if now.of(own.id, each).item())
    above = (then("altitude") - then("goal_altitude")) / board.HEIGHT_STEP * (then("to_do") > 0)
    # A strip of photographs and a second pass must be flown at one exact height.
    off = abs(above) if kind in ("photographs", "bombing") else np.maximum(0, above)
    to_go, at_stake = then("to_go") + _A_STEP_OF_HEIGHT * off, now.of(own.id, "at_stake")
    if kind == "strafing":
        gain = _A_POINT * board.COLUMNS * (now.of(own.id, "to_do") - then("to_do")) - to_go
    elif kind == "photographs":
        gain = _A_PHOTOGRAPH * photographs.HEXES * (now.of(own.id, "to_do") - then("to_do")) - to_go
    else:
        gain = -to_go
    finished = then("mission_done") > now.of(own.id, "mission_done")
    if_over = np.where(finished, at_stake / 2, -now.of(own.id, "to_go"))
    return _AN_MP[kind] * after.mean(np.where(then("at_stake") > 0, gain, if_over))
