"""Listing one speed and height under the Advanced Level, where results depend on the whole path."""

import sys
import time

import immelmann
from benchmarks.report import Report
from immelmann.core.data import Json
from immelmann.hosting.move_options import MoveOptions

FOKKER = {"id": "me", "type": "Fokker D.VII", "side": "german"}
HALBERSTADT = FOKKER | {"type": "Halberstadt CL.II"}
SPAD = {"id": "spad", "type": "SPAD XIII", "at": "2114", "facing": "NE"}
BRISTOL = {"id": "bristol", "type": "Bristol F.2B", "at": "2415", "facing": "SE"}
CAMEL = {"id": "camel", "type": "Sopwith Camel", "at": "1816", "facing": "S"}


def measure(name: str, mover: Json, enemies: list[Json], below: int, report: Report) -> None:
    """The server's time for each throttle change, the first time that it is asked."""
    aircraft = [mover | {"at": "2118", "facing": "N", "altitude": 3000}]
    aircraft += [enemy | {"side": "allied", "altitude": 3000 - below} for enemy in enemies]
    game = immelmann.new_game({"rules": "richthofen", "aircraft": aircraft}, ["advanced"])
    hexes, results = [], []
    for control in game.moves("me").controls():
        if "refusal" not in control:
            began = time.perf_counter()
            game.moves("me").hexes(control["speed"], control["altitude"])
            hexes.append((time.perf_counter() - began) * 1e3)
            MoveOptions(game, "me").reach(control["speed"], control["altitude"])
            results.append((time.perf_counter() - began) * 1e3)
    report.at_most(f"{name}: hexes, the slowest", max(hexes), 100, "ms")
    report.at_most(f"{name}: with every run, the slowest", max(results), 100, "ms")


if __name__ == "__main__":
    report = Report()
    for who, mover, enemies in [
        ("A D.VII and a SPAD", FOKKER, [SPAD]),
        ("A D.VII among three", FOKKER, [SPAD, BRISTOL, CAMEL]),
        ("A two-seater among three", HALBERSTADT, [SPAD, BRISTOL, CAMEL]),
    ]:
        for below in (0, 600):
            measure(f"{who}, {below} m above", mover, enemies, below, report)
    sys.exit(report.missed)
