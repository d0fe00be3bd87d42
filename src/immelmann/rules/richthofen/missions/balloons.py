"""R24: a balloon, its winch and its fire."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, InputError
from immelmann.core.fire_orders import read_word
from immelmann.core.hexes import Hex
from immelmann.core.scenario import OptionalHeight, Side, check_altitude, enemy_of, read_hex, read_place
from immelmann.core.words import count
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.damage import after_hits
from immelmann.rules.richthofen.flight import Leg, Setting
from immelmann.rules.richthofen.missions import ground_guns
from immelmann.rules.richthofen.notation import EXIT, TURNS
from immelmann.rules.richthofen.observers import MissionEffect, MissionObserver
from immelmann.rules.richthofen.parts import GameConfig, Mission, Parts, Phase, Transition
from immelmann.rules.richthofen.ratings import AircraftCard
from immelmann.rules.richthofen.state import Plane, State

CEILINGS: dict[Side, int] = {"german": 800, "allied": 1000}  # metres
WINCH = {"down": -50, "hold": 0, "up": 50}  # metres, for each order
HITS = 12
POINTS = 15
FIRE_HEIGHT = 250  # metres above and below
NEAR_FIRE = 2  # this or less on one die destroys an aircraft beside it
_DEPTH = 7  # the rows behind its trench, unless the scenario places it
_A_LIFE = 25  # points, by which to rank a move that risks the aircraft

Guns = Annotated[int, Meta(ge=0, le=8)]


class BalloonEntry(Struct, frozen=True, tag="balloons", tag_field="kind"):
    """The mission as a scenario gives it.

    `side` attacks the balloon, and `sites` are the hexes of its guns.
    """

    side: Side
    at: tuple[int, int] | str | None = None
    altitude: OptionalHeight = None
    machine_guns: Guns = 2
    cannon: Guns = 1
    sites: Annotated[tuple[tuple[int, int] | str, ...], Meta(max_length=8)] | None = None

    def resolved(self, earlier: int) -> "BalloonEntry":
        """Check the entry and fill in its places, given how many of this side's balloons came before it."""
        owner, spread = enemy_of(self.side), 5 * ((earlier + 1) // 2) * (-1) ** earlier
        usual = 21 + spread, board.row_behind_trench(owner, _DEPTH)
        at = read_hex(self.at or usual, board.COLUMNS, board.ROWS)
        altitude = CEILINGS[owner] if self.altitude is None else self.altitude
        if altitude:
            check_altitude(altitude, board.HEIGHT_STEP, CEILINGS[owner], "m")
        ring = filter(board.holds, (hexes.shift(at, 2 * q, 2 * r) for q, r in hexes.DIRECTIONS))
        given = ring if self.sites is None else self.sites
        sites = tuple(dict.fromkeys(read_hex(each, board.COLUMNS, board.ROWS, "sites") for each in given))
        if (guns := self.machine_guns + self.cannon) > len(sites):
            raise InputError(f"sites: {count(guns, 'gun')} cannot stand on {count(len(sites), 'site')}")
        return replace(self, at=at, altitude=altitude, sites=sites)


def _flames(at: Hex) -> tuple[Hex, ...]:
    """Return the hex of a burning balloon, and the six beside it."""
    return at, *(hexes.ahead(at, facing) for facing in range(6))


class FireObserver(MissionObserver[int]):
    """Follows a move past a burning balloon, and remembers how many faces of a die would destroy it."""

    start = 0

    def __init__(self, at: Hex) -> None:
        self._at, self.hexes = at, sorted(_flames(at))

    def advance(self, memory: int, leg: Leg) -> int:
        if leg.step in (*TURNS, EXIT) or leg.at not in self.hexes:
            return memory
        return max(memory, 6 if leg.at == self._at else NEAR_FIRE)

    def effect(self, memory: int) -> MissionEffect | None:
        words = (
            "flies into the burning balloon." if memory == 6 else "passes the burning balloon: lost on 1-2."
        )
        return MissionEffect(memory, -_A_LIFE * memory / 6, words, memory / 6) if memory else None


def _at_height(balloon: Plane, altitude: int) -> Plane:
    return replace(balloon, altitude=altitude, status="tethered" if altitude else "landed")


class Balloons(Mission):
    """One balloon with its ground guns. `balloon` is its id, and `guns` has the hex of each site by id."""

    kind, title, rule = "balloons", "Destroyed a balloon", "R24"
    entry: BalloonEntry

    def name_pieces(self, balloons: int, sites: int) -> None:
        """Give the balloon and its sites their ids, which follow on from so many of earlier missions."""
        self.balloon = f"balloon-{balloons + 1}" if balloons else "balloon"
        self.guns = {f"gun-{sites + n}": read_place(at) for n, at in enumerate(self.entry.sites or (), 1)}

    def apply(self, parts: Parts) -> Parts:
        return parts.with_phase(Winch(), after="move").with_phase(ground_guns.GroundFire(), after="attack")

    def ground_pieces(self, parts: Parts) -> list[tuple[Plane, AircraftCard]]:
        assert self.entry.at and self.entry.altitude is not None
        owner, at = enemy_of(self.side), read_place(self.entry.at)
        plane, card = ground_guns.ground_piece(self.balloon, owner, at, "balloon", parts.scale.boxes(HITS))
        guns = (ground_guns.ground_piece(name, owner, site, "ground-gun") for name, site in self.guns.items())
        return [(_at_height(plane, self.entry.altitude), card), *guns]

    def begin(self, transition: Transition) -> None:
        transition.state = self.imagine(transition.state, transition.dice)

    def imagine(self, state: State, dice: Dice) -> State:
        return ground_guns.deal(state, list(self.guns), self.entry.machine_guns, self.entry.cannon, dice)

    def fliers(self, config: GameConfig, state: State) -> list[Plane]:
        planes = state.under_power(self.side) if state.planes[self.balloon].in_the_air else []
        return [plane for plane in planes if config.cards[plane.id].guns]

    def can_be_flown(self, config: GameConfig, state: State) -> bool:
        # By the next turn, a gun that is only resting can fire again.
        return any(config.working_guns(plane, state.segment + 2) for plane in self.fliers(config, state))

    def observer(
        self, config: GameConfig, state: State, mover: Plane, setting: Setting
    ) -> FireObserver | None:
        balloon = state.planes[self.balloon]
        near = abs(mover.altitude + setting.rise - balloon.altitude) <= FIRE_HEIGHT
        return FireObserver(balloon.at) if balloon.status == "burning" and near else None

    def flown(self, transition: Transition, before: Plane, effect: MissionEffect | None) -> None:
        if not effect or transition.state.planes[before.id].status == "down":
            return
        if effect.what == NEAR_FIRE:
            die = transition.dice.roll()
            result = "gets clear of" if die > NEAR_FIRE else "flies too close to"
            text = f"{transition.name(before.id)} {result} the burning balloon."
            detail = f"Rolled {die}, needed {NEAR_FIRE + 1} or more."
            transition.log("blaze", self.rule, text, before.id, detail=detail, dice=[die])
            if die > NEAR_FIRE:
                return
        transition.down(before.id, self.rule, "is caught in the balloon's flames")

    def end_segment(self, transition: Transition) -> None:
        state, name = transition.state, transition.name(self.balloon)
        before, most = state.planes[self.balloon], transition.config.cards[self.balloon].ratings.max_damage
        if before.status == "burning" and state.segment >= self.progress(state).alight_until:
            transition.change(before.id, status="down")
            transition.log("down", self.rule, f"{name} has burnt out.", before.id, by=before.last_hit_by)
        strikes = state.strikes_on(before.id)
        if not strikes or not before.in_the_air:
            return
        transition.put(balloon := after_hits(before, strikes))
        hits, firer = balloon.hits - before.hits, str(balloon.last_hit_by)
        text = (
            f"{name} takes {count(hits, 'hit')}, and has lost {min(most, balloon.hits)} of its {most} boxes."
        )
        transition.log("damage", self.rule, text, balloon.id, hits=hits, total=balloon.hits)
        if any(strike.critical for strike in strikes):
            transition.change(balloon.id, status="burning")
            self.update(transition, alight_until=state.segment + 2)
            text = f"{name} bursts into flames: {POINTS} points to {transition.name(firer)}. Keep clear."
            transition.log("alight", self.rule, text, balloon.id, status="burning", by=firer)
        elif balloon.hits >= most:
            transition.down(balloon.id, self.rule, f"collapses, for {POINTS} points")
        else:
            return
        self.update(transition, done=True)
        self.score(transition, self.side, POINTS, firer)

    def summary(self, config: GameConfig, state: State, sides: Collection[Side]) -> Json:
        balloon, name = state.planes[self.balloon], config.name(self.balloon)
        task = f"Shoot {name} down from {balloon.altitude:,} m or below. Beware its hidden guns."
        prompts = {
            "tethered": task if self.side in sides else f"Guard {name} until it is winched to the ground.",
            "burning": f"{name} is alight. Keep two hexes from it, or over {FIRE_HEIGHT} m above or below.",
            "landed": f"{name} is safe on the ground, but its guns still fire.",
        }
        flames = _flames(balloon.at) if balloon.status == "burning" else ()
        prompt = prompts.get(balloon.status, f"{name} has been destroyed.")
        return {"prompt": prompt, "label": "Fire" if flames else "", "area": flames, "marked": flames}


class Winch(Phase):
    """Asks each balloon of the moving side whether it is winched up or down."""

    name = decision = "winch"

    def open(self, transition: Transition) -> None:
        config, state = transition.config, transition.state
        # Where the scale makes turns shorter, it still works only once in a turn of the usual length.
        if (state.turn - 1) % config.parts.scale.turns(1) == 0:
            planes = state.in_the_air(config.moving_side(state))
            transition.update(asked=tuple(plane.id for plane in planes if not plane.aloft))

    def _after(self, state: State, balloon: Plane, order: str) -> Plane:
        """Return the balloon after an order, or raise `IllegalOrder`."""
        altitude = balloon.altitude + WINCH[order]
        if altitude > CEILINGS[balloon.side]:
            raise IllegalOrder("R24", f"its cable ends at {CEILINGS[balloon.side]:,} m")
        if order != "hold" and (balloon.at, altitude) in state.occupied(balloon.id):
            raise IllegalOrder("R4", f"an aircraft is in its hex at {altitude:,} m")
        return _at_height(balloon, altitude)

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        for order in WINCH:
            with suppress(IllegalOrder):
                self._after(state, state.planes[aircraft], order)
                yield order

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        """Yield the orders, narrowed by speed and height as a move's are. A balloon's speed is 0."""
        now, orders = state.planes[aircraft].altitude, self.orders(config, state, aircraft)
        return (order for order in orders if speed in (None, 0) and altitude in (None, now + WINCH[order]))

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        order = read_word(order, tuple(WINCH), "R24")
        return self._after(state, state.planes[aircraft], order).preview(order)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        order = read_word(order, tuple(WINCH), "R24")
        transition.put(balloon := self._after(transition.state, transition.state.planes[aircraft], order))
        transition.excuse(aircraft)
        if order != "hold":
            where = f"{order} to {balloon.altitude:,} m" if balloon.altitude else "to the ground, and is safe"
            text = f"{transition.name(aircraft)} is winched {where}."
            transition.log("winch", "R24", text, aircraft, altitude=balloon.altitude, status=balloon.status)
