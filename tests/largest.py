"""The game that is the most work of any that the rules allow. The benchmarks use it too."""

from immelmann.core.data import Json

GERMANS, ALLIES = ([f"{side}{number}" for number in range(8)] for side in "ga")
TOP_RATINGS = {
    "max_speed": 20,
    "max_dive": 1000,
    "dive_speed": 20,
    "overdive_speed": 20,
    "schedule": "E",
    "rear_ammo": 10,
}


def largest_game(ratings: Json = TOP_RATINGS) -> Json:
    """Return a scenario of eight a side under `advanced`, in two lines six rows apart. `g0` moves first."""
    aircraft = [
        {"id": f"{side[0]}{number}", "side": side, "type": "Fokker D.VII", "ratings": ratings}
        | {"at": [20 + number, row], "facing": facing, "altitude": 3000}
        for side, row, facing in (("allied", 14, "S"), ("german", 20, "N"))
        for number in range(8)
    ]
    return {"rules": "richthofen", "first": "german", "variants": ["advanced"], "aircraft": aircraft}
