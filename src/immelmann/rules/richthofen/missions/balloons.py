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
from immelmann.core.scenario import Side, check_altitude, enemy_of, read_hex, read_place
from immelmann.core.scoring import best_firer
from immelmann.core.words import count
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Leg, Setting
from immelmann.rules.richthofen.gunnery import fault
from immelmann.rules.richthofen.mission import Course, Gain, Mission
from immelmann.rules.richthofen.missions import ground_guns
from immelmann.rules.richthofen.notation import EXIT, TURNS
from immelmann.rules.richthofen.parts import GameConfig, Parts, Phase, Transition
from immelmann.rules.richthofen.ratings import AircraftCard
from immelmann.rules.richthofen.state import Plane, State

CEILINGS: dict[Side, int] = {"german": 800, "allied": 1000}
WINCH = 50
HITS = 12
POINTS = 15
BLAZE = 250  # metres above and below
SINGED = 2  # this or less on one die
_DEPTH = 7  # rows behind its trench, unless it is placed
_A_LIFE = 25

Guns = Annotated[int, Meta(ge=0, le=8)]


class Orders(Struct, frozen=True, tag="balloons", tag_field="kind"):
    side: Side  # that attacks it
    at: tuple[int, int] | str | None = None
    altitude: int | None = None
    machine_guns: Guns = 2
    cannon: Guns = 1
    sites: Annotated[tuple[tuple[int, int] | str, ...], Meta(max_length=8)] | None = None

    def resolved(self, earlier: int) -> "Orders":
        owner, spread = enemy_of(self.side), 5 * ((earlier + 1) // 2) * (-1) ** earlier
        at = read_hex(self.at or (21 + spread, board.rear(owner, _DEPTH)), board.COLUMNS, board.ROWS)
        altitude = CEILINGS[owner] if self.altitude is None else self.altitude
        if altitude:
            check_altitude(altitude, board.HEIGHT_STEP, CEILINGS[owner], "m")
        ring = filter(board.holds, (hexes.shift(at, 2 * q, 2 * r) for q, r in hexes.DIRECTIONS))
        given = ring if self.sites is None else self.sites
        sites = tuple(dict.fromkeys(read_hex(each, board.COLUMNS, board.ROWS, "sites") for each in given))
        if (guns := self.machine_guns + self.cannon) > len(sites):
            raise InputError(f"sites: {count(guns, 'gun')} cannot stand on {count(len(sites), 'site')}")
        return replace(self, at=at, altitude=altitude, sites=sites)


class Blaze(Course[int]):
    """Remembers the faces of a die that would destroy the aircraft."""

    start = 0

    def __init__(self, at: Hex) -> None:
        self._at, self.hexes = at, (at, *(hexes.ahead(at, facing) for facing in range(6)))

    def advance(self, memory: int, leg: Leg) -> int:
        if leg.step in (*TURNS, EXIT) or leg.at not in self.hexes:
            return memory
        return max(memory, 6 if leg.at == self._at else SINGED)

    def gain(self, memory: int) -> Gain | None:
        words = (
            "Flies into the burning balloon." if memory == 6 else "Passes the burning balloon: lost on 1-2."
        )
        return Gain(memory, -_A_LIFE * memory / 6, words, memory / 6) if memory else None


class Balloons(Mission):
    kind, title, rule = "balloons", "Destroyed a balloon", "R24"
    side: Side
    orders: Orders

    def number(self, balloons: int, sites: int) -> None:
        """After those of earlier missions."""
        self.balloon = f"balloon-{balloons + 1}" if balloons else "balloon"
        self.guns = {f"gun-{sites + n}": read_place(at) for n, at in enumerate(self.orders.sites or (), 1)}

    def apply(self, parts: Parts) -> Parts:
        return parts.with_phase(Winch(), after="move").with_phase(ground_guns.GroundFire(), after="attack")

    def ground(self, parts: Parts) -> list[tuple[Plane, AircraftCard]]:
        assert self.orders.at and self.orders.altitude is not None
        owner, at = enemy_of(self.side), read_place(self.orders.at)
        plane, card = ground_guns.post(self.balloon, owner, at, "balloon", parts.scale.boxes(HITS))
        balloon = (
            replace(
                plane, status="tethered" if self.orders.altitude else "landed", altitude=self.orders.altitude
            ),
            card,
        )
        return [balloon, *(ground_guns.post(name, owner, at, "ground-gun") for name, at in self.guns.items())]

    def begin(self, transition: Transition) -> None:
        transition.state = self.imagine(transition.state, transition.dice)

    def imagine(self, state: State, dice: Dice) -> State:
        return ground_guns.deal(state, list(self.guns), self.orders.machine_guns, self.orders.cannon, dice)

    def fliers(self, config: GameConfig, state: State) -> list[Plane]:
        planes = state.aloft(self.side) if state.planes[self.balloon].in_the_air else []
        return [plane for plane in planes if plane.status == "flying" and config.cards[plane.id].guns]

    def is_left(self, config: GameConfig, state: State) -> bool:
        guns = ((plane, gun) for plane in self.fliers(config, state) for gun in config.cards[plane.id].guns)
        return any(not (fault(plane, gun) or (gun == "rear" and plane.observer_dead)) for plane, gun in guns)

    def course(self, config: GameConfig, state: State, mover: Plane, setting: Setting) -> Blaze | None:
        balloon = state.planes[self.balloon]
        near = abs(mover.altitude + setting.rise - balloon.altitude) <= BLAZE
        return Blaze(balloon.at) if balloon.status == "burning" and near else None

    def flown(self, transition: Transition, before: Plane, gain: Gain | None) -> None:
        if not gain or transition.state.planes[before.id].status == "down":
            return
        if gain.what == SINGED:
            die = transition.dice.roll()
            text = f"{transition.name(before.id)} rolls {die} beside the burning balloon"
            transition.log(
                "blaze", self.rule, f"{text}{', and is clear' * (die > SINGED)}.", before.id, dice=[die]
            )
            if die > SINGED:
                return
        transition.down(before.id, self.rule, "is caught in the balloon's flames")

    def end_segment(self, transition: Transition) -> None:
        balloon, name = transition.state.planes[self.balloon], transition.name(self.balloon)
        if (
            balloon.status == "burning"
            and transition.state.segment >= self.progress(transition.state).alight_until
        ):
            transition.put(replace(balloon, status="down"))
            transition.log("down", self.rule, f"{name} has burnt out.", balloon.id, by=balloon.last_hit_by)
        strikes = [
            s for s in transition.state.strikes if s.burst.target == balloon.id and (s.hits or s.critical)
        ]
        if not strikes or not balloon.in_the_air:
            return
        hits, most = (
            sum(strike.hits for strike in strikes),
            transition.config.cards[balloon.id].ratings.max_damage,
        )
        firer = best_firer([(strike.burst.firer, strike.hits, strike.range) for strike in strikes])
        transition.put(balloon := replace(balloon, hits=balloon.hits + hits, last_hit_by=firer))
        text = f"{name} takes {count(hits, 'hit')}: {min(most, balloon.hits)} of {most}."
        transition.log("damage", self.rule, text, balloon.id, hits=hits, total=balloon.hits)
        if any(strike.critical for strike in strikes):
            transition.put(replace(balloon, status="burning"))
            self.note(transition, alight_until=transition.state.segment + 2)
            text = f"{name} bursts into flames: {POINTS} points to {transition.name(firer)}. Keep clear."
            transition.log("alight", self.rule, text, balloon.id, status="burning", by=firer)
        elif balloon.hits >= most:
            transition.down(balloon.id, self.rule, f"collapses, for {POINTS} points")
        else:
            return
        self.note(transition, done=True)
        self.score(transition, self.side, POINTS, firer)

    def summary(self, config: GameConfig, state: State, sides: Collection[Side]) -> Json:
        balloon, name = state.planes[self.balloon], config.name(self.balloon)
        task = f"Shoot {name} down from {balloon.altitude:,} m or below. Beware its hidden guns."
        prompts = {
            "tethered": task if self.side in sides else f"Guard {name} until it is winched to the ground.",
            "burning": f"{name} is alight. Keep two hexes from it, or over {BLAZE} m above or below.",
            "landed": f"{name} is safe on the ground, but its guns still fire.",
        }
        blaze = Blaze(balloon.at).hexes if balloon.status == "burning" else ()
        prompt = prompts.get(balloon.status, f"{name} has been destroyed.")
        return {"prompt": prompt, "label": "Fire" * bool(blaze), "area": blaze, "marked": blaze}


class Winch(Phase):
    name = decision = "winch"

    def open(self, transition: Transition) -> None:
        config, state = transition.config, transition.state
        # Under five-second turns it works in every second one.
        if (state.turn - 1) % config.parts.scale.turns(1) == 0:
            planes = state.in_the_air(config.moving_side(state))
            transition.update(asked=tuple(plane.id for plane in planes if not plane.aloft))

    def _after(self, state: State, balloon: Plane, order: str) -> Plane:
        altitude = balloon.altitude + {"down": -WINCH, "hold": 0, "up": WINCH}[order]
        if altitude > CEILINGS[balloon.side]:
            raise IllegalOrder("R24", f"its cable ends at {CEILINGS[balloon.side]:,} m")
        if order != "hold" and any((p.at, p.altitude) == (balloon.at, altitude) for p in state.in_the_air()):
            raise IllegalOrder("R4", f"an aircraft is in its hex at {altitude:,} m")
        return replace(balloon, altitude=altitude, status="tethered" if altitude else "landed")

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        for order in ("down", "hold", "up"):
            with suppress(IllegalOrder):
                self._after(state, state.planes[aircraft], order)
                yield order

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        ends = (
            (order, self._after(state, state.planes[aircraft], order))
            for order in self.orders(config, state, aircraft)
        )
        return (order for order, end in ends if speed in (None, 0) and altitude in (None, end.altitude))

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        order = read_word(order, ("down", "hold", "up"), "R24")
        return self._after(state, state.planes[aircraft], order).preview(order)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        before, end = (
            transition.state.planes[aircraft],
            self.preview(transition.config, transition.state, aircraft, order),
        )
        transition.put(replace(before, altitude=end["altitude"], status=end["status"]))
        transition.excuse(aircraft)
        if end["order"] != "hold":
            where = (
                f"{end['order']} to {end['altitude']:,} m"
                if end["altitude"]
                else "to the ground, and is safe"
            )
            text = f"{transition.name(aircraft)} is winched {where}."
            transition.log("winch", "R24", text, aircraft, altitude=end["altitude"], status=end["status"])
