"""What a bot decides from."""

import random
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Ints
from immelmann.core.data import Json
from immelmann.core.dice import draw
from immelmann.core.errors import InputError, quote
from immelmann.core.rules import Rules
from immelmann.core.scenario import enemy_of
from immelmann.game.create import imagine
from immelmann.game.game import Game
from immelmann.rules.richthofen.missions.ground_guns import REACH

ALOFT = ("flying", "gliding")
_MARGIN = 3  # hexes in which a crippled aircraft may be unable to turn back
_A_SITE: dict[str | None, float] = {"machine-gun": 0.7, "cannon": 0.35}  # hits
_PADDED = np.ogrid[:128, :128]  # hexes off the board, negative ones too, fall in the padding


class Sector(NamedTuple):
    side: str
    outside: Ints  # by column and row: the hexes to go to reach it
    lowest: int
    highest: int

    def holds(self, column: Any, row: Any, altitude: Any) -> Flags:
        return (self.outside[column, row] == 0) & (altitude >= self.lowest) & (altitude <= self.highest)  # type: ignore[no-any-return]


class Theatre:
    """What stays the same throughout a game, and is known to all."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.config = rules.config
        view = rules.view(self.config.start, ())
        self.rules, self.board, self.last_turn = view["scenario"].rules, view["board"], view["last_turn"]
        self.variants = view.get("house_rules") or view["scenario"].variants
        self.pace = view.get("hits_a_box", 1)  # turns to one of the usual length, and hits to a point
        self.cell = {"richthofen": 50, "circus": 200, "patrol": 100}[self.rules]  # in the game's units
        self.errands = any(each["kind"] != "hold-sector" for each in view["missions"])
        self.sectors = [_sector(each) for each in view["missions"] if each["kind"] == "hold-sector"]
        self._sites = [each for each in view["aircraft"].values() if each["shape"] == "ground-gun"]
        if self.board["grid"] == "hex":
            column, row = _PADDED
            room = np.minimum(
                np.minimum(column - 1, self.board["columns"] - column),
                np.minimum(row - 1, self.board["rows"] - row),
            )
            self._cramped = np.maximum(0, _MARGIN - room)

    def cramped(self, column: Any, row: Any) -> Any:
        """The hexes by which it lacks room to turn, or the squares by which it is outside the box."""
        if self.board["grid"] == "hex":
            return self._cramped[column, row]
        if not self.board["box"]:
            return np.zeros_like(column)
        west, north, east, south = self.board["box"]
        across, down = np.maximum(west - column, column - east), np.maximum(north - row, row - south)
        return np.maximum(np.maximum(across, down), 0)

    def flak(self, side: str, column: Any, row: Any, altitude: Any) -> Any:
        """The hits to expect from ground guns, as if each site had its share of them."""
        total = 0.0
        for site in (each for each in self._sites if each["side"] != side):
            apart = hexes.length(*hexes.offset(site["at"], column, row))
            for piece, reach in REACH.items():
                total = total + _A_SITE[piece] * (apart <= reach.hexes) * (altitude <= reach.height)
        return total

    def ends_first(self, state: Any, enemy: str) -> bool:
        """Whether the game will be over before he moves again."""
        has_moved = state.segment % 2 if self.rules == "richthofen" else enemy in state.moved
        return bool(state.turn == self.last_turn and has_moved)

    def distance(self, one: Any, other: Any) -> float:
        """Height included."""
        (a, b), (c, d) = one.at, other.at
        across = (
            hexes.distance(one.at, other.at) if self.board["grid"] == "hex" else max(abs(a - c), abs(b - d))
        )
        return float(across + abs(one.altitude - other.altitude) / self.cell)


def _sector(mission: Json) -> Sector:
    outside = np.maximum(0, hexes.length(*hexes.offset(mission["at"], *_PADDED)) - mission["radius"])
    return Sector(mission["side"], outside, mission["lowest"], mission["highest"])


theatre: Callable[[Rules[Any]], Theatre] = lru_cache(maxsize=32)(Theatre)  # type: ignore[assignment]


class Cockpit:
    """One decision. Of the game's state, a bot reads only what the viewer's view would hold."""

    def __init__(self, game: Game, viewer: Sequence[str], aircraft: str, seed: str) -> None:
        self.game, self.viewer, self.aircraft, self._seed = game, viewer, aircraft, seed
        self.kind = game.decision_kind(aircraft)
        self.theatre = theatre(game.setup.rules)
        self.config, self.state = self.theatre.config, game.state
        self.own = self.state.planes[aircraft]
        self.enemies = self.state.aloft(enemy_of(self.own.side))
        if len(self.enemies) > 1:
            self.enemies.sort(key=lambda enemy: self.theatre.distance(self.own, enemy))

    @classmethod
    def of(cls, view: Json, aircraft: str, seed: str) -> "Cockpit":
        game = imagine(view, draw(seed, "imagine"))
        if not isinstance(aircraft, str) or aircraft not in view["decisions"]:
            raise InputError(f"aircraft {quote(aircraft)} has no decision in this view")
        cockpit = cls(game, view["viewer"], aircraft, seed)
        cockpit.view = view
        return cockpit

    @cached_property
    def view(self) -> Json:
        return self.game.view(*self.viewer)

    @cached_property
    def luck(self) -> random.Random:
        return random.Random(draw(self._seed, f"{self.aircraft} {self.state.turn} {self.kind}"))

    @cached_property
    def moves(self) -> Any:
        return self.game.moves(self.aircraft)

    def orders(self) -> list[str]:
        return list(self.game.legal(self.aircraft))

    def preview(self, order: str) -> Json:
        return self.game.preview(self.aircraft, order)
