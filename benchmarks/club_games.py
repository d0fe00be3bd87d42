"""This module plays and stores the games that a club night finds in the server's store."""

import secrets
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import immelmann
from immelmann.core.data import Json
from immelmann.core.effort import limiting_paths
from immelmann.core.moves import MOVE_KINDS
from immelmann.database.games import SqliteStore
from immelmann.game.game import Game
from immelmann.game.record import Seat
from immelmann.game.setup import library
from immelmann.hosting.chat import Chat
from immelmann.hosting.clocks import Clocks
from immelmann.hosting.hosted_game import HostedGame, Key
from immelmann.hosting.move_options import MoveOptions
from tests.largest import ALLIES, GERMANS, largest_game

SCENARIOS = ("bristol-and-camels", "circus-over-cambrai", "indy-melee")
SEATS = 4
MOST_TURNS = 200


def seating(scenario: str) -> list[list[str]]:
    """Return the aircraft of each seat."""
    ids = [entry["id"] for entry in library()[scenario]["aircraft"]]
    return [ids[seat::SEATS] for seat in range(SEATS)]


def finished() -> Game:
    game, novice = immelmann.new_game("se5a-v-albatros", seed=1), immelmann.bot("novice", seed=1)
    while game.waiting:
        aircraft = next(iter(game.waiting))
        game.play(aircraft, novice.choose(game.view(aircraft), aircraft))
    return game


def aged(scenario: str, turns: int) -> Game:
    """Return a game that novices have flown for so many turns. They hold their fire, so that it lasts."""
    game = immelmann.new_game(library()[scenario] | {"turns": 2 * turns}, seed=1)
    game.seat([Seat(tuple(aircraft)) for aircraft in seating(scenario)])
    novice = immelmann.bot("novice", seed=1)
    while game.turn <= turns:
        aircraft, kind = next(iter(game.waiting.items()))
        if kind not in MOVE_KINDS and "hold" in islice(game.legal(aircraft), 1000):
            game.play(aircraft, "hold")
        else:
            game.play(aircraft, novice.choose(game.view(aircraft), aircraft))
    return game


def largest() -> Game:
    """Return the largest game in its last turn. All have flown a circle a turn, and none has fired."""
    game = immelmann.new_game(largest_game() | {"turns": MOST_TURNS}, seed=1)
    game.seat([Seat(tuple(GERMANS)), Seat(tuple(ALLIES))])
    with limiting_paths(0):
        ways_back = MoveOptions(game, "g0").facings(20, 3000, *game.state.planes["g0"].at)
    circle = next(preview["order"] for preview in ways_back if preview["facing"] == "N")
    while game.turn < MOST_TURNS:
        aircraft, kind = next(iter(game.waiting.items()))
        game.play(aircraft, circle if kind == "move" else "hold")
    return game


def store(folder: Path, games: Sequence[Game]) -> list[Json]:
    """Store each of these as a game of its own, and return its id and its tokens."""
    database, stored = SqliteStore(folder), []
    for game in games:
        game_id, tokens = secrets.token_hex(8), [secrets.token_hex(8) for _ in game.record.seats]
        organiser = secrets.token_hex(8)
        keys = {token: Key("seat", seat) for seat, token in enumerate(tokens)} | {organiser: Key("host")}
        hosted = HostedGame(game, 0, keys.values(), Chat((), float), Clocks(game, float, {}))
        database.add(game_id, game.record, hosted.summary(), keys)
        stored.append({"id": game_id, "tokens": tokens, "organiser": organiser})
    database.close()
    return stored
