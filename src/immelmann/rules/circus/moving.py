"""C2, C7: the plots are shown and flown together, and then each contested hex is settled."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder, quote
from immelmann.core.hexes import Hex
from immelmann.core.scenario import SIDES, enemy_of
from immelmann.rules.circus import board, fire, missions
from immelmann.rules.circus.flight import Step, can_stay, path_summary
from immelmann.rules.circus.moves import Move, judge
from immelmann.rules.circus.notation import CLIMB, DIVE, LEVEL
from immelmann.rules.circus.parts import GameConfig, Phase, Transition
from immelmann.rules.circus.state import Plane, State, Track

Poses = tuple[tuple[Hex, int], ...]
WAYS = {"left": -1, "right": 1}


class Moving(Phase):
    name = "move"
    decision = "give-way"

    def open(self, transition: Transition) -> None:
        before = transition.state
        moves = {
            each: judge(transition.config, before.planes[each], order)
            for each, order in before.sealed.items()
        }
        for aircraft, move in moves.items():
            plane = before.planes[aircraft]
            entered = ((step.at, step.facing) for step in move.steps if step.step == "F")
            track = Track(((plane.at, plane.facing), *entered), move.steady)
            transition.state = replace(
                transition.state.with_plane(move.plane), tracks=transition.state.tracks | {aircraft: track}
            )
            text = f"{transition.name(aircraft)} {_account(transition.config, move)} ({move.plot})."
            details = {key: value for key, value in move.summary().items() if key != "status"}
            transition.log(
                "move", "C6", text, aircraft, reveals=True, together=True, start=plane.position(), **details
            )
        transition.update(sealed={}, quarries={})
        for plane in (move.plane for move in moves.values() if move.plot.exits):
            missions.take_photographs(transition, plane.id)
            transition.change(plane.id, home=board.is_own_edge(plane.at, plane.facing, plane.side))
            done = transition.state.planes[plane.id].home and transition.state.planes[plane.id].photographs
            how = "takes its photographs home" if done else "leaves the fight"
            transition.log("left", "C13", f"{transition.name(plane.id)} {how}.", plane.id)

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
            missions.hold_sectors(transition)

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        return iter(_ways_out(config, state, aircraft))

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        way, poses = _read(config, state, aircraft, order)
        plane = replace(state.planes[aircraft], at=poses[-1][0], facing=poses[-1][1])
        enemies, clock = state.aloft(enemy_of(plane.side)), state.clock + 1
        return plane.position() | {
            "order": way,
            "status": plane.status,
            "from": list(poses[0][0]),
            "path": _path(poses),
            "only_exit_next": not can_stay(plane, config.cards[aircraft].ratings, config.mode(aircraft)),
            "shots": fire.summaries(fire.shots(config, plane, enemies, clock, own=True)),
            "exposed_to": [
                shot
                for enemy in enemies
                for shot in fire.summaries(fire.shots(config, enemy, [plane], clock))
            ],
        }

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        way, poses = _read(transition.config, transition.state, aircraft, order)
        _give_way(transition, aircraft, poses, f"turns away to the {way}")


def _account(config: GameConfig, move: Move) -> str:
    plane, pitch = move.plane, move.plot.pitch
    if move.plot.exits:
        return f"flies off the board from {hexes.label(plane.at)}"
    verb = {CLIMB: "climbs", LEVEL: "flies", DIVE: "dives"}[pitch]
    steps = f" and {plane.steps} of {config.cards[plane.id].ratings.climb_steps} steps" * bool(plane.steps)
    place = f"{hexes.label(plane.at)} at {plane.altitude:,} ft{steps}"
    return f"{verb} to {place}, heading {board.ROSE[plane.facing]}"


def _first_contest(state: State) -> list[Plane]:
    crowd = Counter((plane.at, plane.altitude) for plane in state.aloft())
    contested = next((place for place, number in crowd.items() if number > 1), None)
    return [plane for plane in state.aloft() if (plane.at, plane.altitude) == contested]


def _contest(transition: Transition, rivals: list[Plane]) -> None:
    dice = {plane.id: transition.dice.roll() for plane in rivals}
    tied = [each for each, die in dice.items() if list(dice.values()).count(die) > 1]
    winner = max((each for each in dice if each not in tied), key=dice.__getitem__, default=None)
    throws = ", ".join(f"{transition.name(each)} {die}" for each, die in dice.items())
    result = f"{transition.name(winner)} takes it" if winner else "a tie"
    text = f"Hex {hexes.label(rivals[0].at)} is contested: {throws}, and {result}."
    details: Json = {"at": list(rivals[0].at), "rivals": list(dice), "winner": winner}
    transition.log("contest", "C7", text, dice=list(dice.values()), **details)
    for aircraft in tied:
        transition.down(aircraft, "C7", "collides, and is down")
    transition.update(losers=tuple(each for each in dice if each not in (*tied, winner)))


def _is_free(state: State, aircraft: str, at: Hex) -> bool:
    place = at, state.planes[aircraft].altitude
    return board.holds(at) and not any((each.at, each.altitude) == place for each in state.aloft())


def _ways_out(config: GameConfig, state: State, aircraft: str) -> dict[str, Poses]:
    poses = state.tracks[aircraft].poses
    back = min(config.mode(aircraft).give_way, len(poses) - 1)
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
    way, ways = order.lower().strip(" ,\t\r\n"), _ways_out(config, state, aircraft)
    if way not in WAYS:
        raise IllegalOrder("C7", f"cannot read {quote(order)}. Give way with 'left' or 'right'")
    if way not in ways:
        raise IllegalOrder("C7", f"turning {way} would end off the board or on another aircraft")
    return way, ways[way]


def _turn_away(transition: Transition, aircraft: str) -> None:
    ways, poses = (
        _ways_out(transition.config, transition.state, aircraft),
        transition.state.tracks[aircraft].poses,
    )
    free = [index for index, (at, _) in enumerate(poses) if _is_free(transition.state, aircraft, at)]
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
    state = transition.state
    track = replace(state.tracks[aircraft], poses=poses)
    transition.update(asked=(), losers=state.losers[1:], tracks=state.tracks | {aircraft: track})
    transition.change(aircraft, at=poses[-1][0], facing=poses[-1][1])
    plane = transition.state.planes[aircraft]
    text = (
        f"{transition.name(aircraft)} {how}, in {hexes.label(plane.at)}, heading {board.ROSE[plane.facing]}."
    )
    transition.log("give-way", "C7", text, aircraft, path=_path(poses), **plane.position())


def _path(poses: Poses) -> list[Json]:
    steps = []
    for (before, facing), (at, onward) in pairwise(poses):
        if onward != facing:
            steps.append(Step("R" if (onward - facing) % 6 == 1 else "L", 0, before, onward))
        steps.append(Step("F", 0, at, onward))
    return path_summary(steps)
