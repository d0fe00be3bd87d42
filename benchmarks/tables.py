"""Every result of one move, from the cached tables and computed afresh."""

import sys

import immelmann
from benchmarks.report import Report, median_seconds
from immelmann.core import hexes
from immelmann.rules.richthofen import lines_of_fire, reach
from immelmann.rules.richthofen.moves import Moves

# A Fokker D.VII at speed 8 has five speeds and twenty heights to choose from.
FOKKER = {"id": "fokker", "type": "Fokker D.VII", "side": "german", "at": [21, 18], "facing": "N", "speed": 8}
SPAD = {"id": "spad", "type": "SPAD XIII", "side": "allied", "at": [23, 14], "facing": "SW"}


def forget() -> None:
    reach.forget()
    lines_of_fire.field.cache_clear()


def main() -> bool:
    aircraft = [each | {"altitude": 3000} for each in (FOKKER, SPAD)]
    game = immelmann.new_game({"rules": "richthofen", "aircraft": aircraft})
    moves = game.moves("fokker")
    assert isinstance(moves, Moves)
    settings = {setting.budget: setting for setting in moves.settings()}.values()

    def end_states() -> object:
        return [hexes.shift(moves.plane.at, table.q, table.r) for table in map(moves.table, settings)]

    def results() -> int:
        return sum(len(each.column) for each in game.moves("fokker"))

    print(f"{results():,} results")
    report = Report()
    for name, work in (("End states", end_states), ("With sightings against an enemy", results)):
        afresh, cached = median_seconds(work, 7, before=forget), median_seconds(work, 51)
        print(f"{name}: afresh {afresh * 1e3:.1f} ms, cached {cached * 1e3:.2f} ms")
        report.at_least(name, afresh / cached, 100, "times faster")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
