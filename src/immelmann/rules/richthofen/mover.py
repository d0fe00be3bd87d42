"""One aircraft's move among the others: where it may stop (R4), how it ends (R16, R17) and what it earns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex
from immelmann.core.scenario import enemy_of
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Flight, Leg, Setting, fly
from immelmann.rules.richthofen.gunnery import Shot
from immelmann.rules.richthofen.notation import EXIT, Step
from immelmann.rules.richthofen.observers import MissionEffect
from immelmann.rules.richthofen.parts import GameConfig, Mission
from immelmann.rules.richthofen.sighting import LineOfFire, MoveContext
from immelmann.rules.richthofen.state import Burst, Plane, State, Trail


class Move(NamedTuple):
    """A legal move. `order` is written as `legal` writes it, and `plane` is the aircraft at its end."""

    order: str
    setting: Setting
    legs: Sequence[Leg]
    plane: Plane


class Mover:
    """An aircraft that is about to move, in one position. `tables.moves.Moves` adds the listing of its moves.

    `plane` is the aircraft as it is, and `drained` is the same once a holed tank has paid for this move
    (R16).
    """

    def __init__(self, config: GameConfig, state: State, aircraft: str, flight: Flight) -> None:
        self.config, self.state, self.flight = config, state, flight
        self.plane = self.drained = plane = state.planes[aircraft]
        self.ratings, self.limits = config.cards[aircraft].ratings, config.limits(plane)
        self.occupied = state.occupied(aircraft)
        if plane.fuel is not None and plane.status == "flying":
            self.drained = config.parts.damage.settle(self.ratings, replace(plane, fuel=plane.fuel - 1))
        may_end_on_target = config.parts.eligibility.may_end_on_target
        if may_end_on_target and "front" in config.manned_guns(self.drained, state.segment):
            for enemy in state.in_the_air(enemy_of(plane.side)):
                self.occupied.pop((enemy.at, enemy.altitude), None)

    def setting(self, speed: int | None, rise: int | None) -> Setting:
        """Judge a speed and a change of height. None stands for what an order leaves out."""
        return self.flight.setting(self.plane, self.limits, speed, rise)

    def settings(self) -> Iterator[Setting]:
        """Yield every legal setting, the level and the fast first."""
        judged = self.flight.settings(self.plane, self.ratings, self.limits)
        return (setting for _, _, setting in judged if isinstance(setting, Setting))

    @property
    def boxed_in(self) -> bool:
        """Return whether every move, at every setting, would stop in an occupied hex."""
        raise NotImplementedError

    def may_stop(self, at: Hex, altitude: int) -> bool:
        """R4: an aircraft may not stop on another, unless it has no other legal move."""
        return (at, altitude) not in self.occupied or self.boxed_in

    def judge(self, order: str) -> Move:
        """Return the move that an order gives, or raise `IllegalOrder`."""
        asked = self.flight.read(order)
        return self.judge_path(self.setting(asked.speed, asked.rise), asked.steps)

    def judge_path(self, setting: Setting, asked: Sequence[Step]) -> Move:
        """Return the move that takes these steps at this setting, or raise `IllegalOrder`."""
        before = self.plane
        legs = fly(self.flight, before, setting.budget, asked)
        end, steps, altitude = legs[-1], tuple([leg.step for leg in legs]), before.altitude + setting.rise
        if end.step == EXIT:
            # R17: a glider is lost unless it leaves from behind its own trench.
            lost = before.status == "gliding" and not board.behind_own_trench(end.at, before.side)
            plane = replace(before, status="down" if lost else "left")
        elif self.may_stop(end.at, altitude):
            plane = self.drained
        else:
            place, other = f"{hexes.label(end.at)} at {altitude} m", self.occupied[end.at, altitude]
            raise IllegalOrder("R4", f"the move may not end in {place}: {self.config.name(other)} is there")
        trail = Trail(before.at, before.facing, steps)
        plane = replace(
            plane, at=end.at, facing=end.facing, altitude=altitude, speed=setting.speed, trail=trail
        )
        plane = self.config.parts.damage.settle(self.ratings, plane)
        return Move(self.flight.write(setting, steps), setting, legs, plane)

    def lines_of_fire(self, as_enemy_knows: bool = False) -> list[LineOfFire]:
        """Return every gun that this move might bring to bear, the mover's first.

        The mover's jammed and empty guns are left out, unless the list is to be as an enemy knows it.
        """
        config, state, plane = self.config, self.state, self.drained
        enemies = state.in_the_air(enemy_of(plane.side))
        own_guns = (config.manned_guns if as_enemy_knows else config.working_guns)(plane, state.segment)
        targets = [enemy for enemy in enemies if not config.attack_refusal(state, plane.id, enemy.id)]
        attacks = [LineOfFire(enemy, gun, True) for enemy in targets for gun in own_guns]
        return attacks + [
            LineOfFire(enemy, gun, False)
            for enemy in enemies
            if not config.defence_refusal(state, enemy.id, plane.id, attacked=True)
            for gun in config.manned_guns(enemy, state.segment)
        ]

    def context(self, setting: Setting, lines: list[LineOfFire]) -> MoveContext:
        parts = self.config.parts
        rules = parts.flight, parts.sighting, parts.gunnery, self.config.shot
        return MoveContext(self.state, self.drained, setting, lines, *rules)

    def earned(self, move: Move, lines: list[LineOfFire]) -> list[Burst]:
        """R12: return the bursts that a move makes possible along these lines."""
        context = self.context(move.setting, lines)
        observers = self.config.parts.eligibility.observers(context)
        return context.earned(observers, move.legs) if move.plane.aloft else []

    def shots(self, plane: Plane, bursts: Sequence[Burst]) -> tuple[list[Shot], list[Shot]]:
        """Return the mover's shots among these bursts, then its enemies', once it has ended as `plane`."""
        state = self.state.with_plane(plane)
        given = [self.config.shot(state, burst) for burst in bursts if burst.firer == plane.id]
        return given, [self.config.shot(state, burst) for burst in bursts if burst.target == plane.id]

    def effects(self, move: Move) -> Iterator[tuple[Mission, MissionEffect | None]]:
        """Yield each objective, with what this move does for it."""
        for mission in self.config.objectives:
            observer = mission.observer(self.config, self.state, self.plane, move.setting)
            yield mission, observer.effect(observer.follow(move.legs)) if observer else None
