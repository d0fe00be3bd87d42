"""H1: wingmen follow a leader in place of rolling for order."""

from collections.abc import Collection
from dataclasses import replace

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.slots import Slot
from immelmann.core.squares import Square
from immelmann.core.standing_orders import StandingOrder
from immelmann.core.state import AircraftId
from immelmann.core.variants import Variant, wrap
from immelmann.rules.patrol import groups, movement, sequence, tailing
from immelmann.rules.patrol.gunnery import SQUARE
from immelmann.rules.patrol.maneuvers import Leg
from immelmann.rules.patrol.parts import GameConfig, Parts, Phase, Transition
from immelmann.rules.patrol.split_moves import FlownManeuver, ManeuverJudge
from immelmann.rules.patrol.state import Opening, Plane, State
from immelmann.rules.patrol.tables.moves import Moves
from immelmann.rules.patrol.tables.trust import fits_tables

LEADERS: Slot[dict[str, str]] = Slot("leaders", dict[AircraftId, AircraftId], {}, on=State)
"""This gives each wingman's leader in this turn."""

ADRIFT: Slot[tuple[str, ...]] = Slot("adrift", tuple[AircraftId, ...], (), on=State)
"""These wingmen have not repeated their leader's maneuver in this turn."""

LEADER: Slot[str | None] = Slot("leader", AircraftId | None, None, on=Plane)
"""An aircraft is in formation with this leader, from turn to turn until it breaks."""

BROKE: Slot[dict[str, int]] = Slot("broke", dict[AircraftId, int], {}, on=Plane)
"""This gives the turn in which an aircraft last broke from each leader."""

ABOUT = Variant(
    "formation",
    "Formation flying",
    "A wingman within 500 ft of a friend's tail may repeat his maneuver and move with him.",
    "The Indy Squadron",
    slots=(LEADERS, ADRIFT, LEADER, BROKE),
)
ZONE = 500
PREVIEW_DEFAULTS = {"breaks_formation": False}


def _wingmen(state: State, leader: str) -> list[str]:
    return [each for each in state.planes if LEADERS.get(state).get(each) == leader]


def _leaders_opening(state: State, aircraft: str) -> Opening | None:
    return state.openings.get(LEADERS.get(state).get(aircraft, ""))


class Forming(tailing.Declaring):
    """Asks each pilot who could follow a leader whether he does, one at a time in scenario order."""

    name = "formation"
    rule = "H1"

    def refusal(self, config: GameConfig, state: State, plane: Plane, other: Plane) -> str | None:
        if other.side != plane.side or other.id == plane.id:
            return "a leader must be a friend"
        if plane.id in state.quarries:
            return "he may not follow a leader while he is tailing"
        if plane.id in LEADERS.get(state).values():
            return "he may not follow while he is leading"
        if other.id in LEADERS.get(state):
            return f"{config.name(other.id)} is a wingman, and nobody may follow one"
        if BROKE.get(plane).get(other.id) == state.turn - 1:
            return f"he broke formation with {config.name(other.id)} last turn"
        return tailing.why_not_follow(config, plane, other, ZONE)

    def open(self, transition: Transition) -> None:
        self._ask_next(transition, 0)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        super().take(transition, aircraft, order)
        self.excused(transition, aircraft)

    def excused(self, transition: Transition, aircraft: str) -> None:
        self._ask_next(transition, list(transition.state.planes).index(aircraft) + 1)

    def _ask_next(self, transition: Transition, start: int) -> None:
        """Ask the first aircraft that could declare, from this place in scenario order on."""
        config, state = transition.config, transition.state
        rest = list(state.planes.values())[start:]
        transition.update(asked=tuple(e.id for e in rest if self.could_declare(config, state, e))[:1])

    def follow(self, transition: Transition, aircraft: str, other: str) -> None:
        transition.state = LEADERS.put(transition.state, LEADERS.get(transition.state) | {aircraft: other})
        text = f"{transition.name(aircraft)} flies in formation on {transition.name(other)}."
        transition.log("formation", "H1", text, aircraft, leader=other)

    def close(self, transition: Transition) -> None:
        tailing.break_rings(transition)
        state = transition.state
        for plane in state.aloft():
            old, new = LEADER.get(plane), LEADERS.get(state).get(plane.id)
            if old and new != old:
                why = f"stops following {transition.name(old)}"
                _break(transition, plane, old, why if state.planes[old].aloft else None)
            if new:
                transition.put(LEADER.put(transition.state.planes[plane.id], new))


