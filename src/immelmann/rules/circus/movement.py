"""The two phases of movement: all plot in secret, and the plots are then flown together (C2, C7)."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder, quote
from immelmann.core.hexes import Hex
from immelmann.core.scenario import SIDES, enemy_of
from immelmann.core.sector import hold_sectors
from immelmann.rules.circus import board, fire, missions
from immelmann.rules.circus.notation import CLIMB, DIVE, LEVEL
from immelmann.rules.circus.parts import GameConfig, Phase, Transition
from immelmann.rules.circus.paths import (
    Move,
    Step,
    can_stay,
    judge,
    path_summary,
    sealed_move,
    settings,
    staying_plot,
)
from immelmann.rules.circus.state import Plane, State, Track
from immelmann.rules.circus.tables.moves import Moves

Poses = tuple[tuple[Hex, int], ...]
"""These are an aircraft's hex and facing at the start of its move, and then in each hex that it enters."""

WAYS = {"left": -1, "right": 1}


class Plotting(Phase):
    """Every aircraft writes its plot in secret. One that has only one possible plot is not asked."""

    name = "plot"
    decision = "plot"

    def plotters(self, state: State) -> list[str]:
        """Return the aircraft that plot in this phase."""
        return [plane.id for plane in state.aloft()]

    def open(self, transition: Transition) -> None:
        for aircraft in self.plotters(transition.state):
            if order := self._only_plot(transition.config, transition.state, aircraft):
                transition.seal(aircraft, order)
            else:
                transition.update(asked=(*transition.state.asked, aircraft))

    def _only_plot(self, config: GameConfig, state: State, aircraft: str) -> str | None:
        """Return the aircraft's plot if it has no choice.

        Each speed and pitch has its straight plot, so the slow listing is needed only if there is just one.
        """
        if len(list(islice(settings(config, state.planes[aircraft]), 2))) > 1:
            return None
        orders = list(islice(self.legal(config, state, aircraft, None, None), 2))
        return orders[0] if len(orders) == 1 else None

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        for results in Moves(config, state, aircraft):
            if speed in (None, results.speed) and altitude in (None, results.altitude):
                yield from map(results.order, range(len(results.column)))

    def quick_order(self, config: GameConfig, state: State, aircraft: str) -> str | None:
        plane = state.planes[aircraft]
        plot = staying_plot(config, plane, moves=2) or staying_plot(config, plane, moves=1)
        return str(plot) if plot else None

    def moves(self, config: GameConfig, state: State, aircraft: str) -> Moves:
        return Moves(config, state, aircraft)

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        return Moves(config, state, aircraft).preview(order)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        move = judge(transition.config, transition.state.planes[aircraft], order)
        transition.seal(aircraft, str(move.plot))


class Movement(Phase):
    """The plots are shown and flown, and then each contested hex is settled.

    A loser may be asked which way it turns.
    """

    name = "move"
    decision = "give-way"

    def open(self, transition: Transition) -> None:
        config, before = transition.config, transition.state
        for aircraft in before.sealed:
            plane = before.planes[aircraft]
            move = sealed_move(config, before, aircraft)
            entered = ((step.at, step.facing) for step in move.steps if step.step == "F")
            track = Track(((plane.at, plane.facing), *entered), move.steady)
            transition.put(move.plane)
            transition.update(sealed={}, tracks=transition.state.tracks | {aircraft: track})
            text = f"{config.name(aircraft)} {_describe(config, move)}."
            detail = f"{_place(move.plane)}: {move.plot}"
            data: Json = {"together": True, "start": plane.position()} | move.summary()
            del data["status"]
            transition.log("move", "C6", text, aircraft, reveals=True, detail=detail, **data)
        for plane in (transition.state.planes[each] for each in before.sealed):
            if plane.status == "left":
                missions.take_photographs(transition, plane.id)
                transition.change(plane.id, home=board.faces_own_edge(plane.at, plane.facing, plane.side))
                done = missions.brought_home(transition.state.planes[plane.id])
                how = f"takes {config.its(plane.id)} photographs home" if done else "leaves the fight"
                transition.log("left", "C13", f"{config.name(plane.id)} {how}.", plane.id)

    def proceed(self, transition: Transition) -> bool:
        while not transition.state.asked:
            if transition.state.losers:
                _turn_away(transition, transition.state.losers[0])
            elif rivals := _first_contest(transition.state):
                _contest(transition, rivals)
            else:
                return True
        return False

    def close(self, transition: Transition) -> None:
        for plane in transition.state.aloft():
            missions.take_photographs(transition, plane.id)
        transition.update(tracks={})
        if all(transition.state.aloft(side) for side in SIDES):
            hold_sectors(transition, transition.config.sectors, "C13")

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        return iter(_ways_out(config, state, aircraft))

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        way, poses = _read(config, state, aircraft, order)
        plane = replace(state.planes[aircraft], at=poses[-1][0], facing=poses[-1][1])
        shots = fire.next_shots(config, state, plane, state.aloft(enemy_of(plane.side)))
        flown = {"from": list(poses[0][0]), "path": _path(poses)}
        return plane.preview(way) | flown | {"only_exit_next": not can_stay(config, plane)} | shots

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        way, poses = _read(transition.config, transition.state, aircraft, order)
        _give_way(transition, aircraft, poses, f"turns away to the {way}")


