"""Every result of one move, from the cached tables and computed afresh."""

import sys

import immelmann
from benchmarks.report import Report, median_seconds
from immelmann.rules.richthofen.tables import reach, shots

# A Fokker D.VII at speed 8 has five speeds and twenty heights to choose from.
FOKKER = {"id": "fokker", "type": "Fokker D.VII", "side": "german", "at": [21, 18], "facing": "N", "speed": 8}
SPAD = {"id": "spad", "type": "SPAD XIII", "side": "allied", "facing": "SW"}


def forget() -> None:
    reach.forget()
    shots.field_table.cache_clear()


def speed_up(name: str, enemy_at: str) -> float:
    aircraft = [each | {"altitude": 3000} for each in (FOKKER, SPAD | {"at": enemy_at})]
    game = immelmann.new_game({"rules": "richthofen", "aircraft": aircraft})

    def results() -> int:
        return sum(len(each.column) for each in game.moves("fokker"))

    afresh, cached = median_seconds(results, 9, before=forget), median_seconds(results, 99)
    print(f"{name}: {results():,} results, afresh {afresh * 1e3:.0f} ms, cached {cached * 1e3:.2f} ms")
    return afresh / cached


if __name__ == "__main__":
    report = Report()
    report.at_least("From the tables", speed_up("Open sky", "0202"), 100, "times faster")
    # Sightings depend on where the enemy is, so they are worked out on top of the tables each move.
    print(f"With sightings: {speed_up('An enemy five hexes off', '2314'):.0f} times faster")
    sys.exit(report.missed)