class FormationGroups(groups.Groups):
    """Puts wingmen straight after their leader, and their own tailers after his.

    A wingman who is adrift has no maneuver left to fly, and finishes last of the formation.
    """

    def followed(self, state: State) -> dict[str, str]:
        return super().followed(state) | LEADERS.get(state)

    def release(self, state: State, followers: Collection[str]) -> State:
        leaders = {each: leader for each, leader in LEADERS.get(state).items() if each not in followers}
        return LEADERS.put(super().release(state, followers), leaders)

    def maneuvering_order(self, state: State, aircraft: str) -> list[str]:
        leader, *tailers = super().maneuvering_order(state, aircraft)
        wingmen = _wingmen(state, aircraft)
        for wingman in wingmen:
            tailers += super().maneuvering_order(state, wingman)[1:]
        return [leader, *(each for each in wingmen if each not in ADRIFT.get(state)), *tailers]

    def finishing_order(self, state: State, aircraft: str) -> list[str]:
        formation = [aircraft, *sorted(_wingmen(state, aircraft), key=lambda each: each in ADRIFT.get(state))]
        before: list[str] = []
        after: list[str] = []
        for each in formation:
            order = super().finishing_order(state, each)
            before += order[: order.index(each)]
            after += order[order.index(each) + 1 :]
        return [*before, *formation, *after]


class Repeating(ManeuverJudge):
    """Judges a wingman's maneuver, which must be the one that his leader has flown."""

    rule = "H1"
    leaders: Opening

    def check_card(self, form: Leg) -> None:
        if self.pattern(form) != self.leaders.form:
            reason = f"a wingman repeats his leader's {self.leaders.card}, at its size and side"
            raise IllegalOrder("H1", reason)
        super().check_card(form)


class TailedWingman(ManeuverJudge):
    """Judges the card that a tailed wingman has hidden. He must fly it, whether it repeats or not."""

    leaders: Opening

    def describe(self, flown: FlownManeuver) -> Json:
        return super().describe(flown) | {"breaks_formation": flown.opening.form != self.leaders.form}