def _describe(config: GameConfig, move: Move) -> str:
    """Return the log's words for a move, which go on from the aircraft's name."""
    plane = move.plane
    if move.plot.exits:
        return "flies off the board"
    height, turning = f"{plane.altitude:,} ft", _turning(move)
    if move.plot.pitch == LEVEL:
        return f"{turning or 'flies level'} at {height}"
    pitching = f"{'dives' if move.plot.pitch == DIVE else 'climbs'} to {height}"
    if move.plot.pitch == CLIMB and plane.steps:
        steps = config.cards[plane.id].ratings.climb_steps
        pitching = f"climbs from {height}, step {plane.steps} of {steps} to the next level"
    return f"{turning} and {pitching}" if turning else pitching


def _turning(move: Move) -> str | None:
    """Return the log's words for the turns of a move, or None if it is straight."""
    ways = {step.step for step in move.steps} & {"L", "R"}
    if len(ways) == 2:
        return "weaves"
    if not ways:
        return None
    return "turns left" if "L" in ways else "turns right"


def _place(plane: Plane) -> str:
    return f"To hex {hexes.label(plane.at)}, heading {board.ROSE[plane.facing]}"


def _first_contest(state: State) -> list[Plane]:
    """Return the aircraft in the first hex and level that holds more than one, if there is any."""
    crowd = Counter((plane.at, plane.altitude) for plane in state.aloft())
    contested = next((place for place, number in crowd.items() if number > 1), None)
    return [plane for plane in state.aloft() if (plane.at, plane.altitude) == contested]


def _contest(transition: Transition, rivals: list[Plane]) -> None:
    """Throw a die for each rival. All who tie are down, and the highest of the rest takes the hex (C7)."""
    dice = {plane.id: transition.dice.roll() for plane in rivals}
    tied = [each for each, die in dice.items() if list(dice.values()).count(die) > 1]
    winner = max((each for each in dice if each not in tied), key=dice.__getitem__, default=None)
    throws = ", ".join(f"{transition.name(each)} {die}" for each, die in dice.items())
    result = f"{transition.name(winner)} takes it" if winner else "nobody gives way"
    text = f"Hex {hexes.label(rivals[0].at)} is contested, and {result}."
    detail = f"Rolled: {throws}. The highest takes the hex, and all who tie collide."
    data: Json = {"at": list(rivals[0].at), "rivals": list(dice), "winner": winner}
    transition.log("contest", "C7", text, detail=detail, dice=list(dice.values()), **data)
    for aircraft in tied:
        transition.down(aircraft, "C7", "collides, and is down")
    transition.update(losers=tuple(each for each in dice if each not in (*tied, winner)))


def _is_free(state: State, aircraft: str, at: Hex) -> bool:
    """Return whether a hex is on the board, and holds nobody at this aircraft's level."""
    place = at, state.planes[aircraft].altitude
    return board.holds(at) and not any((each.at, each.altitude) == place for each in state.aloft())


def _ways_out(config: GameConfig, state: State, aircraft: str) -> dict[str, Poses]:
    """Return each way that a loser may turn, with the track that it would then fly (C7)."""
    poses = state.tracks[aircraft].poses
    back = min(config.turn_mode(state.planes[aircraft]).give_way, len(poses) - 1)
    ways = {}
    for way, side in WAYS.items():
        facing = (poses[-back][1] + side) % 6
        flown = list(poses[:-back])
        for _ in range(back):
            flown.append((hexes.ahead(flown[-1][0], facing), facing))
        if _is_free(state, aircraft, flown[-1][0]):
            ways[way] = tuple(flown)
    return ways


def _read(config: GameConfig, state: State, aircraft: str, order: str) -> tuple[str, Poses]:
    """Return the way that an order names and the track that it gives, or raise `IllegalOrder`."""
    way, ways = order.lower().strip(" ,\t\r\n"), _ways_out(config, state, aircraft)
    if way not in WAYS:
        raise IllegalOrder("C7", f"cannot read {quote(order)}. Give way with 'left' or 'right'")
    if way not in ways:
        raise IllegalOrder("C7", f"turning {way} would end off the board or on another aircraft")
    return way, ways[way]


def _turn_away(transition: Transition, aircraft: str) -> None:
    """Ask a loser which way it turns if it has a choice, or else do the only thing that it can (C7)."""
    state = transition.state
    ways, poses = _ways_out(transition.config, state, aircraft), state.tracks[aircraft].poses
    free = [index for index, (at, _) in enumerate(poses) if _is_free(state, aircraft, at)]
    if len(ways) > 1:
        transition.update(asked=(aircraft,))
    elif ways:
        ((way, flown),) = ways.items()
        _give_way(transition, aircraft, flown, f"can only turn away to the {way}")
    elif free:
        _give_way(transition, aircraft, poses[: free[-1] + 1], "cannot turn away, and stops short")
    else:
        transition.down(aircraft, "C7", "has nowhere to turn away to, and is down")


def _give_way(transition: Transition, aircraft: str, poses: Poses, how: str) -> None:
    """Put a loser at the end of its new track. `how` goes on from its name in the log."""
    state = transition.state
    track = replace(state.tracks[aircraft], poses=poses)
    transition.update(asked=(), losers=state.losers[1:], tracks=state.tracks | {aircraft: track})
    transition.change(aircraft, at=poses[-1][0], facing=poses[-1][1])
    plane = transition.state.planes[aircraft]
    text = f"{transition.name(aircraft)} {how}."
    transition.log(
        "give-way", "C7", text, aircraft, detail=f"{_place(plane)}.", path=_path(poses), **plane.position()
    )


def _path(poses: Poses) -> list[Json]:
    """Return a track as the steps that the page draws, none of which costs anything."""
    steps = []
    for (before, facing), (at, onward) in pairwise(poses):
        if onward != facing:
            steps.append(Step("R" if onward == (facing + 1) % 6 else "L", 0, before, onward))
        steps.append(Step("F", 0, at, onward))
    return path_summary(steps)
