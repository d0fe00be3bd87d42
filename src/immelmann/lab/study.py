"""What the lab is to play: arms, each a scenario with every rating and chart resolved."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import msgspec
from msgspec import Struct

from immelmann.core.charts import CENTRAL_POWERS
from immelmann.core.data import Json
from immelmann.core.errors import InputError, quote, unknown
from immelmann.core.scenario import SIDES, find_type
from immelmann.game.setup import Setup, as_written, charts_for, restore, set_up
from immelmann.lab import bot_game

ITSELF = "itself"
MOST_GAMES = 10_000_000
_OTHER_SEEDS = 10**12


class Arm(Struct, frozen=True):
    name: str
    starts: tuple[bytes, ...]  # as JSON; they take the seeds in turn
    offset: int = 0  # added to each seed

    def setup(self, number: int = 0) -> Setup:
        return restore(*msgspec.json.decode(self.starts[number % len(self.starts)]))


class Study(Struct, frozen=True):
    title: str
    groups: tuple[tuple[Arm, ...], ...]  # a comparison has one of two arms, and a sweep many of one
    bot: str
    games: int  # in each arm
    seed: int
    pairings: tuple[tuple[str, str], ...] = ()  # of a sweep, by group
    skipped: tuple[str, ...] = ()  # why each pairing that is left out cannot start


class StudyOptions(Struct, kw_only=True):
    """What every arm shares."""

    scenario: Any
    variants: Sequence[str] = ()
    charts: Any = None
    bot: str = "veteran"
    games: int = 200
    seed: int = 1
    alternate: bool = False  # the side that moves first

    def check(self) -> Setup:
        if not 2 <= self.games <= MOST_GAMES:
            raise InputError(f"games: must be 2 to {MOST_GAMES:,}, not {self.games}")
        bot_game.make_bot(self.bot, self.seed)
        setup = set_up(self.scenario, self.variants, charts=self.charts)
        if self.alternate and not hasattr(setup.scenario, "first"):
            raise InputError(f"alternate: in {setup.system.title} no side always moves first")
        return setup

    def arm(self, name: str, raw: Mapping[str, Any], offset: int = 0, **changed: Any) -> Arm:
        options = {"variants": self.variants, "charts": self.charts} | changed
        starts = [{**raw, "first": side} for side in SIDES] if self.alternate else [raw]
        setups = (set_up(start, **options) for start in starts)
        return Arm(name, tuple(msgspec.json.encode([each.scenario, each.charts]) for each in setups), offset)


def _value(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


def _rerated(raw: Mapping[str, Any], changes: Iterable[str]) -> Json:
    aircraft = {each["id"]: dict(each) for each in raw["aircraft"]}
    for change in changes:
        if not (found := re.fullmatch(r"\s*([\w-]+)\.(\w+)\s*=(.+)", change[:200])):
            raise InputError(f"rating: expected AIRCRAFT.RATING=VALUE, as in pup.guns=A, not {quote(change)}")
        name, key, value = found.groups()
        if name not in aircraft:
            raise InputError(f"rating: {unknown('aircraft', name, aircraft)}")
        aircraft[name]["ratings"] = aircraft[name].get("ratings", {}) | {key: _value(value)}
    return {**raw, "aircraft": list(aircraft.values())}


def comparison(
    options: StudyOptions, variants: Sequence[str] = (), ratings: Sequence[str] = (), charts: Any = None
) -> Study:
    """The scenario without some changes, and with them."""
    title, raw = options.check().scenario.title, as_written(options.scenario)[1]
    changes = [*variants, *ratings, *["the other charts"] * (charts is not None)]
    if not changes:
        raise InputError("there is nothing to compare: name a variant, a changed rating or other charts")
    if changes == [ITSELF]:
        arms = options.arm("These seeds", raw), options.arm("Other seeds", raw, _OTHER_SEEDS)
    else:
        changed = {
            "variants": [*options.variants, *variants],
            "charts": options.charts if charts is None else charts,
        }
        second = options.arm(f"With {', '.join(changes)}", _rerated(raw, ratings), **changed)
        arms = options.arm("Without", raw, without=variants), second
    return Study(title, (arms,), options.bot, options.games, options.seed)


def sweep(options: StudyOptions, types: Sequence[str] = ()) -> Study:
    """Each Allied type against each German one; or else every pairing of these, either way round."""
    setup, raw = options.check(), as_written(options.scenario)[1]
    chart = charts_for(setup.system, options.charts)["aircraft"]
    if types:
        named = (
            chart.rows if list(types) == ["all"] else dict.fromkeys(find_type(e, chart.rows) for e in types)
        )
        pairings = list(product(named, named))
    else:
        germans = [each for each in chart.rows if chart.row(each)["nation"] in CENTRAL_POWERS]
        pairings = list(product((each for each in chart.rows if each not in germans), germans))
    groups, skipped = {}, []
    for pairing in pairings:
        aircraft = [
            {key: value for key, value in each.items() if key not in ("speed", "ratings", "ammo", "name")}
            | {"type": pairing[SIDES.index(each["side"])]}
            for each in raw["aircraft"]
        ]
        name = " against ".join(pairing)
        try:
            groups[pairing] = (options.arm(name, {**raw, "aircraft": aircraft}),)
        except InputError as error:
            skipped.append(f"{name}: {error}")
    if not groups:
        raise InputError(skipped[0])
    played = tuple(groups.values())
    return Study(
        setup.scenario.title, played, options.bot, options.games, options.seed, tuple(groups), tuple(skipped)
    )