@fits_tables
class WingmanMoves(Moves):
    """Implements `core.moves.WingmanMoves`. It refuses no move."""

    leader: Plane

    def formation(self, altitude: int) -> set[Square]:
        (column, row), steps = self.leader.at, range(-ZONE // SQUARE, ZONE // SQUARE + 1)
        near = ((column + east, row + south) for east in steps for south in steps)
        ends = (self.ending(at, self.plane.facing, altitude, self.plane.speed) for at in near)
        return {end.at for end in ends if tailing.on_the_tail(end, self.leader, ZONE)}


class FormationMovement(movement.Movement):
    """Has each wingman repeat his leader's maneuver, or break formation if he does not."""

    def moves(self, config: GameConfig, state: State, aircraft: str) -> Moves:
        moves, leader = super().moves(config, state, aircraft), LEADERS.get(state).get(aircraft)
        if not leader or aircraft in ADRIFT.get(state):
            return moves
        return wrap(moves, WingmanMoves, leader=state.planes[leader])

    def maneuvers(self, config: GameConfig, state: State, plane: Plane) -> ManeuverJudge:
        judge, opening = super().maneuvers(config, state, plane), _leaders_opening(state, plane.id)
        if not opening:
            return judge
        if plane.id in state.hidden:
            return wrap(judge, TailedWingman, leaders=opening)
        return wrap(judge, Repeating, leaders=opening, picks=[opening.card], verb="repeats")

    def play_if_forced(self, transition: Transition, plane: Plane) -> None:
        state, opening = transition.state, _leaders_opening(transition.state, plane.id)
        if opening and state.task == "maneuver" and not any(self.maneuvers(transition.config, state, plane)):
            transition.excuse(plane.id)
            _go_adrift(transition, plane.id, f"cannot repeat the {opening.card}")
        else:
            super().play_if_forced(transition, plane)
            _check_repeats(transition)

    def proceed(self, transition: Transition) -> bool:
        _check_repeats(transition)
        return super().proceed(transition)

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        preview, leader = super().preview(config, state, aircraft, order), LEADERS.get(state).get(aircraft)
        if leader and state.task == "move" and "breaks_formation" in preview:
            end = self.moves(config, state, aircraft).judge(order).plane
            preview["breaks_formation"] = not tailing.on_the_tail(end, state.planes[leader], ZONE)
        return preview


def _check_repeats(transition: Transition) -> None:
    """Set adrift any wingman who has just flown another maneuver than his leader's."""
    state = transition.state
    for wingman in LEADERS.get(state):
        own, leaders = state.openings.get(wingman), _leaders_opening(state, wingman)
        if own and leaders and own.form != leaders.form and wingman not in ADRIFT.get(state):
            _go_adrift(transition, wingman, f"does not repeat the {leaders.card}")


def _go_adrift(transition: Transition, wingman: str, why: str) -> None:
    transition.state = ADRIFT.put(transition.state, (*ADRIFT.get(transition.state), wingman))
    text = f"{transition.name(wingman)} {why}, and breaks formation."
    transition.log("break", "H1", text, wingman, leader=LEADERS.get(transition.state)[wingman])


class FormationCheck(Phase):
    """Once all have moved, breaks each wingman who has not kept his place."""

    name = "station"

    def open(self, transition: Transition) -> None:
        state = transition.state
        for plane in state.aloft():
            leader = LEADER.get(plane)
            if leader and (plane.id in ADRIFT.get(state) or plane.id not in LEADERS.get(state)):
                _break(transition, plane, leader, None)
            elif leader and not tailing.on_the_tail(plane, state.planes[leader], ZONE):
                _break(transition, plane, leader, f"does not end close behind {transition.name(leader)}")


class FormationSequence(sequence.Sequence):
    """Forgets the turn's formations, which must be declared again in the next."""

    def end_round(self, transition: Transition) -> bool:
        if goes_on := super().end_round(transition):
            transition.state = ADRIFT.put(LEADERS.put(transition.state, {}), ())
        return goes_on


def _break(transition: Transition, plane: Plane, leader: str, why: str | None) -> None:
    """Record that a wingman has broken formation. Log why, unless the log already shows that."""
    transition.put(BROKE.put(LEADER.put(plane, None), BROKE.get(plane) | {leader: transition.state.turn}))
    if why:
        text = f"{transition.name(plane.id)} {why}, and so breaks formation."
        transition.log("break", "H1", text, plane.id, leader=leader)


@fits_tables
def leaders_quarry(
    config: GameConfig, state: State, firer: str, target: str, pilot: bool
) -> IllegalOrder | None:
    """Forbid a wingman and his observer to fire on an aircraft that their leader is tailing."""
    if firer not in ADRIFT.get(state) and state.quarries.get(LEADERS.get(state).get(firer, "")) == target:
        reason = f"a wingman may not fire on {config.name(target)}, which his leader is tailing"
        return IllegalOrder("H1", reason)
    return None


def _keep_formation(config: GameConfig, state: State, aircraft: str) -> str | None:
    if state.phase != Forming.name:
        return None
    orders = list(config.phase(state).orders(config, state, aircraft))
    same_leader = f"{Forming.name} {LEADER.get(state.planes[aircraft])}"
    return same_leader if same_leader in orders else orders[0]


def _fly_alone(config: GameConfig, state: State, aircraft: str) -> str | None:
    return "none" if state.phase == Forming.name else None


_STANDING_ORDERS = (
    StandingOrder(
        "keep-formation",
        "Formation",
        "Fly in formation if I can",
        "Follow my present leader, or else any friend whom I may.",
        _keep_formation,
    ),
    StandingOrder("fly-alone", "Formation", "Fly alone", "I follow no leader.", _fly_alone),
)


def apply(parts: Parts, charts: Charts) -> Parts:
    parts = parts.with_phase(Forming(), after="tail").with_phase(FormationCheck(), after="move")
    return replace(
        parts.wrap_phase("move", FormationMovement),
        groups=wrap(parts.groups, FormationGroups),
        sequence=wrap(parts.sequence, FormationSequence),
        attack_restrictions=(*parts.attack_restrictions, leaders_quarry),
        standing_orders=(*parts.standing_orders, *_STANDING_ORDERS),
    )
